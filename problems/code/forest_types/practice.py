"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import forest_types
from problems.code.forest_types import practice_checks

panel = Panel(
    forest_types,
    practice_checks,
    gaps={
        "softmax.e": "the exponentials of the shifted scores",
        "softmax.return": "each row sums to 1",
        "loss.return": "from eta and Y",
        "gradient.return": "a flat vector, without class 0",
        "block.return": "H_jk, from X and columns j and k of P",
    },
    wrong=[
        ("softmax.e", "np.exp(eta)", "overflow"),
        ("softmax.return", "e / e.sum()", "Check the axis"),
        ("gradient.return", "(X.T @ (P - Y) / len(X))[:, 1:].ravel()", "class by class"),
        ("gradient.return", "((P - Y).T @ X)[1:].ravel()", "5 times"),
        ("block.return", "(j == k) * X.T * P[:, j] * (1 - P[:, j]) @ X / len(X)", "are not zero"),
    ],
    main="""
        train, test = (
            np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
            for name in ("forest-types-training.csv", "forest-types-test.csv")
        )
        y, fold, raw = train[:, 0].astype(int), train[:, 1], train[:, 2:]
        X, X_test = design(raw, raw), design(test[:, 1:], raw)
        Y = np.eye(y.max() + 1)[y]
        theta, (f, _) = fit(X, Y, l2)[-1], objective(X, Y, l2)
        print(f"Penalised objective: {f(theta):.6f}")
        print(f"Test error: {error(theta, X_test, test[:, 0]):.1%}")
        print(f"Held-out loss: {held_out_loss(raw, Y, fold, l2):.4f}")
    """,
)
