"""Rosters as the platforms export them.

Canvas's columns follow its lib/gradebook_exporter.rb, and those of Moodle's grading worksheet its
mod/assign/gradingtable.php.
"""

import pytest

from hwlib.data import Student, read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (101),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",4711,007,alee,Stats,9.00,90.00
"Student, Test",4799,,5f1c0a9e,Stats,,
"""
CANVAS_TWO_NAMES = """\
LastName,FirstName,ID,SIS Login ID,Section,Homework 1 (101)
    Points Possible,,,,,10.00
Lee,Ann,4711,alee,Stats,9.00
Student,Test,4799,5f1c0a9e,Stats,
"""
MOODLE_WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 123","Ann Lee",ann@example.org,"No submission",,100.00,-
"""


@pytest.mark.parametrize(("text", "row"), [(CANVAS, 5), (CANVAS_TWO_NAMES, 4)])
def test_canvas(saved, text, row):
    roster = read_roster(saved(text))
    assert [(student.id, student.canvas_id) for student in roster] == [("4711", "4711")]
    assert roster.notes == [f"table.csv, row {row}: Canvas's test student was left out."]


def test_a_canvas_course_with_only_the_test_student_is_refused(saved):
    with pytest.raises(ValueError, match="lists no students"):
        read_roster(saved(CANVAS.replace('"Lee, Ann",4711,007,alee,Stats,9.00,90.00\n', "")))


def test_moodles_worksheet(saved):
    [student] = roster = read_roster(saved(MOODLE_WORKSHEET))
    assert student == Student("ann@example.org", "Ann Lee")
    assert (student.email, student.moodle_participant) == ("ann@example.org", "123")
    assert "email address is the id" in roster.notes[0]


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("First Name,Last Name,SID,Email\nAnn,Lee,007,a@b.org\n", "007"),
        ("First name,Last name,ID number,Email address\nAnn,Lee,,a@b.org\n", "a@b.org"),
        ("First name,Last name,Email address,Groups\nAnn,Lee,a@b.org,\n", "a@b.org"),
        ("Identifier,Full name\nParticipant 123,Ann Lee\n", "Participant 123"),
        ("Name,SID,Email,Username\nAnn Lee,007,a@b.org,alee\n", "alee"),
        ("id,name,Email,E-mail\n#7,Ann Lee,a@b.org,c@d.org\n", "#7"),
    ],
)
def test_the_id(saved, text, id):
    assert read_roster(saved(text)) == [Student(id, "Ann Lee")]


def test_a_student_without_a_number_does_not_change_the_ids_of_the_rest(saved):
    roster = read_roster(saved("Full name,ID number,Email address\nAnn,7,a@b.org\nBo,,b@b.org\n"))
    assert [student.id for student in roster] == ["7", "b@b.org"]
    assert roster.notes == ["table.csv: the email address is the id of 1 of 2 students."]


def test_a_list_of_addresses_alone(saved):
    assert read_roster(saved("Email address\na@b.org\n")) == [Student("a@b.org", "a@b.org")]


def test_brightspace(saved):
    text = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    [student] = read_roster(saved(text + "#0900001,#alee,Lee,Ann,#\n"))
    assert (student.id, student.typed_id, student.name) == ("0900001", "#0900001", "Ann Lee")


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Last name,First name,Username\nLee,Ann,alee\nSum,Bo,sum\n", Student("sum", "Bo Sum")),
        ("name,id\nLee,1\nSum,2\n", Student("2", "Sum")),
        ("id,name,q1,q2\n1,Ann,2,3\n2,Bo,4,1\n3,Cy,6,4\n", Student("3", "Cy")),
        ("id,name,mark\n1,Ann,NA\n2,Bo,5\n3,Cy,6\n4,NA,7\n", Student("4", "NA")),
        ("id,name\n1,Ann\n2,Test Student\n", Student("2", "Test Student")),
    ],
)
def test_a_student_who_resembles_something_else_is_read(saved, text, last):
    roster = read_roster(saved(text))
    assert (roster[-1], roster.notes) == (last, [])


@pytest.mark.parametrize("text", ["name,id\nAnn,1\nTotal,2\n", "id,name\n1,Ann\nCount:,1\n"])
def test_a_total_is_no_student(saved, text):
    with pytest.raises(ValueError, match=r"row 3.* totals"):
        read_roster(saved(text))
