"""The chapters forest-types and descent-methods, run on tables that an instructor might give."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from hwlib.publish.execute.run import CellError, run_directly
from hwlib.publish.source.book import Book
from hwlib.publish.source.cuts import key_cells

BOOK = Book(Path(__file__).resolve().parents[2])
HOSTILE = "O'Brien & #1 <b> $x$ @y {{< env HOME >}}"
QUICK = {"forest-types": {"penalties": [0.01, 1.0]}, "descent-methods": {"epochs": 5, "steps": 50}}

pytestmark = pytest.mark.filterwarnings("error")


def table(rows=90, classes=("a", "b", "c"), noise=1.0):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 3))
    scores = X[:, : len(classes)] + noise * random.gumbel(size=(rows, len(classes)))
    return pd.DataFrame(X, columns=["u", "v", "w"]).assign(y=np.take(classes, scores.argmax(1)))


def run(name, frame, folder, only_key=False, **values):
    frame.to_csv(folder / "table.csv", index=False)
    values = {"data": str(folder / "table.csv"), "target": "y", **QUICK[name], **values}
    chapter = BOOK.chapter(name)
    return run_directly(BOOK.root, key_cells(chapter) if only_key else chapter, values)


def prose(result):
    text = "\n".join(block.text for block in result.chapter.blocks if block.kind != "cell")
    return re.sub(r"(?s)::: \{\.content-hidden\}.*?\n:::", "", text)


def awkward():
    frame = table(classes=("Term", HOSTILE, "NA")).rename(columns={"w": HOSTILE})
    frame.loc[0, "y"] = "rare"
    return frame.assign(twice=2 * frame.u, group=np.resize(["p", "$q$"], len(frame)))


TABLES = {
    "overlapping": (table(classes=("no", "yes")), "none"),
    "tiny": (table(9, ("a", "b"), noise=0), "complete"),
    "isolated": (table().assign(v=lambda frame: frame.v + 50 * (frame.y == "c")), "partial"),
    "awkward": (awkward(), None),
}


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("name", QUICK)
def test_the_text_follows_the_table(name, kind, tmp_path):
    frame, separation = TABLES[kind]
    text = prose(run(name, frame, tmp_path))
    assert not re.search("forest data|Sugi|199 training|<b>", text)
    if separation:
        assert ("there is none" in text) == (separation != "none")
        assert (f"finds **{separation}" in text or f"finds {separation}" in text) == (
            separation != "none"
        )
    else:
        assert "some later ones (twice)" in text


def test_too_few_rows_are_refused_in_one_line(tmp_path):
    with pytest.raises(CellError, match="too few for cross-validation in 20 folds"):
        run("forest-types", table(20), tmp_path, folds=20)


def handout_rows(result, name):
    train, test = (
        pd.read_csv(io.StringIO(result.attachments[f"{name}-{part}.csv"]))
        for part in ("training", "test")
    )
    y_train, y_test = train.pop("y"), test.pop("y")
    scale = StandardScaler().fit(train).transform
    return scale(train), y_train, scale(test), y_test


@pytest.mark.parametrize("positive", ["", "b"])
def test_the_handout_leads_to_the_penalised_answers(positive, tmp_path):
    result = run("forest-types", table(), tmp_path, True, penalties=[0.1], positive=positive)
    Z, y, Z_test, y_test = handout_rows(result, "forest-types")
    l2 = 0.05 if positive else 0.1  # with two classes, scikit-learn keeps one vector of weights
    peer = LogisticRegression(C=1 / (l2 * len(y)), tol=1e-10).fit(Z, y)
    least = log_loss(y, peer.predict_proba(Z)) + l2 / 2 * (peer.coef_**2).sum()
    assert result.answers["penalised_objective"]["value"] == pytest.approx(least, abs=1e-8)
    error = 1 - peer.score(Z_test, y_test)
    assert result.answers["penalised_test_error"]["value"] == pytest.approx(error)


def test_the_handout_leads_to_gradient_descents_answer(tmp_path):
    result = run("descent-methods", table(), tmp_path, True, seed=5)
    Z, y, _, _ = handout_rows(result, "descent-methods")
    X, Y = np.column_stack([np.ones(len(y)), Z]), pd.get_dummies(y).to_numpy()
    L, theta = np.linalg.norm(X, 2) ** 2 / len(X) / 2, np.zeros((4, 3))
    for _ in range(50):
        theta[:, 1:] -= (X.T @ (softmax(X @ theta, axis=1) - Y))[:, 1:] / len(X) / L
    loss = log_loss(y, softmax(X @ theta, axis=1))
    assert result.answers["descent_loss"]["value"] == pytest.approx(loss)


def test_the_forest_gap_is_explained(forest_data):
    text = prose(run_directly(BOOK.root, BOOK.chapter("forest-types"), {}))
    assert "The training sites are clear examples" in text
    assert "199 training rows, but the published file has 198" in text
