import re
from pathlib import Path

import pytest

import hwlib
from hwlib.optim import GradientDescent, Newton, newton_direction
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import read_chapter
from hwlib.quadratic import Valley
from hwlib.report.api import import_path, reference
from hwlib.report.docstrings import description, members, signature
from hwlib.report.listings import anchor
from hwlib.studies import xor

CHAPTER = """\
# Steps {#sec-steps}

```{python}
import hwlib
from hwlib.optim import Newton as Method
from hwlib.quadratic import Valley
from hwlib.studies import xor
```

## (a) The step {#sec-steps-a .part}

```{python}
listing(Method.iterate, Valley.eigenvalues, xor.train)
```

## An area {#sec-steps-area}

```{python}
hwlib.find_area(100)
for function in [xor.xor_data]:
    listing(function)
study = xor
listing(study.uniform_start)
```
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    (root / "steps.qmd").write_text(CHAPTER)
    return reference([read_chapter(root, "steps.qmd")])


def ids(page):
    return re.findall(r"\{#([\w-]+)", page)


def entry(page, definition):
    return re.split(r"\n## |\n:::", page.split(f"{{#{anchor(definition)} ")[1])[0]


def test_the_main_names_come_first_even_with_no_chapters():
    main = {anchor(getattr(hwlib, name)) for name in hwlib.__all__ if name[0] != "_"}
    found = ids(reference([]))
    assert set(found[1 : 1 + len(main)]) == main
    assert anchor(newton_direction) in found
    assert anchor(xor.train) not in found


@pytest.mark.parametrize("listed", [Newton, Valley, xor.train])
def test_an_entry_links_to_the_section_that_lists_it(page, listed):
    assert "Explained in [Steps: (a) The step](steps.qmd#sec-steps-a)." in entry(page, listed)


def test_an_entry_links_to_the_chapters_that_use_it_and_to_no_others(page):
    assert "Used in [Steps](steps.qmd#sec-steps-area)." in entry(page, hwlib.find_area)
    assert "steps.qmd" not in entry(page, GradientDescent)


def test_an_entry_links_to_its_result_and_to_the_names_that_it_quotes(page):
    text = entry(page, hwlib.get_position)
    assert f"Returns [`Position`](#{anchor(hwlib.Position)})." in text
    assert f"[`locate`](#{anchor(hwlib.locate)})" in text


def test_a_listing_by_way_of_a_variable_has_its_entry(page):
    assert {anchor(xor.xor_data), anchor(xor.uniform_start)} <= set(ids(page))


def test_the_books_reference_is_whole_and_reproducible():
    page = reference(Book(Path(__file__).resolve().parents[2]).chapters)
    assert len(ids(page)) == len(set(ids(page)))
    assert set(re.findall(r"\]\(#([\w-]+)\)", page)) <= set(ids(page))
    assert not re.search(r" at 0x|<factory>", page)


def test_signatures_read_as_a_caller_types_them():
    def fit(X: list, /, y=None, *, draw=print, lock=object()) -> None: ...  # noqa: B008

    assert signature(fit, "fit") == "fit(X, /, y=None, *, draw=print, lock=object(…))"
    assert signature(Newton, "Newton").startswith("Newton(line_search=Backtracking(")
    assert import_path(Newton) == "hwlib.Newton"
    assert import_path(newton_direction) == "hwlib.optim.newton_direction"


def test_a_docstrings_formulas_are_not_taken_for_markup():
    def score():
        """X @w costs $2*n*d$, as `a*b` does:
        - first
        - second

            x[i] * 2
        """

    assert description(score) == (
        "X \\@w costs \\$2\\*n\\*d\\$, as `a*b` does:\n\n- first\n- second\n\n    x[i] * 2"
    )


def test_a_class_shows_its_documented_methods_and_properties():
    usages = [line.split("\n")[0] for line in members(hwlib.Position)]
    assert {"`ambiguous`", "`plot()`"} <= set(usages)
    assert not [usage for usage in usages if usage.startswith("`_")]
