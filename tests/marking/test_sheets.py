import openpyxl
import pytest


@pytest.fixture
def course(course):
    course.issue(written=4)
    course.hand_in({f"{id}.zip": course.work(id) for id in ("007", "12")})
    return course


def test_a_total_is_final_once_the_written_parts_are_marked(course):
    assert course.mark()["007"]["status"] == "awaiting written marks"
    sheet = course.read("written.csv")
    assert sheet.startswith("id,name,toss/why (out of 4),comment\n007,Ann Lee,,\n")
    assert "\n16,'=1+1" in sheet and "not final" in course.read("feedback/007.txt")
    course.write("written.csv", typed := sheet.replace("Ann Lee,,", "Ann Lee,0,Say why."))
    marks = course.mark()
    assert (marks["007"]["status"], marks["007"]["total"]) == ("marked", "6")
    assert marks["12"]["status"] == "awaiting written marks"
    assert "Say why." in course.read("feedback/007.txt")
    assert (course.out / "written.csv").read_bytes() == typed.encode()


def test_a_sheet_that_excel_saved_gains_rows_and_loses_nothing(course):
    typed = (
        "Week 3;;;;\nID;Name;toss/why (out of 4);comment;mine\n"
        '7;Ann Lee;2,5;"- très bien;\nreally";x\n88;Gone;1;;\n'
    )
    course.write("written.csv", typed.replace("\n", "\r\n"), "cp1252")
    for _ in range(2):
        assert course.mark()["007"]["total"] == "8.5"
        assert course.read("written.csv").startswith(typed + "12;Bo Ng;;;\n")
        assert "Ann Lee;;" not in course.read("written.csv")
    assert "row 4: this is no one student" in course.read("class.html")


def test_ids_that_excel_made_alike_are_told_apart_by_name(course):
    course.issue({"007": "Ann Lee", "7": "Al Roy", "123456789012": "Cy Poe"}, written=4)
    course.write("written.csv", "id,name,toss/why\n7,Ann Lee,1\n7,Al Roy,2\n1.23457E+11,Cy Poe,3\n")
    marks = course.mark()
    assert [marks[id]["toss/why"] for id in course.names] == ["1", "2", "3"]


def test_ids_that_were_saved_as_decimals_or_formulas_are_found(course):
    course.write("written.csv", 'id,name,toss/why\n7.0,Ann Lee,1\n"=""12""",Bo Ng,2\n')
    marks = course.mark()
    assert [marks[id]["toss/why"] for id in ("007", "12")] == ["1", "2"]
    assert course.read("written.csv").count("Ann Lee") == 1


def test_an_unreadable_submission_that_is_accepted_earns_what_was_typed(course):
    course.hand_in({"13.pdf": b"%PDF"})
    course.write("written.csv", "id,name,toss/why\n13,Łukasz Müller,3\n")
    course.write("overrides.csv", "id,question,mark\n13,total,accept\n13,toss/share,2\n")
    row, told = course.mark()["13"], course.read("feedback/13.txt")
    assert (row["status"], row["total"]) == ("marked", "5")
    assert "toss/slopes: 0 of 3" in told and "not yet" not in told


def test_a_sheet_saved_as_a_workbook_counts_too(course):
    course.mark()
    workbook = openpyxl.Workbook()
    for row in (["id", "name", "toss/why (out of 4)"], [7, "Ann Lee", 1.125]):
        workbook.active.append(row)
    workbook.save(course.out / "written.xlsx")
    assert course.mark()["007"]["total"] == "7.125"


def test_overrides(course):
    course.write(
        "overrides.csv",
        "id;question;mark;comment\n7;toss/share;0,5;Half.\nall;toss/share;1;\n"
        "all;toss/why;Drop;Unclear.\n13;total;0;\n",
    )
    marks = course.mark()
    assert [(marks[id]["total"], marks[id]["out_of"]) for id in ("007", "12", "13", "14")] == [
        ("4.5", "6"),
        ("5", "6"),
        ("0", "6"),
        ("", "6"),
    ]
    assert [marks[id]["status"] for id in ("007", "13")] == ["marked", "marked; total set"]
    assert "Half." in course.read("feedback/007.txt")
    assert "Half." not in course.read("feedback/12.txt")


@pytest.mark.parametrize(
    ("sheet", "rows", "message"),
    [
        ("written", "007,Ann Lee,5,", "row 2, column 'toss/why': 5 is not from 0 to 4"),
        ("written", "007,Ann Lee,good,", "'good' is not a number"),
        ("written", "007,Ann Lee,2,5,", "row 2 has more cells"),
        ("written", '007,Ann Lee,2,"Good\n12,Bo Ng,3,', "stray quotation mark"),
        ("written", "007,Ann Lee,1,\n7,Ann Lee,2,", "another row"),
        ("overrides", "99,total,1,", "'99' is not the id of one student"),
        ("overrides", ",toss/why,1,", "nor 'all'"),
        ("overrides", "007,toss/shar,1,", "choose from 'total', 'toss/share'"),
        ("overrides", "007,total,11,", "not from 0 to 10"),
    ],
)
def test_a_slip_in_a_sheet_is_named_and_nothing_is_written(course, sheet, rows, message):
    header = "id,name,toss/why,comment" if sheet == "written" else "id,question,mark,comment"
    course.write(f"{sheet}.csv", f"{header}\n{rows}\n")
    with pytest.raises(ValueError, match=message):
        course.mark()
    assert [file.name for file in course.out.iterdir()] == [f"{sheet}.csv"]
