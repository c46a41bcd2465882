"""Reports as commit 786116d's `hwlib init` made them, which stored/reports-format-1.zip holds."""

import zipfile
from pathlib import Path

import pytest
import yaml

from hwlib.publish.commands.upgrade import upgrade
from hwlib.publish.execute.run import run_directly
from hwlib.publish.source.book import Book, bundled_report
from hwlib.publish.source.settings import defaults

ANSWER = """\
MYPROSE with ![a sketch](sketch.svg) and `{python} num(total, 1)`.

{{< include _more.qmd >}}
"""


@pytest.fixture
def stored(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("stored") / "reports-format-1.zip") as bundle:
        bundle.extractall(tmp_path)
    return tmp_path


def replace_first(file, *pairs):
    text = file.read_text(encoding="utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    file.write_text(text, encoding="utf-8", newline="\r\n")


def test_a_blank_keeps_its_answers_and_can_be_handed_in(stored, hwlib, pdf_text, snapshot):
    report = stored / "programming"
    (report / "problems/_more.qmd").write_text("MYINCLUDE [@mine].\n")
    (report / "problems/sketch.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    with open(report / "references.bib", "a", encoding="utf-8") as file:
        file.write("\n@book{mine, author = {A Writer}, title = {MYBOOK}, year = {2020}}\n")
    replace_first(
        report / "problems/xor-network.qmd",
        ("seed: Seed = 1 ", "seed: Seed = 77 "),
        ("import numpy as np\n", "import numpy as np\nimport math\n"),
        ("*Your answer.*", "First."),
        ("# Your code.", "total = X.sum() + y.sum() + math.floor(seed) + W1.size"),
        ("*Your answer.*", ANSWER),
        ("Write the sigmoid,", "MYNOTE\nWrite the sigmoid,"),
    )
    replace_first(report / "problems/monte-carlo-area.qmd", ("# Your code.", "print(find_area())"))
    replace_first(
        report / "problems/cauchit-titanic.qmd", ("# Your code.", "print(training.X.shape)")
    )
    before = snapshot(report)
    for command in (["submit", "programming", "--author", "A"], ["build"], ["preview"]):
        assert "hwlib upgrade" in hwlib(report, *command, fails=True)

    assert "no longer" not in hwlib(report, "upgrade")
    assert snapshot(report / "before-upgrade") == before and not (report / "assets").exists()
    assert '"area" is unanswered' in hwlib(report, "submit", "programming", "--author", "A")
    text = pdf_text(report / "programming.pdf")
    marks = ["0.5672", "(623, 6)", "First.", "MYPROSE", "and 99.0", "MYINCLUDE", "MYNOTE"]
    assert [text.index(mark) for mark in marks] == sorted(text.index(mark) for mark in marks)
    assert "mybook" in text.lower()

    after = snapshot(report)
    assert "up to date" in hwlib(report, "upgrade") and snapshot(report) == after


def test_a_name_that_cannot_be_carried_is_named(stored, capsys):
    chapter = stored / "inference/problems/condition-number.qmd"
    replace_first(chapter, ("# Your code.", "print(valley)"))
    upgrade(Book(stored / "inference"))
    assert "condition-number.qmd: your code uses valley" in capsys.readouterr().err
    for other in Book(stored / "inference").chapters:
        if other.name != "condition-number":
            assert set(run_directly(other.root, other, {}, exact_data=False).given.values()) == {
                None
            }


def test_a_whole_book_is_renewed_and_every_edit_is_kept_or_named(stored, capsys, snapshot):
    report = stored / "whole"
    own = "# Mine\n\n```{python}\nfrom hwlib.studies import xor\n```\n"
    (report / "problems/mine.qmd").write_text(own)
    replace_first(report / "problems/monte-carlo-area.qmd", ("seed: Seed = 10", "seed: Seed = 3"))
    replace_first(report / "problems/xor-network.qmd", ("This is convenient", "MYEDIT is"))
    replace_first(report / "assets/theme.scss", ("17px", "19px"))
    replace_first(
        report / "_quarto.yml",
        ("title: Worked Solutions", "title: My Course"),
        ("papersize: a4", "papersize: us-letter"),
        ("    - reference.qmd", "    - problems/mine.qmd\n    - reference.qmd"),
    )
    before = snapshot(report)
    upgrade(Book(report))

    notes = capsys.readouterr().err.splitlines()[:-1]
    starts = [
        "problems/xor-network.qmd has been",
        "problems/mine.qmd is yours",
        "You had edited assets/theme",
    ]
    assert len(notes) == 3 and all(map(str.startswith, notes, starts)), notes
    assert "MYEDIT is" in (report / "problems/xor-network-your-edits.txt").read_text(
        encoding="utf-8"
    )
    assert snapshot(report / "before-upgrade") == before
    assert (report / "problems/mine.qmd").read_text() == own
    config = yaml.safe_load((report / "_quarto.yml").read_text(encoding="utf-8"))
    assert config["format"] == {"typst": {"papersize": "us-letter"}} and "filters" not in config
    assert config["book"]["title"] == "My Course"

    book, today = Book(report), Book(bundled_report())
    area = book.chapter("monte-carlo-area")
    assert defaults(area)["seed"] == 3 and run_directly(report, area, {}).answers
    pages = {page.path: page for page in book.pages}
    for page in today.pages:
        assert page.name == area.name or pages[page.path].source == page.source
    assert snapshot(report / "problems/code") == snapshot(today.root / "problems/code")
