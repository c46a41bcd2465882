"""Files as people save them, read as data, as rosters and as distances."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hwlib.data import Student, load_dataset, read_distances, read_roster, reader, roster, sheets

HOSTILE = ["O'Brien & #1 <b> $x$ @y {{< env HOME >}}", "=1+1", "../x", "Łukasz Müller", "NA"]
ROSTER = [["id", "name"], ["007", "Zoë Müller"], ["7", "NA"], ["8", "NA"], ["9", "Lee, Ann"]]
DISTANCES = [["d1", "d2", "d3"], [1458.9474, 337.125, 363.0], [337.0894, 458.9355, 363.0993]]
DATA = [["y", "x", "city"], ["no", 1234.5, "Zürich"], ["yes", -0.25, "Bern"], ["no", 3.0, "Bern"]]


def as_csv(rows, delimiter=",", write="{}".format, **options):
    text = io.StringIO()
    cells = [[write(cell) if isinstance(cell, float) else cell for cell in row] for row in rows]
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(cells)
    return text.getvalue()


def as_workbook(*pages):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    book.save(content)
    return content.getvalue()


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


FORMS = {
    "plain": as_csv,
    "decimal commas": lambda rows: as_csv(rows, ";", lambda v: str(v).replace(".", ",")),
    "thousands points": lambda rows: as_csv(rows, ";", german),
    "thousands commas": lambda rows: as_csv(rows, ",", "{:,}".format),
    "semicolons": lambda rows: as_csv(rows, ";"),
    "tabs": lambda rows: as_csv(rows, "\t"),
    "bars": lambda rows: as_csv(rows, "|"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "BOM and CRLF": lambda rows: as_csv(rows, lineterminator="\r\n").encode("utf-8-sig"),
    "CR": lambda rows: as_csv(rows, lineterminator="\r"),
    "Windows": lambda rows: as_csv(rows, ";").encode("cp1252"),
    "UTF-16": lambda rows: as_csv(rows, "\t").encode("utf-16"),
    "sep line": lambda rows: "sep=;\n" + as_csv(rows, ";"),
    "code fence": lambda rows: f"```csv\n{as_csv(rows)}```\n",
    "titles": lambda rows: as_csv([["Autumn term"], ["Made by:", "me"], [], *rows]),
    "empty rows": lambda rows: as_csv([*rows[:2], [], ["  "], *rows[2:], ["", ""]]),
    "header case": lambda rows: as_csv([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "column order": lambda rows: as_csv([row[::-1] for row in rows]),
    "row labels": lambda rows: as_csv([[i or "", *row] for i, row in enumerate(rows)]),
    "trailing separator": lambda rows: as_csv([[*row, ""] for row in rows]),
    "workbook": as_workbook,
    "later sheet": lambda rows: as_workbook([["Notes"]], [[], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_clean_result(saved, form):
    assert read_roster(saved(form(ROSTER))) == [Student(*row) for row in ROSTER[1:]]
    assert read_distances(saved(form(DISTANCES))).tolist() == DISTANCES[1:]
    data = load_dataset(saved(form(DATA)), target="y", features="x,city")
    assert [[y, *x] for y, x in zip(data.y, data.X.to_numpy(), strict=True)] == DATA[1:]


@pytest.mark.parametrize(
    "text",
    [
        "453.25,288.5,418\n",
        "453,25;288,5;418",
        "  453.25   288.5 418 \n",
        "453,25 288,5 418\n",
        "# d1 d2 d3\n4.5325e+02 2.885e+02 4.18e+02\n",
        '"V1" "V2" "V3"\n"1" 453.25 288.5 418\n',
        "Observation,time,A,B,C\n1,12:00,453.25,288.5,418\n",
        "obs,d2,d1,d3\n-,km,km,km\n1,288.5,453.25,418\n",
        ",0,1,2\n0,453.25,288.5,418\n",
        "id,d1,d2,d3,remark\n1,453.25,288.5,418,fine\n",
    ],
)
def test_one_observation(saved, text):
    assert read_distances(saved(text)).tolist() == [[453.25, 288.5, 418]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("d1,d2,d3\n", "no rows"),
        ("d1,d2,d3\n5,6,7\n\n5,,7\n", "row 4, column 'd2' has no value"),
        ("d1,d2,d3\n5,6,7\n\n5,6,7\n5,6,8\n5,6,9\nNA,NA,NA\n", "row 7, column 'd1' has no"),
        ("NA,NA,NA\n5,6,7\n", "row 1, column 1 has no value"),
        ("about 5,6,7\n5,6,7\n", "row 1, column 1: 'about 5'"),
        ("d1,d2,d3\n5,inf,7\n", "infinite"),
        ("d1;d2;d3\n1.234;5;7\n", "could be 1.234 or 1234"),
        ('d1,d2,d3\n"1,234",5,7\n', "could be 1234 or 1.234"),
        ("d1,d2,d3\n5,6,7\n5,6,7,8\n5,6,7\n", "row 3 has more cells"),
        ("d1,d2,d3\n" + "5,6,7\n" * 200 + "5,6,7,8\n", "row 202 has more cells"),
        ("0,1,2\n5,6,7\n", "column numbers"),
        ("d1,d2,d3\n5,6,7\n1,2,4\n6,8,11\n", "totals"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as CSV"),
        (as_workbook(DISTANCES)[:500], "not a readable workbook"),
        (as_workbook(DISTANCES, DISTANCES), "each of the sheets"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "binary",
)
def test_doubtful_distances_are_refused(saved, content, cause):
    with pytest.raises(ValueError, match=cause):
        read_distances(saved(content))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\na1,Ann\nA1 ,Bo\n", "'A1' in rows 2 and 3"),
        ("id,name\n1,Ann\n,Bo\n", "row 3, column 'id' is empty"),
        ("id,name\n1,Ann\n2,Lee, Bo\n3,Cy\n", "row 3 has more cells"),
        ('id,name\n1,"Ann\n2,Bo\n', "quotation mark"),
        ('id,name\n1,"Ann\n2,"Bo\n3,Cy\n', "quotation mark"),
        ("id,name\n1,Ann\nid,name\n2,Bo\n", "repeats the header"),
        ("number,name\n1,Ann\n", "no column 'id'.*'number', 'name'"),
        ("id,name,Name\n1,Ann,Lee\n", "two columns 'name'"),
        ("id,name\n2.02E+11,Ann\n", "rounded the id"),
        ("id,name\n1,Lee, Ann\n2,Ng, Bo\n", "row 2 has more cells"),
        ("Student ID,Email\n1,a@b.org\n", "no column 'name'"),
        ('"id","name"\n"1","Ann"\n"2",NA\n', "row 3, column 'name' is empty"),
        ("id;name\n1;Пётр Иванов\n".encode("cp1251"), "CSV UTF-8"),
        ("id,name\n1,Müller\n".encode("mac_roman"), "CSV UTF-8"),
        ("id,name\n1,Ann\n2,Bo\nTotal,2\n", "totals"),
    ],
)
def test_doubtful_rosters_are_refused(saved, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "Student ID,Student Name\n007,Ann Lee\n",
        "Autumn term\n\nfull_name,student_no\nAnn Lee,007\n",
        "First name,Last name,ID number,Email address\nAnn,Lee,007,a@b.org\n",
        "Last Name\tFirst Name\tUsername\tStudent ID\nLee\tAnn\talee\t007\n",
        "Last Name,First Name,Username,Student ID\nLee,Ann,007,\n",
        "Student,ID,SIS User ID,Quiz\n,,,Manual Posting\n  Points Possible,,,10\nAnn Lee,007,1,9\n",
        "id,Name,Surname\n007,Ann,Lee\n",
        "id,Name,First name\n007,Lee,Ann\n",
        "id,Name,First name\n007,Ann Lee,Ann\n",
        'id,name\n="007",Ann Lee\n',
        '"id"\t"name"\n"1"\t"007"\t"Ann Lee"\n',
    ],
)
def test_rosters_as_platforms_export_them(saved, text):
    assert read_roster(saved(text)) == [Student("007", "Ann Lee")]


def test_western_names_in_the_windows_encoding_are_not_taken_for_garble(saved):
    names = ["Þórður Ævarsson", "João Conceição", "Päivi Määttä", "Françoise L’Haÿ", "Íñigo"]
    content = as_csv([["id", "name"], *enumerate(names)]).encode("cp1252")
    assert [student.name for student in read_roster(saved(content))] == names


def test_in_rs_files_a_bare_na_is_a_gap_and_a_quoted_one_a_label(saved):
    text = '"y" "x" "g"\n"1" "no" 1.5 "a"\n"2" "yes" 2 {}\n"3" "yes" 4 "b"\n'
    assert list(load_dataset(saved(text.format('"NA"')), target="y").X.g) == ["a", "NA", "b"]
    with pytest.raises(ValueError, match="row 3, column 'g' has no value"):
        load_dataset(saved(text.format("NA")), target="y")


def test_formatted_cells_and_headings_that_differ_in_case(saved):
    text = 'y,T,t\nno,"$1,200.50",5%\nyes,-$3.00,7.5%\n'
    assert load_dataset(saved(text), target="y").X.to_dict("list") == {
        "T": [1200.5, -3],
        "t": [0.05, 0.075],
    }


def test_an_id_formatted_with_zeros_keeps_them(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "name"])
    book.active.append([7, "Ann"])
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx") == [Student("007", "Ann")]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    names=st.lists(st.sampled_from([*HOSTILE, "a;b", "a, b", '"Al" B', "'t Hooft"]), min_size=1),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_names_are_kept_as_typed(tmp_path_factory, names, delimiter, encoding):
    rows = [[f"{i:03}", name] for i, name in enumerate(names)]
    path = tmp_path_factory.getbasetemp() / "names.csv"
    path.write_bytes(as_csv([["id", "name"], *rows], delimiter).encode(encoding))
    assert read_roster(path) == [Student(*row) for row in rows]


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (sheets, "MAX_FILE_BYTES", "MB"),
        (sheets, "MAX_WORKBOOK_BYTES", "unzipped"),
        (reader, "MAX_COLUMNS", "limits"),
        (reader, "MAX_CELLS", "limits"),
        (roster, "MAX_STUDENTS", "limit"),
        (roster, "MAX_CHARACTERS", "characters"),
    ],
)
def test_limits(saved, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(ValueError, match=cause):
        read_roster(saved(as_workbook(ROSTER)))
