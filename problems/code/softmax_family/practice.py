"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import softmax_family
from problems.code.softmax_family import practice_checks

panel = Panel(
    softmax_family,
    practice_checks,
    gaps={
        "natural_parameter.return": "k - 1 numbers",
        "a.return": "for a vector, or for each row",
        "response.return": "pad and softmax will help",
        "log_likelihood.return": "from eta, T and a",
        "gradient.R": "observed less expected: n rows, k - 1 columns",
        "gradient.return": "from R and X",
    },
    wrong=[
        ("natural_parameter.return", "np.log(phi[:-1])", "against the last class"),
        ("a.return", "np.logaddexp.reduce(eta, axis=-1)", "The last class counts too"),
        ("response.return", "softmax(eta)", "shape (3,)"),
        ("log_likelihood.return", "np.sum(eta * T(y, len(theta) + 1))", "each row's a"),
        ("gradient.return", "-R.T @ X", "Check the sign"),
    ],
)
