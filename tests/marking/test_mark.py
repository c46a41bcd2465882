import json
import re
import shutil
import zipfile

import numpy as np
import pytest

from hwlib.marking import submissions
from hwlib.marking.versions import KEY, RECORDS
from hwlib.publish.commands.mark import mark


def outcome(marks):
    return {id: (row["status"], row["total"]) for id, row in marks.items()}


def section(course, heading):
    found = re.search(rf"<summary>{heading}.*?</details>", course.read("class.html"), re.DOTALL)
    return found[0] if found else ""


def test_a_class_of_six_from_canvas(course):
    course.download(
        {
            "leeann_101_9001_tosses.zip": course.work("007", solvers={"toss": ["hwlib.locate"]}),
            "leeann_101_9002_tosses.pdf": b"%PDF",
            "ngbo_102_9003_tosses.zip": course.work("12", course.right["007"]),
            "müllerłukasz_103_9004_tosses.zip": course.work(
                "13", {"share": 100 * course.right["13"]["share"]}, parameters={"toss": {"seed": 9}}
            ),
            "rossdi_LATE_104_9005_tosses-1.zip": course.work("14"),
            "foxed_105_9006_tosses.zip": course.work("15")[:-30],
        }
    )
    marks = course.mark()
    assert outcome(marks) == {
        "007": ("marked", "6"),
        "12": ("marked", "1"),
        "13": ("marked", "4"),
        "14": ("marked; late", "6"),
        "15": ("unreadable: the zip is cut short or damaged", ""),
        "16": ("missing", ""),
    }
    assert course.read("marks.csv").startswith(
        "id,name,status,total,out_of,toss/share,toss/slopes,toss/side\n"
        "007,Ann Lee,marked,6,6,2,3,1\n"
    )
    assert marks["16"]["name"] == "'=1+1 <b>Flo</b>"
    assert "a known mistake. A sum." in course.read("feedback/13.txt")
    assert not re.search(r"Ann|007|0\.4\d|1\.5", course.read("feedback/12.txt"))
    page = course.read("class.html")
    assert "Bo Ng (12) gave values that are right for Ann Lee (007)" in page
    assert "A sum." in page and "<b>" not in page and "http" not in page
    assert "toss/seed" in section(course, "Changed") and "hwlib.locate" in section(course, "Calls")

    course.mark(show_key=True)
    assert "The right value is [2.5, -2.25]." in course.read("feedback/12.txt")


@pytest.mark.parametrize(
    "name",
    [
        "Bo Ng_55_assignsubmission_file/tosses.zip",
        "Bo Ng_55_assignsubmission_file_/tosses.zip",
        "Bo Ng_55_assignsubmission_file_tosses.zip",
        "ngbo_102_9003_tosses.zip",
        "ngbo_102_9003_Ann Lee_007.zip",
        "12/tosses.zip",
        "Ng, Bo.zip",
    ],
)
def test_a_classmates_report_earns_neither_of_them_its_marks(course, name):
    course.download({name: course.work("007")})
    marks = outcome(course.mark())
    assert marks["007"] == ("missing", "")
    assert marks["12"] == ("held: the report is the one issued to id '007'", "1")
    course.write("overrides.csv", "id,question,mark\n12,total,accept\n")
    assert outcome(course.mark())["12"] == ("marked", "1")


def test_names_that_disagree_without_a_platform(course):
    course.hand_in(
        {
            "a.zip": course.work("007", authors=["Ng, Bo"]),
            "b.zip": course.work("13", authors=["Luke"]),
            "c.zip": course.work("14", authors=["Di Ross", "Ed Fox"]),
            "d.zip": course.work("16", student="99", authors=["Zed"]),
        }
    )
    marks = outcome(course.mark())
    assert marks["007"] == marks["15"] == marks["16"] == ("missing", "")
    assert marks["12"][0].startswith("held") and marks["d.zip"][0].startswith("unknown")
    assert marks["13"] == marks["14"] == ("marked", "6")
    assert all(name in section(course, "Names") for name in ("Luke", "Ed Fox"))
    co_author = "Ed Fox (15) is named as an author of c.zip, which counts only for Di Ross (14)."
    assert co_author in section(course, "Missing")


def test_a_sender_who_is_not_in_the_class_holds_the_mark(course):
    course.download({"zed_999_1_tosses.zip": course.work("007")})
    assert course.mark()["007"]["status"].startswith("held: it was sent by 'zed'")
    course.download({"007/zed_999_1_tosses.zip": course.work("007")})
    assert course.mark()["007"]["status"] == "marked"


def test_of_duplicates_the_latest_that_can_be_read_counts(course):
    worse = {"side": "tails"}
    later = {"submission.json": course.record("12", worse)}
    course.hand_in(
        {
            "leeann_101_900_tosses-1.zip": course.work("007"),
            "leeann_101_1000_tosses.zip": course.work("007", worse),
            "leeann_101_1001_tosses-2.zip": b"PK",
            "a.zip": course.zipped(later, time=(2026, 2, 1, 0, 0, 0)),
            "b.zip": course.work("12"),
            "tosses.zip": course.work("13"),
            "tosses (1).zip": course.work("13", worse),
        }
    )
    marks = outcome(course.mark())
    assert marks["007"] == marks["12"] == marks["13"] == ("marked; duplicate", "5")
    assert "a.zip counts, and not b.zip" in section(course, "More than one")


def test_a_group_shares_its_marks_against_the_reports_own_numbers(course, book):
    def by(*authors, **fields):
        return course.work("007", **{"student": None, "authors": authors} | fields)

    course.hand_in(
        {
            "five.zip": by(*"ABCDE"),
            "six.zip": by(*"FGHIJK"),
            "own.zip": by("L", student="77", parameters={"toss": {"seed": 5}}),
            "weili_1_11_tosses.zip": by("Li Wei"),
            "weili_2_12_tosses.zip": by("Li Wei", answers={"toss": {}}),
        }
    )
    course.write("written.csv", "id,name,toss/why\nC,C,0.5\n")
    marks = outcome(course.mark(book=book))
    assert {marks[name] for name in "ABCDE"} == {("marked", "9.5")}
    assert marks["F"][0] == "held: it names more than 5 authors"
    assert "--variants" in marks["77"][0]
    assert (marks["Li Wei (Canvas 1)"][1], marks["Li Wei (Canvas 2)"][1]) == ("9", "0")


def test_a_students_report_is_never_run_for_the_key(course, book):
    course.hand_in({"a.zip": course.work("007")})
    (book.root / "submission.json").write_text("{}")
    with pytest.raises(ValueError, match="a student's report"):
        course.mark(book=book)


def test_one_bad_submission_stops_nothing(course, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_UNPACKED_BYTES", 10**6)
    monkeypatch.setattr(submissions, "MAX_RECORD_BYTES", 500_000)
    zipped, good = course.zipped, course.work("007")

    def holding(text, **options):
        return zipped({"submission.json": text}, **options)

    bad = {
        "alone.pdf": (b"%PDF", "a PDF alone"),
        "notes.docx": (b"", "not a zip"),
        "empty.zip": (b"", "cut short"),
        "old.zip": (zipped({"_quarto.yml": "", "tosses.pdf": "", "hwlib/a.py": ""}), "hwlib 0.1"),
        "deep.zip": (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": good})})}), "4 deep"),
        "large.zip": (zipped({"a.zip": bytes(2 * 10**6)}), "unpacks to more"),
        "long.zip": (holding(" " * 600_000), "is over"),
        "nested.zip": (holding("[" * 11 + "]" * 11), "10 deep"),
        "endless.zip": (holding("[" * 200_000), "damaged"),
        "list.zip": (holding("[]"), "damaged"),
        "answers.zip": (course.work("12", answers={"toss": 3}), "damaged"),
        "later.zip": (course.work("12", format=2), "a later hwlib"),
        "bzip.zip": (holding("{}", method=zipfile.ZIP_BZIP2), "other than Deflate"),
        "other.zip": (
            course.work("12", student=None, authors=[], assignment="dice", answers={"dice": {}}),
            "another assignment, 'dice'",
        ),
    }
    odd = {"share": float("nan"), "slopes": "steep", "side": [[1], 2]}
    course.download(
        {name: content for name, (content, _) in bad.items()}
        | {
            "wrapped.zip": zipped({"__MACOSX/._a.zip": "", "x/a.zip": good, "x/a.pdf": ""}),
            "folder.zip": zipped({"r/_quarto.yml": "", "r/a.py": "", "r/a.zip": course.work("12")}),
            "../../outside.zip": course.work("13", odd, authors=["\ud800"]),
            "unpacked/submission.json": course.record("14"),
            "unpacked/tosses.pdf": "",
        }
    )
    marks = course.mark()
    assert [marks[id]["total"] for id in ("007", "12", "13", "14")] == ["6", "6", "0", "6"]
    assert len(marks) == 6 + len(bad)
    for name, (_, reason) in bad.items():
        (status,) = [row["status"] for file, row in marks.items() if file.startswith(name)]
        assert status.startswith("unreadable") and reason in status
    assert "is not finite" in course.read("feedback/13.txt")
    assert "should be a list of 2 numbers" in course.read("feedback/13.txt")
    assert not list(course.folder.parent.rglob("outside.zip"))


def test_a_submission_unpacked_among_the_others_hides_none(course):
    course.hand_in({"submission.json": course.record("007").encode(), "tosses.pdf": b""})
    course.hand_in({"a.zip": course.work("12"), "b/submission.json": course.record("13").encode()})
    assert [row["total"] for row in course.mark().values()] == ["6", "6", "6", "", "", ""]


def test_a_cut_download_is_refused(course):
    course.download({"a.zip": course.work("007")})
    course.inbox.write_bytes(course.inbox.read_bytes()[:-40])
    with pytest.raises(ValueError, match="download it again"):
        course.mark()


def test_key_csv_has_the_last_word_however_excel_saved_it(course, capsys):
    course.hand_in({"a.zip": course.work("007", {"share": 0.5, "side": "true"})})
    (course.folder / KEY).write_bytes(
        b"id;name;chapter;answer;value;tolerance\r\n7;Ann Lee;toss;share;0,412;1,00E-01\r\n"
        b"7;Ann Lee;toss;slopes;[1.5, 9];0,01\r\n7;Ann Lee;toss;side;TRUE;0\r\n"
    )
    marks = course.mark()
    assert len(marks) == 6
    assert [marks["007"][f"toss/{name}"] for name in ("share", "slopes", "side")] == ["2", "0", "1"]
    assert "counts as it stands: rows 2, 3, 4" in capsys.readouterr().err
    key = course.folder / KEY
    key.write_bytes(key.read_bytes().replace(b"0,412", b"412.371.134"))
    with pytest.raises(ValueError, match=r"row 2, column 'value': .* thousands"):
        course.mark()


def test_a_key_alone_takes_its_points_from_todays_chapter(course, book):
    shutil.rmtree(course.folder / RECORDS)
    course.hand_in({"a.zip": course.work("007"), "12.zip": course.zipped({"_quarto.yml": ""})})
    mark(book, course.inbox, course.folder, None, "", False, course.out)
    rows = course.read("marks.csv").splitlines()
    assert rows[1] == "007,Ann Lee,awaiting written marks,10,11,4,5,1,"
    assert "no submission.json, so hwlib 0.1 made it" in rows[2]


def test_a_stored_folder_of_format_1_keeps_the_students_that_its_key_lost(course, book, request):
    stored = request.config.rootpath / "tests/publish/stored/variants-format-1.json"
    folder = course.folder / "stored"
    for name, content in json.loads(stored.read_text(encoding="utf-8")).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    (row,) = json.loads((folder / "instructor/.progress/007.json").read_text())["result"]
    answers = {"coin": {"share": row[4]}}
    course.hand_in({"a.zip": course.work("007", answers=answers, authors=[row[1]])})
    mark(book, course.inbox, folder, None, "", False, course.out)
    assert "\n007,'=1+1,marked,1,1,1\n" in course.read("marks.csv")


def test_in_a_large_class_only_the_copy_is_listed(course):
    course.issue({f"s{n}": f"Name{n} Family" for n in range(150)})
    rng = np.random.default_rng(0)
    # The shares are 0.01 apart, so with this tolerance any share in range is somebody's.
    key = course.folder / KEY
    key.write_text(key.read_text(encoding="utf-8").replace(",0.001\n", ",0.02\n"), encoding="utf-8")
    files = {f"{id}.zip": course.work(id, {"share": rng.uniform(0.5, 1.9)}) for id in course.names}
    course.download(files | {"s5.zip": course.work("s5", course.right["s99"])})
    course.mark()
    listed = re.findall("<li>(.*?)</li>", section(course, "Values that match"))
    assert len(listed) == 1 and "(s5)" in listed[0] and "(s99)" in listed[0]


def test_the_instructors_files_are_never_replaced(course, book):
    course.hand_in({"a.zip": course.work("007")})
    course.out = course.inbox / "marks"
    assert course.mark() == course.mark()  # its own files are not submissions
    course.write("marks.csv", course.read("marks.csv") + "a note")
    with pytest.raises(ValueError, match="would be overwritten"):
        course.mark()
    course.write("marks.csv", "id,name,status,total,out_of,dice/total\n")
    with pytest.raises(ValueError, match="another assignment"):
        course.mark()
