"""The book's ten panels, without a browser."""

import importlib
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hwlib.practice.attempt import attempt
from hwlib.practice.imports import files_imported
from hwlib.practice.stubs import with_expression
from hwlib.publish.files import write_whole
from hwlib.publish.source.book import Book
from hwlib.report import ledger

ROOT = Path(__file__).resolve().parents[2]
CHAPTERS = {chapter.name: chapter for chapter in Book(ROOT).chapters}

# Right answers in other words than the solution's.
OTHER_WAYS = {
    "monte-carlo-area": {
        "in_s.outside_corner": "np.hypot(x, y) >= 0.5",
        "find_area.return": "np.count_nonzero(Z) / B",
    },
    "satellite-navigation": {
        "f.return": "sum(((s - p) @ (s - p) - (r - epsilon) ** 2) ** 2 for s, r in zip(S, d))",
        "get_position.rows": "np.reshape(distances, (-1, 3))",
    },
    "cauchit-titanic": {
        "cauchy_cdf.return": "np.arctan(t) / np.pi + 0.5",
        "nll.P": "F(t) ** y * (1 - F(t)) ** (1 - y)",
        "gradient.return": "X.T @ ((F(t) - y) * f(t) / (F(t) * (1 - F(t))))",
        "confusion.predicted": "(X @ w >= 0).astype(int)",
    },
    "xor-network": {
        "sigmoid.return": "1 / (1 + np.exp(-z))",
        "loss.return": '(net["y"] - net["y_hat"]).T @ (net["y"] - net["y_hat"])',
        "gradients.delta1": 'np.outer(delta2, net["W2"]) * H * (1 - H)',
        "backpropagate.return": 'net.update(W1=net["W1"] - alpha * G1, W2=net["W2"] - alpha * G2)'
        " or net",
    },
    "logistic-newton": {
        "loss.return": "-np.log(sigmoid((2 * y - 1) * eta)).mean() + l2 * sum(w**2) / 2",
        "derivatives.H": "X.T @ np.diag(mu - mu**2) @ X / n + l2 * J",
        "newton.p": "-np.linalg.inv(H) @ g",
        "mistakes.return": "np.abs(np.round(sigmoid(X @ theta)) - y).sum()",
    },
    "forest-types": {
        "softmax.e": "np.exp(eta - np.max(eta, axis=1)[:, None])",
        "loss.return": "-np.sum(Y * np.log(softmax(eta))) / len(X)",
        "gradient.return": "np.concatenate((P - Y).T[1:] @ X) / len(X)",
    },
    "descent-methods": {
        "curvature_bound.return": "np.linalg.norm(X, 2) ** 2 / 2 / len(X)",
        "sgd.rows": "list(order)[first:][:B]",
        "backtrack.while": "not f(theta + alpha * p) - height <= c * alpha * np.dot(p, g)",
    },
    "condition-number": {
        "eigenvalues.return": "np.linalg.eigvalsh(hessian(epsilon))",
        "condition_number.return": "np.linalg.cond(hessian(epsilon))",
    },
    "softmax-family": {
        "a.return": "np.log1p(np.exp(eta).sum(axis=-1))",
        "log_likelihood.return": "np.log(response(eta)[range(len(y)), y - 1]).sum()",
    },
    "spiral-network": {
        "forward.A": "Z * (Z > 0)",
        "objective.log_P": "np.log(softmax(Z))",
        "backpropagate.delta": "np.where(A > 0, (W @ delta.T).T, 0)",
    },
}

WITH_NUMPY_ALONE = """
import sys
sys.path[:0] = ["."]
from hwlib.practice.attempt import attempt
import panel_checks
assert attempt(open("code.py", encoding="utf-8").read(), vars(panel_checks), lambda *_: None)
"""


def panel_of(name):
    return importlib.import_module(f"problems.code.{name.replace('-', '_')}.practice").panel


@pytest.mark.parametrize("name", CHAPTERS)
def test_other_correct_code_passes(name):
    panel, told = panel_of(name), []
    code = replace(panel, main="pass").code()
    for key, expression in OTHER_WAYS[name].items():
        code = with_expression(code, key, expression)
    assert attempt(code, vars(panel.checks), lambda *message: told.append(message)), told


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_a_panel_whose_checks_import_no_solution(name):
    headings = [
        block.text if block.kind != "cell" else "panel"
        for block in CHAPTERS[name].blocks
        if block.kind in ("part", "heading") or block.tagged("practice")
    ]
    assert "The complete solution" in headings[headings.index("panel") - 1]
    panel = panel_of(name)
    assert panel.wrong
    files = files_imported([Path(panel.checks.__file__).read_text(encoding="utf-8")], ROOT)
    assert [file for file in files if file.startswith(("hwlib/solutions", "problems"))] == []


def test_a_browsers_files_are_enough_with_numpy_alone(tmp_path):
    record = ledger.start()
    replace(panel_of("spiral-network"), main="pass").show()
    for name, text in {**record.panel["files"], "code.py": record.panel["solution"]}.items():
        write_whole(tmp_path / name, text)
    for folder in Path(np.__file__).parents[1].glob("numpy*"):
        (tmp_path / folder.name).symlink_to(folder)
    subprocess.run([sys.executable, "-I", "-S", "-c", WITH_NUMPY_ALONE], cwd=tmp_path, check=True)
    assert "..." in record.panel["stub"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"extra": "def hessian(epsilon):\n    return np.eye(2)"}, "the solution fails"),
        ({"gaps": {}}, "at least one gap"),
        ({"extra": "def g():\n    return 1", "gaps": {"g.return": ""}}, "pass with `...` for g."),
        ({"wrong": [("descend.x", "x - H @ x * alpha", "")]}, "pass with `x - H"),
        ({"wrong": [("descend.x", "x", "sign")]}, "do not say 'sign'"),
        ({"main": "import scipy.optimize"}, "cannot import scipy.optimize"),
        ({"main": "from hwlib import fit_binary"}, "cannot import hwlib.fit_binary"),
    ],
)
def test_a_panel_that_would_mislead_is_refused(change, words):
    with pytest.raises(ValueError, match=words):
        replace(panel_of("condition-number"), **change).show()
