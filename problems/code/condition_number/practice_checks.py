"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes


def second_slopes(epsilon: float) -> np.ndarray:
    """The Hessian of the problem's f, from finite differences."""

    def f(x: np.ndarray) -> float:
        return (x[0] ** 2 + 2 * (1 - epsilon) * x[0] * x[1] + x[1] ** 2) / 2

    return slopes(lambda x: slopes(f, x, h=1), np.zeros(2), h=1)


def check_hessian(hessian: Callable) -> None:
    """`hessian(epsilon)` is the Hessian of f."""
    for epsilon in (0.3, 1.5):
        wanted = second_slopes(epsilon)
        mistakes = {"The cross term counts double: mind the ½.": 2 * wanted - np.eye(2)}
        expect("Your Hessian", hessian(epsilon), wanted, mistakes, by="finite differences")


def check_eigenvalues(eigenvalues: Callable) -> None:
    """`eigenvalues(epsilon)` gives the Hessian's, the smaller first."""
    for epsilon in (0.3, 1.5, -1):
        wanted = np.linalg.eigvalsh(second_slopes(epsilon))
        mistakes = {"Put the smaller first.": wanted[::-1]}
        expect(f"At ε = {epsilon}, the pair", eigenvalues(epsilon), wanted, mistakes)


def check_condition_number(condition_number: Callable) -> None:
    """`condition_number(epsilon)` is the Hessian's, for any ε but 0 and 2."""
    for epsilon in (0.25, 1.5, -1):
        wanted = np.linalg.cond(second_slopes(epsilon))
        mistakes = {
            "It is never below 1: divide the larger size by the smaller.": 1 / wanted,
            "Ignore the eigenvalues' signs.": -wanted,
        }
        expect(f"At ε = {epsilon}, it", condition_number(epsilon), wanted, mistakes)


def check_descend(descend: Callable) -> None:
    """`descend(H, x, alpha, steps)` gives gradient descent's path from x, a row for each point."""
    path = descend(np.array([[2.0, 1.0], [1.0, 2.0]]), np.array([4.0, 0.0]), 0.25, 2)
    assert path[0][0] == 4, "The path has lost its start. Does a step change x in place?"
    assert np.linalg.norm(path[1]) <= 4, "f rises: check the sign."
    expect("From (4, 0), the first step's end", path[1], [2, -1])
    expect("The second step's end", path[2], [1.25, -1])
