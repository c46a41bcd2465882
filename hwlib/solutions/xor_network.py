"""A network with one hidden layer learns XOR by gradient descent."""

import numpy as np

from hwlib.rrandom import RRandom


def new_network(X, y, hidden=4, seed=1):
    """The state: data, weights uniform on (0, 1), and predictions of 0."""
    runif = RRandom(seed).runif  # R's generator; R fills a matrix by columns
    W1 = runif(3 * hidden).reshape(3, hidden, order="F").round(4)
    W2 = runif(hidden).reshape(hidden, 1).round(4)
    return {"X": X, "y": y, "W1": W1, "W2": W2, "y_hat": np.zeros(y.shape)}


def sigmoid(z):
    """1 / (1 + exp(-z)), in a form that cannot overflow."""
    return np.exp(-np.logaddexp(0, -z))


def sigmoid_slope(a):
    """The derivative of the sigmoid at z, from its output a = sigmoid(z)."""
    return a * (1 - a)


def loss(net):
    """The sum of squared errors."""
    return np.sum((net["y_hat"] - net["y"]) ** 2)


def feedforward(net):
    """The network, with the H and y_hat that its weights give."""
    H = sigmoid(net["X"] @ net["W1"])
    y_hat = sigmoid(H @ net["W2"])
    return net | {"H": H, "y_hat": y_hat}


def gradients(net):
    """dL/dW1 and dL/dW2, after a feedforward."""
    X, y, H, y_hat = net["X"], net["y"], net["H"], net["y_hat"]
    delta2 = 2 * (y_hat - y) * sigmoid_slope(y_hat)
    delta1 = (delta2 @ net["W2"].T) * sigmoid_slope(H)
    return X.T @ delta1, H.T @ delta2


def backpropagate(net, alpha=1.0):
    """The network, with both matrices moved one step downhill."""
    G1, G2 = gradients(net)
    return net | {"W1": net["W1"] - alpha * G1, "W2": net["W2"] - alpha * G2}


def train(net, iterations=1500, alpha=1.0):
    """The trained network, and its loss at the start and after each update."""
    net = feedforward(net)
    losses = [loss(net)]
    for _ in range(iterations):
        net = feedforward(backpropagate(net, alpha))
        losses.append(loss(net))
    return net, np.array(losses)


def plot_loss(losses):
    """The loss against the iteration."""
    import matplotlib.pyplot as plt

    plt.semilogy(losses)
    plt.gca().set(xlabel="Iteration", ylabel="Loss")
    plt.show()


if __name__ == "__main__":
    X = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
    y = np.array([[0], [1], [1], [0]])
    net, losses = train(new_network(X, y))
    print(f"The loss falls from {losses[0]:.4f} to {losses[-1]:.6f}.")
    print("Actual:   ", y.ravel())
    print("Predicted:", net["y_hat"].ravel().round(4))
    plot_loss(losses)
