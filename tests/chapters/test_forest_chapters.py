"""The three forest chapters, run on tables that an instructor might give."""

import io
import re
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from hwlib.publish.execute.run import run_directly
from hwlib.publish.source.book import Book
from hwlib.publish.source.cuts import key_cells, problems_only
from hwlib.rrandom import RRandom
from problems.code.descent_methods.experiments import Curve, first_within

BOOK = Book(Path(__file__).resolve().parents[2])
HOSTILE = "O'Brien & #1 <b> $x$ @y {{< env HOME >}}"
QUICK = {
    "logistic-newton": {"folds": 3},
    "forest-types": {"penalties": [0.01, 1.0], "folds": 2},
    "descent-methods": {"epochs": 5, "steps": 50},
}

# Not every warning: a ResourceWarning comes whenever another test's leavings are collected.
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def table(rows=90, classes=("a", "b", "c"), noise=1.0):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 3))
    scores = X[:, : len(classes)] + noise * random.gumbel(size=(rows, len(classes)))
    return pd.DataFrame(X, columns=["u", "v", "w"]).assign(y=np.take(classes, scores.argmax(1)))


def awkward():
    frame = table(classes=("Term", HOSTILE, "fold")).rename(columns={"w": HOSTILE})
    frame.loc[0, "y"] = "rare"
    return frame.assign(twice=2 * frame.u, group=np.resize(["p", "$q$"], len(frame)))


def run(name, frame, folder, only_key=False, **values):
    frame.to_csv(folder / "table.csv", index=False)
    values = {"data": str(folder / "table.csv"), "target": "y", **values}
    chapter = BOOK.chapter(name)
    return run_directly(BOOK.root, key_cells(chapter) if only_key else chapter, values)


def prose(result):
    text = "\n".join(block.text for block in result.chapter.blocks if block.kind != "cell")
    return re.sub(r"(?s)::: \{\.content-hidden\}.*?\n:::", "", text)


def handout(result, name):
    return pd.read_csv(io.StringIO(result.attachments[name]))


def agrees(result, name, value):
    return abs(result.answers[name]["value"] - value) < result.answers[name]["tolerance"] / 10


TABLES = {
    "no signal": (pd.DataFrame({"x": [0, 0, 1, 1] * 5, "y": [0, 1] * 10}), False),
    "tiny": (table(9, ("a", "b"), noise=0), True),
    "isolated": (table().assign(v=lambda frame: frame.v + 50 * (frame.y == "c")), True),
    "awkward": (awkward(), None),
}
SAYS_SEPARABLE = {
    "logistic-newton": "Our training rows are separable",
    "forest-types": "For these training rows there is none",
    "descent-methods": "Our training rows are, so",
}


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("name", QUICK)
def test_the_text_follows_the_table(name, kind, tmp_path):
    frame, separable = TABLES[kind]
    view = {"positive": "c"} if (name, kind) == ("logistic-newton", "isolated") else {}
    text = prose(run(name, frame, tmp_path, **QUICK[name], **view))
    assert not re.search("forest data|Sugi|Amazon|satellite|<b>", text)
    assert separable is None or (SAYS_SEPARABLE[name] in text) == separable


@pytest.mark.parametrize("name", QUICK)
def test_the_statement_needs_no_result(name, tmp_path):
    table().to_csv(tmp_path / "table.csv", index=False)
    values = {"data": str(tmp_path / "table.csv"), "target": "y"}
    result = run_directly(BOOK.root, problems_only(BOOK.chapter(name)), values)
    assert len(result.attachments) == 2 and not result.answers


def test_separable_data_keeps_every_column(tmp_path):
    frame = load_breast_cancer(as_frame=True).frame.rename(columns={"target": "y"})
    result = run("logistic-newton", frame, tmp_path, folds=2)
    assert "On these rows the likelihood has no maximum" in prose(result)
    assert handout(result, "logistic-train.csv").shape[1] == 2 + 30


def test_too_few_rows_are_refused_in_one_line(tmp_path):
    with pytest.raises(ValueError, match="too few for cross-validation in 20 folds"):
        run("forest-types", table(20), tmp_path, folds=20)


def test_the_handout_leads_to_the_logistic_answers(tmp_path):
    result = run("logistic-newton", table(), tmp_path, True, l2=0.1, folds=3)
    train, test = (handout(result, f"logistic-{part}.csv") for part in ("train", "test"))
    rows, features = pd.concat([train, test]), ["u", "v", "w"]

    def fitted(rows, C):
        model = make_pipeline(StandardScaler(), LogisticRegression(C=C, tol=1e-12))
        return model.fit(rows[features], rows.y)

    def mean_loss(model, rows):
        return log_loss(rows.y, model.predict_proba(rows[features]))

    assert agrees(result, "log_likelihood", -len(rows) * mean_loss(fitted(rows, np.inf), rows))
    by_fold = [
        (fitted(rows[rows.fold != k], np.inf).predict(out[features]) != out.y).sum()
        for k, out in rows.groupby("fold")
    ]
    assert result.answers["fold_mistakes"]["value"] == by_fold
    peer = fitted(train, 1 / (0.1 * len(train)))
    least = mean_loss(peer, train) + 0.05 * (peer[1].coef_ ** 2).sum()
    assert agrees(result, "penalised_objective", least)


@pytest.mark.parametrize("positive", ["", "b"])
def test_the_handout_leads_to_the_penalised_answers(positive, tmp_path):
    result = run("forest-types", table(), tmp_path, True, penalties=[0.1], positive=positive)
    raw, test = (handout(result, f"forest-types-{part}.csv") for part in ("training", "test"))
    y, fold, y_test = raw.pop("y"), raw.pop("fold"), test.pop("y")
    l2 = 0.05 if positive else 0.1  # with two classes, scikit-learn keeps one vector of weights

    def fitted(raw, y):
        model = LogisticRegression(C=1 / (l2 * len(y)), tol=1e-10)
        return make_pipeline(StandardScaler(), model).fit(raw, y)

    peer = fitted(raw, y)
    least = log_loss(y, peer.predict_proba(raw)) + l2 / 2 * (peer[1].coef_ ** 2).sum()
    assert agrees(result, "penalised_objective", least)
    assert agrees(result, "penalised_test_error", 1 - peer.score(test, y_test))
    total = sum(
        log_loss(y[out], fitted(raw[~out], y[~out]).predict_proba(raw[out]), normalize=False)
        for out in (fold == k for k in fold.unique())
    )
    assert agrees(result, "held_out_loss", total / len(y))


def test_the_handout_leads_to_the_descent_answers(tmp_path):
    result = run("descent-methods", table(), tmp_path, True, seed=5, **QUICK["descent-methods"])
    raw = handout(result, "descent-methods-training.csv")
    y, n = raw.pop("y"), len(raw)
    X, Y = np.c_[np.ones(n), StandardScaler().fit_transform(raw)], pd.get_dummies(y).to_numpy()

    def loss_after(batches, alpha):
        theta = np.zeros((4, 3))
        for rows in batches:
            residuals = softmax(X[rows] @ theta, axis=1) - Y[rows]
            theta[:, 1:] -= alpha * X[rows].T @ residuals[:, 1:] / len(rows)
        return log_loss(y, softmax(X @ theta, axis=1))

    L = np.linalg.norm(X, 2) ** 2 / n / 2
    assert agrees(result, "descent_loss", loss_after([np.arange(n)] * 50, 1 / L))
    for B in (1, 16, 32):
        stream = RRandom(5)
        batches = [rows for _ in range(5) for rows in np.split(stream.sample(n, n), range(B, n, B))]
        assert agrees(result, f"sgd_{B}_loss", loss_after(batches, 0.1))


@pytest.mark.parametrize("name", QUICK)
def test_the_solution_runs_beside_the_files_and_prints_the_key(name, tmp_path, monkeypatch, capsys):
    result = run(name, table(), tmp_path, True)
    for file, content in result.attachments.items():
        (tmp_path / file).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(BOOK.root / f"hwlib/solutions/{name.replace('-', '_')}.py", run_name="__main__")
    printed = np.array(re.findall(r"-?\d+\.\d+", capsys.readouterr().out), dtype=float)
    for key, answer in result.answers.items():
        if answer["points"] and isinstance(answer["value"], float):
            assert np.abs(printed - answer["value"]).min() <= answer["tolerance"], key


def test_the_forest_gap_is_explained(forest_data):
    text = prose(run_directly(BOOK.root, BOOK.chapter("forest-types"), {}))
    assert "The training sites really are the clearer examples" in text


def test_the_race_is_won_by_the_least_work_and_may_be_tied():
    racers = {
        "Newton": Curve(np.array([5, 10]), np.array([0.05, 0])),
        "Gradient descent": Curve(np.array([1, 5]), np.array([0.9, 0.5])),
        "SGD": Curve(np.array([1, 5]), np.array([0.2, 0.1])),
    }
    assert first_within(racers, 0.3) == ["SGD"]
    assert first_within(racers, 0.1) == ["Newton's method", "SGD"]
    assert first_within(racers, 1e-6) == ["Newton's method"]
