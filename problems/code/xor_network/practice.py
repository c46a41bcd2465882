"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import xor_network
from problems.code.xor_network import practice_checks

panel = Panel(
    xor_network,
    practice_checks,
    gaps={
        "sigmoid_slope.return": "in terms of a alone",
        "loss.return": 'from net["y_hat"] and net["y"]',
        "feedforward.H": 'the hidden layer, from net["X"] and net["W1"]',
        "feedforward.y_hat": "the output layer",
        "gradients.delta2": "dL by the output unit's input",
        "gradients.delta1": "dL by each hidden unit's input",
        "backpropagate.return": 'net | {"W1": …, "W2": …}',
    },
    wrong=[
        ("sigmoid_slope.return", "sigmoid(a) * (1 - sigmoid(a))", "through the sigmoid already"),
        ("feedforward.y_hat", 'H @ net["W2"]', "The sigmoid is missing"),
        ("gradients.delta2", "(y_hat - y) * sigmoid_slope(y_hat)", "0.5 times"),
        ("gradients.delta1", 'delta2 @ net["W2"].T', "gradient for W1 differs"),
        ("backpropagate.return", 'net | {"W1": net["W1"] + alpha * G1}', "The loss rises"),
    ],
    omit=["plot_loss"],
    main="""
        X = np.array([[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
        y = np.array([[0], [1], [1], [0]])
        net, losses = train(new_network(X, y, hidden, seed), iterations, alpha)
        print(f"The loss falls from {losses[0]:.4f} to {losses[-1]:.6f}.")
        print("Actual:   ", y.ravel())
        print("Predicted:", net["y_hat"].ravel().round(4))
    """,
)
