"""From a blank, through `check`, to a submission."""

import json
import platform
import zipfile

import pytest
import yaml

from hwlib.publish.source.chapter import read_chapter
from hwlib.publish.source.modules import own_modules
from hwlib.publish.source.settings import declared, defaults, draw_variant, with_defaults


def test_check_and_submit_list_what_is_unfinished(report, hwlib, edit, tmp_path, pdf_text):
    hwlib(report, "init", tmp_path / "mine", "--blank", "coins")
    mine, chapter = tmp_path / "mine", tmp_path / "mine/problems/coin.qmd"
    book = yaml.safe_load((mine / "_quarto.yml").read_text(encoding="utf-8"))["book"]
    assert book["title"] == "Coins" and all(isinstance(page, str) for page in book["chapters"])
    line = chapter.read_text(encoding="utf-8").split("\n").index("*Your answer.*") + 1
    listed = hwlib(mine, "check")
    assert '"share" is unanswered' in listed and f"coin.qmd, line {line}: this part" in listed
    assert "2 things still to do" in listed and "false claim" not in listed

    edit(chapter, "*Your answer.*", "Half.")
    edit(chapter, "# Your code.", "from hwlib import find_area\nx = find_area(100)")
    edit(chapter, 'give("share", None)', 'give("share", [x, float("nan")])\ngive("shar", 0.125)')
    for command in (["check"], ["submit", "coins", "--author", "A", "B"]):
        listed = hwlib(mine, *command)
        assert '"share" should be one number, not a list of 2 numbers' in listed
        assert '"shar" is not a value to report' in listed and "this part" not in listed
    assert "Value given" in pdf_text(mine / "coins.pdf")
    with zipfile.ZipFile(mine / "coins.zip") as bundle:
        record = json.loads(bundle.read("submission.json"), parse_constant=AssertionError)
        assert f"Python {platform.python_version()}" in bundle.read("README.txt").decode()
    assert (
        record["answers"]["coin"]["share"][1] == "nan"
        and record["answers"]["coin"]["shar"] == 0.125
    )
    assert (record["format"], record["assignment"], record["authors"]) == (1, "coins", ["A", "B"])
    assert record["solvers"] == {"coin": ["hwlib.find_area"]}


def test_a_handout_says_what_earns_every_point(report, hwlib, tmp_path, pdf_text):
    (tmp_path / "class.csv").write_text("id,name\n7,Ann Lee\n")
    hwlib(report, "variants", "coins", "--roster", tmp_path / "class.csv", "--out", tmp_path / "v")
    handout = pdf_text(tmp_path / "v/students/7/coins.pdf")
    assert "share The share of heads 7 3" in handout
    assert "method How the tosses were made 2" in handout


def test_check_audits_the_key(report, hwlib, edit):
    command = ["check", "coin", "--seeds", "10"]
    assert "a classmate's value at most 0% of the time" in hwlib(report, *command)
    edit(report / "problems/coin.qmd", "heads.mean(), 1e-6", "heads.mean(), 0.2")
    assert "the key does not tell right from wrong" in hwlib(report, *command, fails=True)


def test_submit_refuses_the_folder_above_a_students_report(report, hwlib, tmp_path):
    command = ["submit", "coins", "--author", "A"]
    assert "no report in this folder" in hwlib(tmp_path, *command, fails=True)
    hwlib(report, "init", "my-report", "--blank", "coins")
    assert 'cd "my-report"' in hwlib(report, *command, fails=True)
    assert not list(tmp_path.rglob("*.pdf"))


def test_output_that_windows_would_encode_as_cp1252_prints(report, hwlib, edit):
    edit(report / "problems/coin.qmd", "number of tosses", "tosses, ε and 李")
    env = {"PYTHONIOENCODING": "cp1252"}
    assert "ε and 李" in hwlib(report, "list", "coin", env=env)


def test_a_students_numbers_replace_the_defaults_and_nothing_else(tmp_path):
    cell = '#| tags: [parameters]\nε = "é"; a: int = [\n  1,\n]  # the a\nb = 2  # the b'
    (tmp_path / "a.qmd").write_text(f"```{{python}}\n{cell}\n```\n", encoding="utf-8")
    chapter = with_defaults(read_chapter(tmp_path, "a.qmd"), {"a": [0.1, 2], "ε": "it's"})
    assert defaults(chapter) == {"ε": "it's", "a": [0.1, 2], "b": 2}
    assert declared(chapter)["a"].meaning == "the a"


def test_a_variant_may_import_the_reports_own_module_when_called(tmp_path):
    cells = [
        "[parameters]\nn = 1",
        "[variant]\ndef variant(rng):\n    import drawn\n    return drawn.N",
    ]
    (tmp_path / "a.qmd").write_text("".join(f"```{{python}}\n#| tags: {c}\n```\n" for c in cells))
    with pytest.raises(ValueError, match=r"a\.qmd, line 6: .*No module named 'drawn'"):
        draw_variant(read_chapter(tmp_path, "a.qmd"), "7", 0)
    (tmp_path / "drawn.py").write_text("N = {'n': 2}")
    assert draw_variant(read_chapter(tmp_path, "a.qmd"), "7", 0) == {"n": 2}


def test_a_chapters_modules_are_found_through_one_another(tmp_path):
    files = {
        "problems/a.qmd": "```{python}\nimport os, near\nfrom problems.code.a import given\n```\n",
        "problems/near.py": "",
        "problems/code/a/given.py": "def f():\n    from . import data\n    import top.inner",
        "problems/code/a/data.py": "from .given import f",
        "top/__init__.py": "",
        "top/inner.py": "",
    }
    for name, content in {**files, "problems/code/a/mistakes.py": ""}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    found = own_modules(read_chapter(tmp_path, "problems/a.qmd"))
    assert found == sorted(tmp_path / name for name in files if name.endswith(".py"))
