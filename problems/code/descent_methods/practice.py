"""The chapter's panel."""

import inspect

from hwlib.report import Panel
from hwlib.solutions import descent_methods
from problems.code.descent_methods import practice_checks

panel = Panel(
    descent_methods,
    practice_checks,
    gaps={
        "curvature_bound.return": "np.linalg.eigvalsh gives the eigenvalues",
        "gradient_descent.theta": "one step downhill",
        "sgd.rows": "the next batch of the order",
        "sgd.theta": "one step, by gradient(theta, rows)",
        "backtrack.while": "the step does not lower f enough",
        "backtrack.alpha": "a shorter step",
    },
    wrong=[
        ("gradient_descent.theta", "theta + alpha * gradient(theta)", "The loss rises"),
        ("sgd.rows", "np.arange(n)[first : first + B]", "shuffled order"),
        ("backtrack.while", "f(theta + alpha * p) > height", "A fall is not enough"),
        ("backtrack.alpha", "alpha / 2", "Shrink by rho"),
    ],
    extra="# Yours replaces the one imported above.\n"
    + inspect.getsource(descent_methods.backtrack),
    main="""
        train, test = (
            np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
            for name in ("descent-methods-training.csv", "descent-methods-test.csv")
        )
        y, raw = train[:, 0].astype(int), train[:, 1:]
        X, X_test = design(raw, raw), design(test[:, 1:], raw)
        Y, zero = np.eye(y.max() + 1)[y], np.zeros(y.max() * X.shape[1])

        def g(theta, rows=slice(None)):
            return gradient(theta, X[rows], Y[rows])

        def report(name, path):
            f, wrong = loss(path[-1], X, Y), error(path[-1], X_test, test[:, 0])
            print(f"{name}: loss {f:.6f}, test error {wrong:.1%}")

        report("Descent", gradient_descent(g, zero, 1 / curvature_bound(X), steps))
        report("Newton", damped_newton(X, Y, zero, rho, c))
        report("SGD", sgd(g, zero, len(X), B, [alpha] * epochs, seed))
    """,
)
