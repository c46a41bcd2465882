import csv
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from hwlib.marking.versions import file_name

SOLUTION = "instructor/007-dice-games-solution.pdf"


def key(out):
    with open(out / "instructor/key.csv", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def values(out):
    return {row["id"]: row["value"] for row in key(out)}


@pytest.fixture
def variants(report, hwlib, tmp_path):
    def run(assignment, students, *options, out="out", header=("id", "name"), fails=False):
        with open(tmp_path / "roster.csv", "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *students])
        paths = ["--roster", tmp_path / "roster.csv", "--out", tmp_path / out]
        return hwlib(report, "variants", assignment, *paths, *options, fails=fails)

    return run


def test_a_version_depends_only_on_the_id_and_the_seed(variants, tmp_path):
    def drawn(out, students, seed):
        variants("coins", students, "--key-only", "--seed", seed, out=out)
        assert not (tmp_path / out / "students").exists()
        return values(tmp_path / out)

    early = drawn("a", [("007", "NA"), ("7", "NA")], seed=1)
    late = drawn("b", [("1", "Late"), ("7", "Renamed"), ("007", "NA")], seed=1)
    assert early.items() < late.items() and early["007"] != early["7"]
    assert drawn("c", [("007", "NA")], seed=2)["007"] != early["007"]
    assert "with --seed 1" in variants("coins", [("1", "A")], "--key-only", out="a", fails=True)
    assert "the variants of coins" in variants("dice-games", [("1", "A")], out="a", fails=True)


def test_students_get_no_solution_and_their_versions_stay(
    report, variants, edit, tmp_path, hostile, pdf_text, snapshot
):
    out, students = tmp_path / "out", [("007", hostile), ("../x", "=1+1")]
    variants("dice-games", students)
    assert [tuple(row.values()) for row in key(out)] == [
        ("007", hostile, "dice", "total", "600", "0.0"),
        ("../x", "'=1+1", "dice", "total", "600", "0.0"),
    ]
    own = out / "students/007"
    names = ["dice-games-report.zip", "dice-games.pdf", "report", "rolls.csv"]
    assert sorted(file.name for file in own.iterdir()) == names
    handout = pdf_text(own / "dice-games.pdf")
    assert hostile in handout and "Give the total" in handout and "Values to report" in handout
    assert "SECRET" not in handout and "600" not in handout
    assert "SECRETPROSE: the total is 600" in pdf_text(out / SOLUTION)
    files = snapshot(own / "report")
    given = [text for name, text in files.items() if name.parts[0] != "_extensions"]
    assert not any(re.search(rb"SECRET|\b600\b", text) for text in given)
    with zipfile.ZipFile(own / "dice-games-report.zip") as bundle:
        assert {Path(*Path(n).parts[1:]): bundle.read(n) for n in bundle.namelist()} == files

    other = out / "students" / file_name("../x") / "dice-games.pdf"
    other.unlink()
    written = (out / SOLUTION).stat().st_mtime_ns
    variants("dice-games", students)
    assert other.exists() and (out / SOLUTION).stat().st_mtime_ns == written

    edit(report / "own/rolls.txt", "3", "4")
    before = snapshot(out)
    assert "--remake" in variants("dice-games", students)
    assert snapshot(out) == before
    other.unlink()
    assert "would not match the key" in variants("dice-games", students, fails=True)

    variants("dice-games", students[:1], "--remake")
    assert values(out) == {"007": "700", "../x": "600"}
    assert "total is 700" in pdf_text(out / SOLUTION)
    assert (
        next(out.glob(f"instructor/replaced-*/{SOLUTION}")).read_bytes() == before[Path(SOLUTION)]
    )


def test_a_roster_of_the_late_student_adds_to_the_key(variants, tmp_path):
    variants("coins", [("b", "B"), ("a", "A")], "--key-only")
    before = key(tmp_path / "out")
    variants("coins", [("c", "Late"), ("A", "Retyped")], "--key-only")
    assert key(tmp_path / "out")[:2] == before and list(values(tmp_path / "out")) == ["b", "a", "c"]
    (tmp_path / "out/instructor/key.csv").unlink()
    variants("coins", [("c", "Late")], "--key-only")
    assert all(row in key(tmp_path / "out") for row in before)


def test_a_key_edited_in_a_spreadsheet_keeps_its_edits_when_a_student_is_added(variants, tmp_path):
    variants("coins", [("007", "A")], "--key-only")
    file = tmp_path / "out/instructor/key.csv"
    edited = "id;name;chapter;answer;value;tolerance;note\r\n7;A;coin;share;0,25;0,5;mine\r\n"
    file.write_bytes(edited.encode())
    variants("coins", [("8", "Late")], "--key-only")
    assert list(key(tmp_path / "out")[0].values()) == ["007", "A", "coin", "share", "0.25", "0.5"]
    assert list(values(tmp_path / "out")) == ["007", "8"]
    assert next(file.parent.glob("replaced-*/instructor/key.csv")).read_bytes() == edited.encode()


def test_of_two_runs_at_once_with_different_seeds_one_is_refused(report, tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n1,A\n")
    command = [sys.executable, "-m", "hwlib", "variants", "coins", "--key-only"]
    command += ["--roster", tmp_path / "class.csv", "--out", tmp_path / "out", "--seed"]
    runs = [subprocess.Popen([*command, seed], cwd=report, stderr=subprocess.PIPE) for seed in "12"]
    errors = b"".join(run.communicate()[1] for run in runs)
    assert sorted(run.returncode for run in runs) == [0, 1] and b"holds the variants" in errors


def test_a_folder_of_format_1_keeps_its_versions_and_regains_lost_rows(variants, tmp_path):
    """Commit 786116d made this folder for two students, and then for a late one alone."""
    stored = Path(__file__).with_name("stored") / "variants-format-1.json"
    files, out = json.loads(stored.read_text(encoding="utf-8")), tmp_path / "out"
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_text(content, encoding="utf-8", newline="\n")
    issued = [
        json.loads(text)["result"][0]
        for name, text in files.items()
        if "progress/" in name and name.endswith(".json")
    ]
    assert list(values(out)) == ["9"] and len(issued) == 3

    header = ("OrgDefinedId", "Name")
    variants("coins", [("#0900001", "Łukasz"), ("#10", "New")], "--seed", 5, header=header)
    assert values(out).keys() == {"9", "007", "#0900001", "10"}
    assert all(values(out)[row[0]] == str(row[4]) for row in issued)
    assert all((out / name).read_text() == "%PDF" for name in files if name.endswith(".pdf"))
    # The same id and seed draw the same parameters, so the version can be given its report.
    assert (out / "students" / file_name("#0900001") / "report/problems/coin.qmd").exists()


def test_a_moodle_worksheet_gives_the_zip_that_moodle_imports(variants, tmp_path):
    header = ("Identifier", "Full name", "Email address", "Status")
    variants("coins", [("Participant 42", "A_b/../c", "a@example.org", "")], header=header)
    with zipfile.ZipFile(tmp_path / "out/instructor/moodle-files.zip") as bundle:
        paths = [name.split("/") for name in bundle.namelist()]
    # As mod/assign/feedback/file/importziplib.php reads a folder's name.
    assert [(folder.split("_")[1:], file) for folder, file in paths] == [
        (["42", "assignsubmission", "file"], "coins.pdf"),
        (["42", "assignsubmission", "file"], "coins-report.zip"),
    ]


def test_no_two_ids_share_a_file_and_none_leaves_the_folder():
    names = [file_name(typed) for typed in ("a/b", "a_b", "a b", "..", "CON", "Ł", "ł", "x" * 300)]
    assert len(set(names)) == len(names)
    assert all(len(name) <= 60 and not set(name) & set("./\\ ") for name in names)
