"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import condition_number
from problems.code.condition_number import practice_checks

panel = Panel(
    condition_number,
    practice_checks,
    gaps={
        "hessian.return": "a 2 × 2 array",
        "eigenvalues.return": "an array of two",
        "condition_number.sizes": "of the eigenvalues",
        "condition_number.return": "their ratio",
        "descend.x": "one step downhill",
    },
    wrong=[
        ("hessian.return", "np.eye(2) + 2 * (1 - epsilon) * (1 - np.eye(2))", "counts double"),
        ("eigenvalues.return", "np.array([epsilon, 2 - epsilon])", "smaller first"),
        ("condition_number.sizes", "eigenvalues(epsilon)", "At ε = -1"),
        ("condition_number.return", "sizes.min() / sizes.max()", "never below 1"),
        ("descend.x", "x + alpha * H @ x", "check the sign"),
    ],
)
