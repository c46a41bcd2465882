import re
import textwrap

import griffe
import pytest

import hwlib
from hwlib.report import ledger, listing
from hwlib.report.api import Reference
from hwlib.report.docstrings import description, members, signature
from hwlib.report.listings import anchor
from hwlib.report.markdown import rendering_page
from hwlib.solutions import xor_network

PLACE = {"chapter": "Steps", "path": "steps.qmd", "section": "(a) The step", "label": "sec-a"}


@pytest.fixture(scope="module")
def page():
    record = ledger.start()
    listing(xor_network.sigmoid, rendering_page, explains=[hwlib.Newton])
    reference = Reference(found | PLACE for found in record.listings)
    return "\n\n".join([reference.overview(), reference.entry("locate"), reference.the_rest()])


def anchor_of(definition):
    return anchor(f"{definition.__module__}.{definition.__name__}")


def entry(page, definition):
    return page.split(f"{{#{anchor_of(definition)} ")[1].split("\n## ")[0]


def parsed(source):
    with griffe.temporary_visited_module(textwrap.dedent(source)) as module:
        return module["f"]


def test_the_main_names_come_first_and_every_link_has_one_target(page):
    ids = re.findall(r"\{#([\w-]+)", page)
    main = {anchor_of(getattr(hwlib, name)) for name in hwlib.__all__ if name[0] != "_"}
    assert set(ids[: len(main)]) == main and len(ids) == len(set(ids))
    assert set(re.findall(r"\]\(#([\w-]+)\)", page)) <= set(ids)
    assert not re.search(r" at 0x|<factory>|solutions", page)


@pytest.mark.parametrize("listed", [hwlib.Newton, rendering_page])
def test_an_entry_links_to_the_section_that_derives_or_lists_it(page, listed):
    assert "Explained in [Steps: (a) The step](steps.qmd#sec-a)." in entry(page, listed)
    assert "steps.qmd" not in entry(page, hwlib.GradientDescent)


def test_an_entry_links_to_its_result_and_to_the_names_that_it_quotes(page):
    text = entry(page, hwlib.get_position)
    assert f"Returns [`Position`](#{anchor_of(hwlib.Position)})." in text
    assert f"[`locate`](#{anchor_of(hwlib.locate)})" in text


def test_signatures_read_as_a_caller_types_them(page):
    fit = parsed("def f(X: list, /, y=None, *, draw: type = print) -> None: ...")
    assert signature(fit, "fit") == "fit(X, /, y=None, *, draw=print)"
    assert "`hwlib.Newton(line_search=Backtracking(" in entry(page, hwlib.Newton)


def test_a_docstrings_formulas_are_not_taken_for_markup():
    score = parsed('''
    def f():
        """X @w costs $2*n*d$, as `a*b` does:
        - first
        - second

            x[i] * 2
        """
    ''')
    assert description(score) == (
        "X \\@w costs \\$2\\*n\\*d\\$, as `a*b` does:\n\n- first\n- second\n\n    x[i] * 2"
    )


def test_a_class_shows_its_documented_methods_and_properties():
    usages = [line.split("\n")[0] for line in members(Reference().package["Position"].final_target)]
    assert {"`ambiguous`", "`plot()`"} <= set(usages)
    assert not [usage for usage in usages if usage.startswith("`_")]
