"""The filled files, imported by stand-ins that follow the platforms' own importers.

Canvas: lib/gradebook_importer.rb. Moodle, under mod/assign/feedback/: offline/importgradeslib.php,
offline/locallib.php and file/importziplib.php.
"""

import csv
import io
import re
import zipfile

import pytest

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Week 3: Tosses (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,15.00,(read only)
"Lee, Annie",101,007,al,A,-1.50,,85.00
"Ng, Bo",102,12,bn,A,EX,3.00,
"Müller, Łukasz",103,13,lm,A,,EX,
"Ross, Di",104,14,dr,A,9.00,2.00,
"Fox, Ed",105,15,ef,A,,,
+Zed,106,99,z,A,,,
"Student, Test",107,,0a1b,A,,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (grade)","Feedback comments"
"Participant 51","Ann Lee",007,"Submitted for grading - 2 hours late",,100.00,Yes,-,"- one
- two"
"Participant 52","Bo Ng",12,"Submitted for grading",,100.00,Yes,-,
"Participant 53","Di Ross",14,"No submission",,100.00,Yes,-,
"""


def cells(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def canvas_imports(content):
    """The grades by assignment number and user number."""
    header, *rows = csv.reader(io.StringIO(content.decode()))
    first = 2 if header[:2] == ["LastName", "FirstName"] else 1
    assert (first == 2 or "Student" in header[0]) and "ID" in header[first]
    assert header[first + 1 : first + 4] == ["SIS User ID", "SIS Login ID", "Section"]
    assert {len(row) for row in rows} == {len(header)}
    students = [
        row
        for row in rows
        if "Points Possible" not in row[0]
        and not all(re.fullmatch(r"(Muted|Manual Posting.*)?", cell) for cell in row)
    ]
    return {
        int(item[1]): {int(row[first]): row[j] for row in students}
        for j, heading in enumerate(header)
        if (item := re.search(r"\((\d+)\)$", heading))
    }


def moodle_imports(content, maximum):
    """The grades that change, by participant."""
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {"Identifier", "Grade", "Last modified (grade)"} <= rows[0].keys()
    return {
        int(row["Identifier"][len("Participant ") :]): float(row["Grade"])
        for row in rows
        if row["Grade"] and 0 <= float(row["Grade"]) <= maximum
    }


def moodle_hands_back(archive):
    """Each participant's feedback file."""
    files = {}
    with zipfile.ZipFile(archive) as bundle:
        for name in bundle.namelist():
            _, participant, subtype, plugin = name.split("/")[0].split("_", 4)[:4]
            assert (subtype, plugin) == ("assignsubmission", "file")
            files[int(participant)] = bundle.read(name).decode("utf-8-sig")
    return files


def fill(course, text, **options):
    (course.folder / "grades.csv").write_text(text, encoding="utf-8")
    marks = course.mark(course.folder / "grades.csv", **options)
    return marks, (course.out / "gradebook-to-import.csv").read_bytes()


def as_in_germany(text):
    table = io.StringIO()
    rows = [[re.sub(r"(\d)\.(\d)", r"\1,\2", cell) for cell in row] for row in cells(text)]
    csv.writer(table, delimiter=";").writerows(rows)
    return "\ufeff" + table.getvalue()


def with_two_name_columns(text):
    text = re.sub(r'"(\w+), (\w+)"', r"\1,\2", text).replace("Student,ID", "LastName,FirstName,ID")
    return "\ufeff" + re.sub(r"(?m)^(|    Points Possible|\+Zed),", r"\1,,", text)


@pytest.mark.parametrize("saved", [str, as_in_germany, with_two_name_columns])
def test_canvas_gets_the_final_totals_scaled(course, saved):
    course.download(
        {
            "leeannie_101_1_tosses.zip": course.work("007"),
            "ngbo_102_2_tosses.zip": course.work("12", {"side": "tails"}),
            "müllerłukasz_103_3_tosses.zip": course.work("13"),
            "foxed_105_4_tosses.zip": course.work("007"),
        }
    )
    _, content = fill(course, saved(CANVAS))
    grades = canvas_imports(content)[8]
    assert grades.pop(104) in ("2.00", "2,00")
    assert grades == {101: "15.00", 102: "12.50", 103: "EX", 105: "", 106: "", 107: ""}
    assert "12.50 replaces it" in course.read("class.html")
    if saved is str:
        before, after = cells(CANVAS.replace("+Zed", "'+Zed")), cells(content.decode())
        assert [row[:6] + row[7:] for row in after] == [row[:6] + row[7:] for row in before]


def test_the_canvas_column_is_never_guessed(course):
    course.hand_in({"a.zip": course.work("007")})
    renamed = CANVAS.replace("Week 3: Tosses", "Homework")
    with pytest.raises(ValueError, match=r"--item .* 'Quiz \(7\)', 'Homework \(8\)'"):
        fill(course, renamed)
    assert canvas_imports(fill(course, renamed, item="homework")[1])[8][101] == "15.00"


def test_a_total_that_awaits_written_marks_stays_out(course):
    course.issue(written=4)
    course.hand_in({"a.zip": course.work("007"), "b.zip": course.work("12")})
    course.write("written.csv", "id,name,toss/why\n12,Bo Ng,1\n")
    course.write("overrides.csv", "id,question,mark\n14,total,0\n")
    assert moodle_imports(fill(course, MOODLE)[1], 100) == {52: 70, 53: 0}


def test_moodle_gets_grades_and_feedback_files(course):
    course.download(
        {
            "Ann Lee_51_assignsubmission_file/tosses.zip": course.work("007"),
            "Participant_52_assignsubmission_file/tosses.zip": course.work("12", {"share": 9}),
        }
    )
    marks, content = fill(course, MOODLE)
    assert moodle_imports(content, 100) == {51: 100, 52: 66.67}
    assert marks["007"]["status"] == "marked; late"
    assert [r[:4] + r[5:] for r in cells(content.decode())] == [
        r[:4] + r[5:] for r in cells(MOODLE)
    ]
    assert moodle_hands_back(course.out / "moodle-feedback.zip") == {
        51: course.read("feedback/007.txt"),
        52: course.read("feedback/12.txt"),
    }


def test_moodles_download_alone_gives_feedback_files(course):
    course.download({"Bo Ng_52_assignsubmission_file_tosses.zip": course.work("12")})
    course.mark()
    assert moodle_hands_back(course.out / "moodle-feedback.zip").keys() == {52}


def test_a_moodle_groups_number_is_not_taken_for_a_participants(course, book):
    work = course.work("007", student=None, authors=["Lee, Ann", "Bo Ng"])
    course.download({"Team A_53_assignsubmission_file/tosses.zip": work})
    course.write("written.csv", "id,name,toss/why\nAnn Lee,Ann Lee,1\n")
    _, content = fill(course, MOODLE, book=book)
    assert moodle_imports(content, 100) == {51: 100, 52: 100}
    assert moodle_hands_back(course.out / "moodle-feedback.zip").keys() == {51, 52}


def test_one_who_hands_in_anothers_report_is_held_without_versions_too(course, book):
    work = course.work("007", student=None)
    course.download(
        {f"{who}_assignsubmission_file/a.zip": work for who in ("Ann Lee_51", "Bo Ng_52")}
    )
    course.write("overrides.csv", "id,question,mark\nall,toss/why,drop\n")
    marks, content = fill(course, MOODLE, book=book)
    assert moodle_imports(content, 100) == {51: 100}
    assert marks["12"]["status"].startswith("held: its sender is not among its authors")


def test_another_table_is_refused(course):
    course.hand_in({"a.zip": course.work("007")})
    with pytest.raises(ValueError, match="neither a Canvas gradebook"):
        fill(course, "id,name\n007,Ann Lee\n")
