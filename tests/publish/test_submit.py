import re
import zipfile

import pytest
from pypdf import PdfReader


def test_a_submission_stands_alone(report, hwlib, tmp_path, hostile, pdf_text, snapshot):
    sources = snapshot(report)
    cover = ["--course", "STAT #1", "--date", "1 May", "--paper", "Letter"]
    authors = ["--author", hostile, "=1+1", "--author", "Third"]
    hwlib(report, "submit", "dice-games", *authors, *cover, "--out", tmp_path)
    assert snapshot(report) == sources

    text = pdf_text(tmp_path / "dice-games.pdf")
    for expected in (hostile, "=1+1", "Third", "STAT #1", "1 May", "Problem 7: Loaded", "1(b)"):
        assert expected in text
    assert "Probable Inference" in text
    assert not any(word in text for word in ("EXTRAPROSE", "Sobol", "elsewhere", "Chapter"))
    assert PdfReader(tmp_path / "dice-games.pdf").pages[0].mediabox.width == 612

    with zipfile.ZipFile(tmp_path / "dice-games.zip") as bundle:
        bundle.extractall(tmp_path / "unpacked")
        names = {name for name in bundle.namelist() if not re.match("hwlib/|_extensions/", name)}
        assert "hwlib/rrandom.py" in bundle.namelist()
        assert re.search(r"^numpy==\d", bundle.read("requirements.txt").decode(), re.MULTILINE)
    assert names == {
        *(
            "dice-games.pdf",
            "README.txt",
            "requirements.txt",
            "submission.json",
            "mine.py",
            "own/rolls.txt",
        ),
        *("_quarto.yml", "index.qmd", "references.qmd", "references.bib"),
        *("problems/dice.qmd", "problems/_note.qmd", "problems/square.svg"),
    }
    hwlib(tmp_path / "unpacked", "submit", "dice-games", "--author", "A", "--extras", "--out", "b")
    rebuilt = pdf_text(tmp_path / "unpacked/b/dice-games.pdf")
    assert "the total is 600" in rebuilt and "EXTRAPROSE" in rebuilt


def test_a_file_that_the_zip_cannot_hold_is_refused(report, hwlib, edit, tmp_path):
    (tmp_path / "far.txt").write_text("1")
    edit(report / "problems/dice.qmd", "print(label)", "open('../far.txt').close()")
    error = hwlib(report, "submit", "dice-games", "--author", "A", fails=True)
    assert "far.txt" in error and "move it into the report's folder" in error


def test_a_blank_has_no_solution_and_can_be_handed_in(
    report, hwlib, edit, tmp_path, pdf_text, snapshot
):
    hwlib(report, "init", tmp_path / "mine", "--blank", "coins")
    files = snapshot(tmp_path / "mine")
    assert not any(re.search(rb"SECRET|heads\.mean", content) for content in files.values())
    edit(tmp_path / "mine/problems/coin.qmd", "# Your code.", "print(n * 77)")
    hwlib(tmp_path / "mine", "submit", "coins", "--author", "A")
    assert "77000" in pdf_text(tmp_path / "mine/coins.pdf")


@pytest.mark.parametrize("blank", [[], ["--blank", "coins"]])
def test_init_never_replaces_a_students_work(report, hwlib, edit, tmp_path, blank):
    hwlib(report, "init", tmp_path / "mine")
    assert (tmp_path / "mine/own/rolls.txt").exists() and (tmp_path / "mine/mine.py").exists()
    edit(tmp_path / "mine/problems/coin.qmd", "fair", "bent")
    assert "would be overwritten" in hwlib(report, "init", tmp_path / "mine", *blank, fails=True)
    assert "bent" in (tmp_path / "mine/problems/coin.qmd").read_text()


def test_tex_outside_dollars_is_shown_or_refused(report, hwlib, edit, pdf_text):
    note = report / "problems/_note.qmd"
    note.write_text("\\newcommand{\\n}{4321}\n\n\\begin{align}a &= \\n \\\\ b &= 2\\end{align}\n")
    hwlib(report, "submit", "dice-games", "--author", "A")
    assert "4321" in pdf_text(report / "dice-games.pdf")
    note.write_text("It is \\textbf{not} below \\frac{1}{2}.\n")
    error = hwlib(report, "submit", "dice-games", "--author", "A", fails=True)
    assert "_note.qmd, line 1: TeX outside" in error and "lost: \\frac{1}{2}" in error


def test_a_wide_data_frame_is_wrapped(report, hwlib, edit, pdf_text):
    wide = "display(pd.DataFrame([[1 / 7] * 14]).add_prefix('c'))"
    edit(report / "problems/dice.qmd", "print(label)", wide)
    hwlib(report, "submit", "dice-games", "--author", "A")
    text = pdf_text(report / "dice-games.pdf")
    assert text.index("0.142857") < text.index("c13") and text.count("0.142857") == 14


def test_a_blank_has_the_files_of_its_problems_and_not_of_its_solutions(
    report, hwlib, edit, tmp_path, snapshot
):
    (report / "problems/die.svg").write_text((report / "problems/square.svg").read_text())
    edit(report / "problems/dice.qmd", "Give the total.", "![A die.](die.svg)")
    edit(report / "problems/dice.qmd", "print(label)", "import unused; open('private.txt')")
    hwlib(report, "init", tmp_path / "mine", "--blank", "dice-games")
    names = {file.name for file in snapshot(tmp_path / "mine")}
    assert names >= {"mine.py", "rolls.txt", "die.svg"}
    assert not names & {"unused.py", "private.txt", "square.svg", "_note.qmd"}
    hwlib(tmp_path / "mine", "submit", "dice-games", "--author", "A")
