"""What counts as evidence of a decimal mark, a summary row, a gap or an encoding."""

import numpy as np
import pytest

from hwlib.data import load_dataset, read_distances, read_roster


def load(path, **options):
    return load_dataset(path, target="y", **options)


def rows(delimiter, *columns):
    """A table of the labels y and the columns x and z."""
    header = ["y", "x", "z"][: len(columns) + 1]
    labels = (["no", "yes"] * len(columns[0]))[: len(columns[0])]
    return "".join(
        delimiter.join(row) + "\n" for row in [header, *zip(labels, *columns, strict=True)]
    )


def class_list(name, others):
    english = ["Ann Lee", "Bob Smith", "Carol White", "Henry King", "Grace Hall"] * others
    names = [name, *english[:others]]
    return "id,name\r\n" + "".join(f"s{number},{name}\r\n" for number, name in enumerate(names))


HEIGHTS = ["1.725", "1.803", "1.651"]


@pytest.mark.parametrize(
    ("text", "features", "expected"),
    [
        (rows(",", HEIGHTS, ['"1,2"', "a", "b"]), "x", [1.725, 1.803, 1.651]),
        (rows(",", HEIGHTS, ['"1,2"', '"3,4"', '"1,3"']), "x", [1.725, 1.803, 1.651]),
        (rows(" ", HEIGHTS), "x", [1.725, 1.803, 1.651]),
        (rows("\t", HEIGHTS, ["65.5", "80", "59"]), "x,z", [1.725, 1.803, 1.651]),
        (rows(";", ["1.234", "950", "12.500"], ["2,5", "3", "4"]), "x,z", [1234, 950, 12500]),
        (rows(",", ['"1,234"', "950", "7"], HEIGHTS), "x,z", [1234, 950, 7]),
        (rows(";", ["1,234", "0,950", "12,500"], ["1.5", "2", "3"]), "x,z", [1.234, 0.95, 12.5]),
        (rows(";", ["1,234", "950", "1,200,000"]), "x", [1234, 950, 1_200_000]),
    ],
)
def test_the_columns_in_use_prove_the_decimal_mark(saved, text, features, expected):
    assert load(saved(text), features=features).X.x.tolist() == expected


@pytest.mark.parametrize(
    ("text", "features"),
    [
        (rows(";", ["1,234", "950", "12,500"]), "x"),
        (rows("\t", ["1.234", "950", "12.500"]), "x"),
        (rows(";", ["1,234", "950", "12,500"], ["1,2", "3,4", "1,3"]), "x"),
        (rows("\t", HEIGHTS, ["1,2", "3,4", "1,3"]), "x"),
        (rows(",", HEIGHTS, ['"1,2"', "3", '"1,3"']), "x,z"),
        (rows("\t", [*map(str, range(500, 700)), "1.000", "2.000"]), "x"),
    ],
    ids=range(6),
)
def test_an_unproved_decimal_mark_is_refused(saved, text, features):
    with pytest.raises(ValueError, match=r"column 'x': '1[.,]\d{3}' could be .*\.xlsx"):
        load(saved(text), features=features)


CASES = "y,x,z\nno,4,1\nyes,9,0\nno,2,2\nyes,8,1\nno,3,0\nyes,10,2\n"


@pytest.mark.parametrize(
    "ending",
    [
        "Total,36,6\nSource: survey\n",
        "Mean,6,1\nSD,3.41,0.89\n",
        "SD,3.41,0.89\n",
        "SD,3.11,0.82\n",
        "Overall,6,1\n",
        "Min,2,0\nMax,10,2\n",
        "Std. dev.,3,1\n",
        "Total (n = 6):,36,\n",
        "Yhteensä,36,6\n\nFrom the survey\n",
        ",36,6\n",
        "Subtotal,1,1\nno,5,1\nSubtotal,5,1\n",
        "Source: survey,2020,3\n",
    ],
)
def test_a_summary_is_neither_a_case_nor_an_observation(saved, ending):
    path = saved(CASES + ending)
    with pytest.raises(ValueError, match="row 8 looks like a row of totals"):
        load(path, missing="drop")
    with pytest.raises(ValueError, match="row 8 looks like a row of totals"):
        read_distances(path)


def test_a_summary_is_found_wherever_its_label_stands_and_however_numbers_are_written(saved):
    with pytest.raises(ValueError, match="row 5 looks like"):
        load(saved("x;y\n1.200,5;no\n950;yes\n2.000;no\n4.150,5;Sum\n"))
    with pytest.raises(ValueError, match="row 2 looks like"):
        load(saved(CASES.replace("\n", "\nTotal,36,6\n", 1)))


@pytest.mark.parametrize(
    "ending", ["Max,5,2\n", "Average,9,2\n", "Total,1,1\nTotal,3,2\n", "yes,36,6\n"]
)
def test_a_case_that_resembles_a_summary_is_read(saved, ending):
    assert len(load(saved(CASES + ending)).y) == 6 + ending.count("\n")


@pytest.mark.parametrize(
    "first",
    [
        "453.2 288.4 418.3",
        "453.2 288.4,418.3",
        "453.2;288.4;418.3",
        "[453.2 288.4 418.3]",
        "A 453.2 288.4 418.3",
        "453.2km 288.4km 418.3km",
        "453.2 km,288.4 km,418.3 km",
    ],
)
@pytest.mark.parametrize("header", ["", "d1,d2,d3\n"])
def test_a_mistyped_first_observation_does_not_vanish(saved, header, first):
    with pytest.raises(ValueError, match=f"row {1 + bool(header)}"):
        read_distances(saved(f"{header}{first}\n337.1,458.9,363.1\n412.5,390.2,377.7\n"))


@pytest.mark.parametrize("title", ["Run 3, 12 May 2024", "2024-05-12", "sat 1,sat 2,sat 3"])
def test_a_title_with_numbers_is_no_observation(saved, title):
    assert read_distances(saved(f"{title}\n5.5,6,7\n8,9,4\n")).shape == (2, 3)


@pytest.mark.parametrize("mark", ["NA", "?", "N/A", " NA "])
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_mark_for_missing_numbers_also_marks_missing_words(saved, mark, quote):
    x, sex = ["1.5", mark, "2", "7", "4", "3"], ["f", mark, "m", mark, "f", "m"]
    path = saved(rows(",", *([quote + cell + quote for cell in column] for column in (x, sex))))
    data = load(path, missing="drop")
    assert (list(data.X.z.cat.categories), data.dropped) == (["f", "m"], 2)
    with pytest.raises(ValueError, match="row 3, column 'z' has no value"):
        load(path, features="z")


@pytest.mark.parametrize(("gap", "label"), [("", "NA"), ("NA", '"NA"'), ("?", "NA")])
def test_na_is_a_label_where_gaps_are_marked_otherwise(saved, gap, label):
    path = saved(rows(",", ["1.5", gap, "2", "7"], [label, "EU", "EU", label]))
    assert load(path, missing="drop").X.z.tolist() == ["NA", "EU", "NA"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac_roman", "José García|Ana Muñoz|Björn Berg|Zoë Hart|Eva López"),
        ("gbk", "李明|王秀英"),
        ("cp1251", "Иван Ким|Ян Ли"),
        ("cp932", "山田 太郎"),
        ("cp949", "김민"),
        ("cp1253", "Νίκος Παππάς"),
    ],
)
@pytest.mark.parametrize("others", [0, 1, 30])
def test_one_name_in_another_encoding_is_refused_with_the_remedy(saved, encoding, names, others):
    for name in names.split("|"):
        with pytest.raises(ValueError, match=r"is not text in UTF-8.*Save it as CSV UTF-8"):
            read_roster(saved(class_list(name, others).encode(encoding)))


@pytest.mark.parametrize("others", [0, 1, 30])
@pytest.mark.parametrize("name", ["José García", "Zoë Müller", "Renée Dubois", "Björn Berg"])
def test_one_western_name_is_read_however_many_english_ones_surround_it(saved, name, others):
    assert read_roster(saved(class_list(name, others).encode("cp1252")))[0].name == name


WESTERN = (
    "José García|Ann O’Brien|Éloïse d’Arc|MacÉinrí|Ó hÉalaí|Miloš Žák|Søren Ærø|Sa’id|“Al” Lee|„ja“"
    "|Temp (°C)|dose µg|5 €|£bn|m³/h|area m²|1990–95|Mon–Fri|teacher’s|cœur|¿Qué?|¡Hola!|Nº"
)


@pytest.mark.parametrize("text", WESTERN.split("|"))
def test_one_western_word_in_the_windows_encoding_is_never_misread(saved, text):
    content = f"id,name\r\n1,Ann Lee\r\n2,{text}\r\n".encode("cp1252")
    try:
        assert read_roster(saved(content))[1].name == text
    except ValueError as error:
        assert "Save it as CSV UTF-8" in str(error) and text != "José García"


def test_an_accent_far_into_a_file_is_read(saved):
    content = "y,x\n" + "no,1.5\nyes,2\n" * 20_000 + "né,3\n"
    assert load(saved(content.encode("cp1252"))).classes == ("no", "né", "yes")


@pytest.mark.parametrize("delimiter", ";\t|")
def test_commas_in_titles_headings_and_numbers_do_not_hide_the_separator(saved, delimiter):
    text = "Course: Stats, Dr Lee\ny;Weight, kg\nno;69,1\nyes;93,9\nno;58,4\n"
    assert np.ravel(load(saved(text.replace(";", delimiter))).X).tolist() == [69.1, 93.9, 58.4]


def test_semicolons_in_every_answer_are_not_the_separator(saved):
    data = load(saved(rows(",", ["1", "2", "5", "3"], ["a;b", "a;c", "a;b", "a;c"])))
    assert data.X.z.tolist() == ["a;b", "a;c", "a;b", "a;c"]
