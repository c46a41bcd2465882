"""The built site in a real browser: served under a sub-path, and straight from the file system."""

import functools
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hwlib.publish.quarto.patches import patch_site
from hwlib.publish.source.book import Book

BOOK = Book(Path(__file__).resolve().parents[2])
PAGES = [page.path.replace(".qmd", ".html") for page in BOOK.pages]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
WEBP = re.compile("^data:image/webp")

UNFOLD = """() => {
    for (const solution of document.querySelectorAll(".callout-collapse")) {
        solution.classList.add("show");
    }
    for (const fold of document.querySelectorAll("details.fold")) fold.open = true;
    dispatchEvent(new Event("shown.bs.collapse"));
}"""


def values(page, selector, expression):
    return page.eval_on_selector_all(selector, f"found => found.map(it => {expression})")


def assert_reads_well(page):
    page.evaluate(UNFOLD)
    assert values(page, ".katex-error, .katex [style*='#cc0000']", "it.textContent") == []
    # A guide quotes cells and inline expressions, as code.
    quoted = page.locator("main code").all_inner_texts() if "/guides/" in page.url else []
    assert page.inner_text("main").count("{python}") == "".join(quoted).count("{python}")
    assert values(page, ".cell-output-stderr", "it.textContent") == []
    assert values(page, ".math:not(:has(.katex))", "it.textContent") == []
    assert all(values(page, "main img", "it.naturalWidth > 0 && it.alt !== ''"))
    assert all(values(page, "main .cell-output img", "!!it.closest('figure:has(> figcaption)')"))
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert_axe_is_content(page)


def assert_axe_is_content(page):
    # Without `preload`, axe would fetch the style sheets, which a file:// page may not do.
    findings = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
    serious = [
        (finding["id"], [node["html"][:120] for node in finding["nodes"][:3]])
        for finding in findings.response["violations"]
        if finding["impact"] in ("serious", "critical")
    ]
    assert serious == []


def assert_slides(cell, can_touch):
    handle, picture = cell.get_by_role("slider"), cell.locator("img")
    reading = cell.locator(".slider-value")
    handle.press("Home")
    handle.press("ArrowRight")
    expect(handle).to_have_value("1")
    second = picture.get_attribute("src"), reading.text_content()
    box = handle.bounding_box()
    point_at = handle.tap if can_touch else handle.click
    point_at(position={"x": box["width"] - 4, "y": box["height"] / 2})
    expect(handle).to_have_value(handle.get_attribute("max"))
    assert picture.get_attribute("src") != second[0]
    assert handle.get_attribute("aria-valuetext") == reading.text_content() != second[1]
    assert picture.evaluate("it => it.decode().then(() => it.naturalWidth)") > 0


def assert_links_lead_somewhere(page, root, site):
    links = set(values(page, "a[href]", "it.href"))
    assert f"{root}hwlib.pdf" in links
    origin = urlsplit(root)
    for link in links:
        url = urlsplit(link)
        if (url.scheme, url.netloc) != (origin.scheme, origin.netloc):
            continue
        assert link.startswith(root)
        file = site / unquote(url.path.removeprefix(origin.path))
        if file.is_dir() and url.scheme == "http":
            file /= "index.html"
        assert file.is_file(), link
        assert not url.fragment or f' id="{unquote(url.fragment)}"' in markup(file), link


@functools.cache
def markup(file):
    return file.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize(
    ("way", "device", "theme"),
    [("served", DESKTOP, "light"), ("file", PHONE, "dark")],
    ids=["served-desktop-light", "file-phone-dark"],
)
def test_page(visit, roots, site, path, way, device, theme):
    page = visit(path, way, color_scheme=theme, **device)
    assert page.locator(f"body.quarto-{theme}").count() == 1
    assert_reads_well(page)
    assert_links_lead_somewhere(page, roots[way], site)
    edges = values(page, ".equation-number", "it.getBoundingClientRect().right")
    assert len(edges) == markup(site / path).count("\\tag{")
    assert all(0 < edge <= page.viewport_size["width"] for edge in edges)
    sliders = page.locator(".cell:has(.slider)").all()
    assert len(sliders) == markup(site / path).count('<label class="slider">')
    for cell in sliders:
        assert_slides(cell, can_touch=device is PHONE)


@pytest.mark.parametrize("path", PAGES)
def test_a_page_weighs_under_two_megabytes(site, path):
    pictures = (site / f"{path.removesuffix('.html')}_files").rglob("*.*")
    assert sum(file.stat().st_size for file in [site / path, *pictures]) < 2_000_000


def test_at_least_five_figures_have_a_slider(site):
    assert sum(markup(site / path).count('<label class="slider">') for path in PAGES) >= 5


@pytest.mark.parametrize(
    ("way", "device", "query", "target"),
    [
        ("served", DESKTOP, "get_position", "reference.html"),
        ("file", PHONE, "exclusive or", "problems/xor-network.html"),
    ],
)
def test_search_leads_to_the_page(visit, roots, way, device, query, target):
    page = visit("problems/condition-number.html", way, **device)
    if device is PHONE:
        page.locator(".quarto-search-button").tap()
    page.locator(".aa-Input").fill(query)
    page.locator(f".search-result-link[href*='{target}']").first.click()
    page.wait_for_url(f"{roots[way]}{target}*")
    expect(page.locator("main")).to_contain_text(query)


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("separation", "forest-types.html#sec-forest-4"),
        ("Armijo", "descent-methods.html#sec-descent-6a"),
        ("Bancroft", "satellite-navigation.html#sec-gnss-bancroft"),
    ],
)
def test_search_leads_first_to_the_section_that_teaches_a_term(visit, roots, query, section):
    page = visit("index.html", "served", **DESKTOP)
    page.locator(".aa-Input").fill(query)
    page.locator(".search-result-link").first.click()
    page.wait_for_url(f"{roots['served']}problems/{section}")
    # Visible, and so unfolded if it was folded.
    expect(page.locator(f"#{section.split('#')[1]} p").first).to_be_visible()


@pytest.mark.parametrize(("device", "theme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_open_search_results_are_accessible(visit, device, theme):
    page = visit("index.html", "file", color_scheme=theme, **device)
    if device is PHONE:
        page.locator(".quarto-search-button").tap()
    page.locator(".aa-Input").fill("Newton")
    expect(page.locator(".search-result-more").first).to_be_visible()
    assert_axe_is_content(page)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_first_screen_offers_three_ways_in(visit, device):
    ways = visit("index.html", "file", **device).locator(".ways a")
    assert ways.all_inner_texts() == ["Read", "Hand in", "Teach"]
    for way in ways.all():
        expect(way).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("chapter", [chapter.name for chapter in BOOK.chapters])
def test_a_chapter_has_a_picture_on_its_first_screen(visit, chapter):
    page = visit(f"problems/{chapter}.html", "file", **DESKTOP)
    expect(page.locator("main img").first).to_be_in_viewport(ratio=1)


def test_a_notebook_is_saved_from_the_file_system(visit, site):
    page = visit("problems/xor-network.html", "file", **DESKTOP)
    with page.expect_download() as started:
        page.get_by_role("link", name="Notebook", exact=True).click()
    assert started.value.suggested_filename == "xor-network.ipynb"
    assert started.value.path().read_bytes() == (site / "notebooks/xor-network.ipynb").read_bytes()


def test_a_figure_is_enlarged_on_a_phone(visit):
    page = visit("problems/xor-network.html", "file", **PHONE)
    figure, enlarged = page.locator("main img").first, page.locator("dialog img")
    figure.tap()
    assert enlarged.bounding_box()["width"] > 1.9 * figure.bounding_box()["width"]
    assert_axe_is_content(page)
    page.get_by_role("button", name="Close").tap()
    expect(enlarged).to_have_count(0)


def test_a_finger_that_scrolls_from_a_slider_leaves_it_alone(visit):
    page = visit("problems/condition-number.html", "file", **PHONE)
    slider, reading = page.get_by_role("slider").first, page.locator(".slider-value").first
    screen = page.context.new_cdp_session(page)

    def swipe(right, down):
        """From near the right end of the track."""
        slider.evaluate("it => it.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = slider.bounding_box()
        x, y = box["x"] + box["width"] - 8, box["y"] + box["height"] / 2
        for step in range(11):
            finger = {"x": x + right * step / 10, "y": y + down * step / 10}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return box["y"]

    slider.press("Home")
    slider.press("ArrowRight")
    second = reading.text_content()
    swipe(right=-320, down=0)
    expect(slider).to_have_value("0")
    expect(reading).not_to_have_text(second)
    first = reading.text_content()
    before = swipe(right=0, down=-100)
    page.wait_for_function(
        f"document.querySelector('.slider input').getBoundingClientRect().y < {before}"
    )
    assert (slider.input_value(), reading.text_content()) == ("0", first)


def test_a_preview_shows_its_formula_or_table_whole(visit):
    page = visit("problems/forest-types.html", "file", **DESKTOP)
    page.evaluate(UNFOLD)
    links = page.locator("a.quarto-xref:is([href^='#eq-'], [href^='#tbl-'])").all()
    assert {link.get_attribute("href")[:3] for link in links} == {"#eq", "#tb"}
    for link in links:
        link.focus()
        preview = link.locator("..").locator(".tippy-box")
        expect(preview).to_be_visible()
        boxes = values(
            page,
            ".tippy-box :is(.math.display, .table-scroller)",
            "it.scrollWidth - it.clientWidth",
        )
        assert boxes and not any(boxes)
        tallest = "Math.max(...[...it.children].map(side => side.offsetHeight))"
        second_lines = values(page, ".tippy-box .clause", f"it.offsetHeight - {tallest} > 15")
        assert not any(second_lines)
        link.blur()
        expect(preview).to_have_count(0)


def test_a_solution_unfolds_and_the_theme_changes_by_keyboard(visit):
    page = visit("problems/xor-network.html", "file", color_scheme="light", **DESKTOP)
    solution = page.locator(".callout:has(.callout-collapse)").first
    body = solution.locator(".callout-body")
    page.locator("details.fold:has(.exercise) > summary").press("Enter")
    expect(solution).to_be_visible()
    expect(body).to_be_hidden()
    solution.get_by_role("button", name="Solution").press("Enter")
    expect(body).to_be_visible()

    figure = page.locator(".cell-output-display img").first
    expect(figure).to_have_css("filter", "none")
    page.get_by_title("Toggle dark mode").press("Enter")
    expect(figure).not_to_have_css("filter", "none")


def test_a_rerun_reads_as_well_from_its_one_file(visit, roots, tmp_path, monkeypatch):
    command = [sys.executable, "-m", "hwlib", "rerun", "xor-network", "--out", tmp_path]
    subprocess.run(command, cwd=BOOK.root, check=True)
    monkeypatch.setitem(roots, "alone", (tmp_path / "xor-network.html").as_uri())
    page = visit("", "alone", color_scheme="light", **PHONE)
    assert_reads_well(page)
    page.get_by_role("slider").first.press("Home")
    expect(page.locator(".cell:has(.slider) img").first).to_have_attribute("src", WEBP)


def test_patching_again_changes_nothing(site, tmp_path):
    again = shutil.copytree(site, tmp_path / "site")
    patch_site(again)
    files = [file.relative_to(site) for file in site.rglob("*") if file.is_file()]
    assert [f for f in files if (site / f).read_bytes() != (again / f).read_bytes()] == []
