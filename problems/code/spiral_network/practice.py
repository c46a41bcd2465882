"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import spiral_network
from problems.code.spiral_network import practice_checks

panel = Panel(
    spiral_network,
    practice_checks,
    gaps={
        "forward.Z": "this layer's scores",
        "forward.A": "the ReLU of them",
        "objective.log_P": "the log of each row's softmax",
        "objective.penalty": "on every W, and no b",
        "backpropagate.dW": "df/dW, with the penalty",
        "backpropagate.db": "df/db",
        "backpropagate.delta": "the error of the layer below",
        "step.moved.append": "the pair (W, b), one step downhill",
    },
    wrong=[
        ("forward.Z", "A @ W", "The bias is missing"),
        ("forward.A", "Z", "the ReLU is missing"),
        (
            "objective.penalty",
            "l2 / 2 * sum(np.sum(W**2) + b @ b for W, b in layers)",
            "the biases",
        ),
        ("backpropagate.dW", "A.T @ delta", "With a penalty"),
        ("backpropagate.delta", "delta @ W.T", "gradient for W2 differs"),
        ("step.moved.append", "(W + alpha * dW, b + alpha * db)", "The loss rises"),
    ],
    main="""
        data = np.loadtxt("spirals.csv", delimiter=",", skiprows=1, encoding="utf-8")
        X, y = data[:, :2], data[:, 2].astype(int)
        Y, sizes = np.eye(y.max())[y - 1], [2, *hidden, y.max()]
        layers = initialise(list(zip(sizes, sizes[1:])), seed)
        for t in range(steps):
            if t % 50 == 0:
                print(f"Step {t}: f = {objective(layers, X, Y, l2):.4f}")
            layers = step(layers, X, Y, l2, alpha=0.5 * (1 - t / steps))
        print(f"Step {steps}: f = {objective(layers, X, Y, l2):.4f}")
        print(f"Right on the training points: {np.mean(predict(layers, X) == y):.1%}")
    """,
)
