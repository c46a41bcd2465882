"""Likely wrong answers to part 4."""

import numpy as np

from hwlib.report import mistake
from hwlib.solutions.forest_types import fit, gradient, hessian, loss, objective
from hwlib.solutions.logistic_newton import newton


def register(X: np.ndarray, Y: np.ndarray, l2: float) -> None:
    """Register the mistakes for the training rows, at the stated penalty."""
    (n, K), terms = Y.shape, X.shape[1]
    zero, plain_loss = np.zeros((K - 1) * terms), loss(fit(X, Y, l2)[-1], X, Y)
    mistake(
        "This is the mean loss alone. The objective includes the penalty.",
        penalised_objective=plain_loss,
    )
    mistake(
        "This is the loss on the rows that were fitted. Score each row by the other folds' fit.",
        held_out_loss=plain_loss,
    )
    mistake(
        "The losses were summed. Add the penalty to their mean.",
        penalised_objective=n * _least(X, Y, l2 / n),
    )
    # A first column of zeros takes the free coefficients, and can do nothing with them.
    mistake(
        "The intercepts were penalised. Penalise only the weights.",
        penalised_objective=_least(np.c_[np.zeros(n), X], Y, l2),
    )

    ridge = l2 * np.tile(np.arange(terms) > 0, K - 1)

    def against_class_0(theta: np.ndarray) -> float:
        return loss(theta, X, Y) + ridge @ theta**2 / 2

    def derivatives(theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return gradient(theta, X, Y) + ridge * theta, hessian(theta, X) + np.diag(ridge)

    mistake(
        "The weights were penalised with those of class 0 held at zero. "
        "The penalty must treat all the classes alike.",
        penalised_objective=against_class_0(newton(against_class_0, derivatives, zero)[-1]),
    )
    if K > 2:
        diagonal = np.kron(np.eye(K - 1), np.ones((terms, terms)))
        path = newton(
            lambda theta: loss(theta, X, Y),
            lambda theta: (gradient(theta, X, Y), diagonal * hessian(theta, X)),
            zero,
            steps=3,
        )
        mistake(
            "The Hessian lacks the blocks that join two different classes.",
            third_step_loss=loss(path[-1], X, Y),
        )


def _least(X: np.ndarray, Y: np.ndarray, l2: float) -> float:
    f, _ = objective(X, Y, l2)
    return f(fit(X, Y, l2)[-1])
