"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import cauchit_titanic
from problems.code.cauchit_titanic import practice_checks

panel = Panel(
    cauchit_titanic,
    practice_checks,
    gaps={
        "cauchy_pdf.return": "the derivative of F",
        "nll.P": "the probability of each row's own outcome",
        "nll.return": "one number",
        "gradient.return": "an entry for each weight",
        "confusion.predicted": "True where the model says 1",
    },
    wrong=[
        ("cauchy_pdf.return", "1 / (1 + t**2)", "3.14 times"),
        ("nll.P", "F(t)", "the probability of a 0"),
        ("nll.return", "np.log(P).sum()", "Check the sign"),
        ("gradient.return", "X.T @ (F(t) - y)", "finite differences"),
        ("confusion.predicted", "X @ w > 0.5", "not the score"),
    ],
    omit=["fit"],
    extra='''
        def fit(X, y, F, f):
            """A browser has no SciPy, so this is BFGS written out, halving long steps."""
            scale, eye = np.abs(X).max(axis=0), np.eye(X.shape[1])
            X, w, B = X / scale, np.zeros(len(eye)), eye / len(y)
            g = gradient(w, X, y, F, f)
            for _ in range(500):
                s = -B @ g
                while nll(w + s, X, y, F) > nll(w, X, y, F) + 1e-4 * g @ s:
                    s = s / 2
                change = gradient(w + s, X, y, F, f) - g
                w, g = w + s, g + change
                if np.abs(g).max() < 1e-5:
                    break
                if s @ change > 0:
                    V = eye - np.outer(s, change) / (s @ change)
                    B = V @ B @ V.T + np.outer(s, s) / (s @ change)
            return w / scale
    ''',
)
