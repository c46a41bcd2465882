"""The commands on the book's own chapters."""

import csv
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

from hwlib import find_area
from hwlib.publish.source.book import Book
from hwlib.publish.source.settings import draw_variant
from hwlib.rrandom import RRandom

ROOT = Path(__file__).resolve().parents[2]


def answers_in(folder):
    answers = json.loads((folder / "answers.json").read_text())["answers"]
    return {name: answer["value"] for name, answer in answers.items()}


def test_a_rerun_equals_the_direct_call(hwlib, tmp_path):
    hwlib(tmp_path, "rerun", "monte-carlo-area", "-P", "seed=3", "-P", "B=2e4")
    assert answers_in(tmp_path)["area"] == find_area(20_000, seed=3)
    assert "0.571741" not in (tmp_path / "monte-carlo-area.html").read_text(encoding="utf-8")


def test_a_rerun_on_an_instructors_own_table(hwlib, tmp_path, pdf_text):
    rng, name = np.random.default_rng(1), "#1 <b> $x$ @y {{< env HOME >}}"
    x = rng.normal(size=(200, 2)).round(3)
    y = x.sum(axis=1) + rng.logistic(size=200) > 0
    table = pd.DataFrame({name: x[:, 0], "Dose": x[:, 1], "Cured": np.where(y, "Yes", "No")})
    table.to_csv(tmp_path / "my table.csv", sep=";", decimal=",", index=False)
    settings = ["data=my table.csv", "target=cured", "positive=yes", "seed=5", "splits=10"]
    hwlib(tmp_path, "rerun", "cauchit-titanic", *(f"-P{setting}" for setting in settings))

    train = np.isin(np.arange(200), RRandom(5).sample(200, 140))
    design = sm.add_constant(x)
    baseline = sm.GLM(y[train], design[train], family=sm.families.Binomial()).fit()
    accuracy = np.mean((baseline.predict(design[~train]) > 0.5) == y[~train])
    assert answers_in(tmp_path)["logit_accuracy"] == accuracy
    text = pdf_text(tmp_path / "cauchit-titanic.pdf")
    assert "env HOME" in text and str(Path.home()) + " " not in text and "passenger" not in text


def test_a_submission_rebuilds_elsewhere(hwlib, tmp_path, pdf_text, no_forest):
    hwlib(tmp_path, "init", ".")
    hwlib(tmp_path, "submit", "programming", "--author", "A Student")
    text = pdf_text(tmp_path / "programming.pdf")
    assert "0.571741" in text and re.findall(r"Problem (\d):", text) == list("1234")
    assert not re.search(r"Further:|Exercise|Chapter \d", text)
    with zipfile.ZipFile(tmp_path / "programming.zip") as bundle:
        assert "data/titanic/train.csv" in bundle.namelist()
        bundle.extractall(tmp_path / "there")
    hwlib(
        tmp_path / "there",
        "submit",
        "programming",
        "--author",
        "A Student",
        "--out",
        "again",
        env=no_forest,
    )
    assert pdf_text(tmp_path / "there/again/programming.pdf") == text


def test_the_key_holds_each_students_own_area(hwlib, tmp_path):
    (tmp_path / "class.csv").write_text("ID;Name\n007;A\n8;B\n")
    hwlib(tmp_path, "variants", "programming", "--roster", "class.csv", "--seed", "9", "--key-only")
    with open(tmp_path / "instructor/key.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len({row["chapter"] for row in rows}) == 4
    areas = {row["id"]: float(row["value"]) for row in rows if row["answer"] == "area"}
    chapter = Book(ROOT).chapter("monte-carlo-area")
    assert areas == {id: find_area(**draw_variant(chapter, id, 9)) for id in ("007", "8")}


def test_a_small_sweep_of_seeds(hwlib):
    assert "No crash and no false claim in 20 runs" in hwlib(ROOT, "check", "--seeds", "2")


def test_a_wheel_carries_the_report_and_builds_the_same_site(hwlib, tmp_path, site):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not any("katex/" in name for name in wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    (tmp_path / "work").mkdir()
    hwlib(tmp_path / "work", "build", env={"PYTHONPATH": str(tmp_path / "installed")})
    runs = "".join(file.read_text() for file in tmp_path.glob("work/.hwlib/runs/*.json"))
    assert str(ROOT / "hwlib") not in runs
    for page in [*site.glob("*.html"), *site.glob("problems/*.html")]:
        rebuilt = tmp_path / "work/_site" / page.relative_to(site)
        assert rebuilt.read_bytes() == page.read_bytes(), page.name
