import csv

from hwlib.publish.commands.variants import file_name


def key(out):
    with open(out / "instructor/key.csv", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def roster(folder, *students):
    with open(folder / "roster.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *students])
    return folder / "roster.csv"


def test_a_version_depends_only_on_the_id_and_the_seed(report, hwlib, tmp_path):
    def values(folder, students, seed):
        out, file = tmp_path / folder, roster(tmp_path, *students)
        hwlib(
            report,
            "variants",
            "coins",
            "--roster",
            file,
            "--key-only",
            "--seed",
            seed,
            "--out",
            out,
        )
        assert not (out / "students").exists()
        return {row["id"]: row["value"] for row in key(out)}

    early = values("a", [("007", "NA"), ("7", "NA")], seed=1)
    late = values("b", [("1", "Late"), ("7", "Renamed"), ("007", "NA")], seed=1)
    assert early.items() < late.items() and early["007"] != early["7"]
    assert values("c", [("007", "NA")], seed=2)["007"] != early["007"]
    another = ["dice-games", "--roster", tmp_path / "roster.csv", "--out", tmp_path / "a"]
    forgetful = ["coins", *another[1:], "--key-only"]
    assert "with --seed 1" in hwlib(report, "variants", *forgetful, fails=True)
    assert "holds the variants of coins" in hwlib(report, "variants", *another, fails=True)


def test_students_get_no_solution_and_a_second_run_resumes(
    report, hwlib, edit, tmp_path, hostile, pdf_text, snapshot
):
    out = tmp_path / "out"
    students = roster(tmp_path, ("007", hostile), ("../x", "=1+1"))
    command = ["variants", "dice-games", "--roster", students, "--out", out]
    hwlib(report, *command)
    assert [tuple(row.values()) for row in key(out)] == [
        ("007", hostile, "dice", "total", "600", "0.0"),
        ("../x", "'=1+1", "dice", "total", "600", "0.0"),
    ]
    assert sorted(file.name for file in (out / "students/007").iterdir()) == [
        "dice-games.pdf",
        "rolls.csv",
    ]
    handout = pdf_text(out / "students/007/dice-games.pdf")
    assert hostile in handout and "Give the total" in handout and "Values to report" in handout
    assert "SECRET" not in handout and "600" not in handout
    solution = out / "instructor/007-dice-games-solution.pdf"
    assert "SECRETPROSE: the total is 600" in pdf_text(solution)

    other = out / "students" / file_name("../x") / "dice-games.pdf"
    other.unlink()
    written = solution.stat().st_mtime_ns
    hwlib(report, *command)
    assert other.exists() and solution.stat().st_mtime_ns == written

    edit(report / "own/rolls.txt", "3", "4")
    hwlib(report, *command)
    assert key(out)[0]["value"] == "700" and "total is 700" in pdf_text(solution)


def test_no_two_ids_share_a_file_and_none_leaves_the_folder():
    names = [file_name(typed) for typed in ("a/b", "a_b", "a b", "..", "CON", "Ł", "ł", "x" * 300)]
    assert len(set(names)) == len(names)
    assert all(len(name) <= 60 and not set(name) & set("./\\ ") for name in names)
