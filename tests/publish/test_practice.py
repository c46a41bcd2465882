"""An instructor's own panel: in the site's pages, the notebook, and a student's report."""

import zipfile

import pytest

from hwlib.fetch import Unavailable
from hwlib.publish.execute.run import run_directly
from hwlib.publish.files import files_under, write_whole
from hwlib.publish.practice import panels
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Block
from hwlib.publish.source.cuts import without_extras

CELL = """\
```{python}
#| tags: [practice]
#| include: false
from hwlib.report import Panel
from problems.code.coin import practice_checks, solution

Panel(
    solution,
    practice_checks,
    gaps={"share.return": "from the array heads"},
    wrong=[("share.return", "heads.sum()", "Divide")],
    main="print(share(np.arange(n) % 2))",
).show(n=n)
```

"""
SOLUTION = "import numpy as np\n\n\ndef share(heads):\n    return np.mean(heads)  # SECRET\n"
CHECKS = '''\
import numpy as np

from hwlib.practice import expect


def check_share(share):
    """`share(heads)` takes an array of True and False."""
    heads = np.array([True, False, True, True])
    expect("The share of 3 in 4", share(heads), 0.75, {"Divide by the tosses.": 3})
'''


@pytest.fixture
def book(report, edit):
    edit(report / "problems/coin.qmd", "## Exercises", f"{CELL}## Exercises")
    write_whole(report / "problems/code/coin/solution.py", SOLUTION)
    write_whole(report / "problems/code/coin/practice_checks.py", CHECKS)
    return Book(report)


@pytest.fixture
def offline(monkeypatch, tmp_path):
    monkeypatch.setenv("HWLIB_OFFLINE", "1")
    monkeypatch.setenv("HWLIB_CACHE", str(tmp_path / "cache"))


def test_a_panel_goes_to_the_site_and_the_notebook_alone(book, tmp_path):
    run = run_directly(book.root, book.chapter("coin"), {})
    (tmp_path / "runtime").mkdir()
    found = panels.Panels(book.root, tmp_path / "runtime")
    assert 'class="practice"' in found.page(run).source and "n = 1000" in found.page(run).source
    assert 'class="practice"' not in run.chapter.source
    assert "Panel" not in without_extras(run.chapter).source
    found.write([run], tmp_path / "site")
    with zipfile.ZipFile(tmp_path / "site/assets/practice/chapters/coin.zip") as bundle:
        assert bundle.read("panel_checks.py").decode() == CHECKS

    cell = panels.for_notebook(run).blocks[-1]
    assert "SECRET" not in cell.text
    mended = cell.text.replace("return ...", "return heads.mean()")
    says = "\nimport hwlib.report\nfrom hwlib.practice.verdicts import verdicts\n"
    says += "hwlib.report.give('said', [*map(str, verdicts(vars(checks), globals()))])"
    for code, verdict in [(cell.text, "✗ share: Line 5: This line is still"), (mended, "✓ share")]:
        notebook = run.chapter.with_blocks([Block("cell", code + says)])
        assert run_directly(book.root, notebook, {}).given["said"][0].startswith(verdict)


def test_without_the_runtime_a_site_has_no_panel_unless_it_must(book, offline):
    run = run_directly(book.root, book.chapter("coin"), {})
    found = panels.Panels.of(book.root, [run], required=False)
    assert found.page(run) == run.chapter
    assert 'no "Try it" panels' in found.notes[0] and "HWLIB_OFFLINE" in found.notes[0]
    with pytest.raises(Unavailable, match="without --exact-data"):
        panels.Panels.of(book.root, [run], required=True)


def test_a_report_without_a_panel_fetches_nothing(report, offline, tmp_path):
    run = run_directly(report, Book(report).chapter("coin"), {})
    assert panels.Panels.of(report, [run], required=True) == panels.Panels(report)
    assert not (tmp_path / "cache").exists()


def test_a_student_gets_the_checks_and_not_the_solution(book, hwlib, edit, tmp_path):
    mine, chapter = tmp_path / "mine", tmp_path / "mine/problems/coin.qmd"
    hwlib(book.root, "init", mine, "--blank", "coins")
    assert not [file for file in files_under(mine) if b"SECRET" in file.read_bytes()]
    assert "- `share(heads)` takes an array" in chapter.read_text(encoding="utf-8")
    assert "share:" not in hwlib(mine, "check")

    edit(chapter, "# Your code.", "def share(heads):\n    return heads.sum()")
    assert "✗ share: The share of 3 in 4 is 3, but should be 0.75. Divide" in hwlib(mine, "check")
    edit(chapter, "heads.sum()", "heads.mean()")
    assert "✓ share" in hwlib(mine, "check")
    write_whole(mine / "problems/code/coin/practice_checks.py", "def (")
    assert "copy it from your blank again" in hwlib(mine, "check")
