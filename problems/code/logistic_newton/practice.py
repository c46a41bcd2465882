"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import logistic_newton
from problems.code.logistic_newton import practice_checks

panel = Panel(
    logistic_newton,
    practice_checks,
    gaps={
        "loss.return": "from eta, y and w",
        "derivatives.mu": "each row's probability of a 1",
        "derivatives.g": "J leaves the intercept out of the penalty",
        "derivatives.H": "each row is weighted by its variance",
        "newton.p": "Newton's direction",
        "newton.theta": "a step of the size search(f, theta, p, g)",
        "mistakes.return": "a whole number",
    },
    wrong=[
        ("loss.return", "np.sum(np.logaddexp(0, eta) - y * eta)", "do not sum"),
        ("derivatives.g", "X.T @ (mu - y) / n + l2 * theta", "differences in the intercept."),
        ("derivatives.g", "X.T @ (y - mu) / n + l2 * J @ theta", "Check the sign"),
        ("derivatives.H", "X.T @ X / n + l2 * J", "Your Hessian differs"),
        ("newton.p", "np.linalg.solve(H, g)", "check the sign"),
        ("newton.theta", "theta + p", "use the line search"),
        ("mistakes.return", "np.sum((X @ theta > 0.5) != y)", "not the score"),
    ],
    main="""
        train, test = (
            np.loadtxt(name, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
            for name in ("logistic-train.csv", "logistic-test.csv")
        )
        rows, n = np.vstack([train, test]), len(train)
        y, fold, raw = rows[:, 0], rows[:, 1], rows[:, 2:]
        X = design(raw, raw)
        print(f"Log-likelihood: {-len(y) * loss(fit(X, y)[-1], X, y):.4f}")
        print("Mistakes in each fold:", *cross_validate(raw, y, fold))
        X = design(raw, raw[:n])
        theta = fit(X[:n], y[:n], l2)[-1]
        print(f"Penalised objective: {loss(theta, X[:n], y[:n], l2):.6f}")
        print("Test mistakes:", mistakes(theta, X[n:], y[n:]))
    """,
)
