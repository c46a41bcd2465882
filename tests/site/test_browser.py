"""The built site in a real browser: served under a sub-path, and straight from the file system."""

import functools
import re
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from hwlib.publish.quarto.patches import patch_site
from hwlib.publish.source.book import Book

BOOK = Book(Path(__file__).resolve().parents[2])
PAGES = [page.path.replace(".qmd", ".html") for page in BOOK.pages]
SUB_PATH = "/courses/statistics/"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
WEBP = re.compile("^data:image/webp")

UNFOLD = """() => {
    for (const solution of document.querySelectorAll(".callout-collapse")) {
        solution.classList.add("show");
    }
    dispatchEvent(new Event("shown.bs.collapse"));
}"""


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-site"
        return super().translate_path(f"/{inside}")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def roots(site):
    handler = functools.partial(UnderSubPath, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {
            "served": f"http://127.0.0.1:{server.server_port}{SUB_PATH}",
            "file": f"{site.as_uri()}/",
        }
        server.shutdown()


@pytest.fixture
def visit(browser, roots):
    """Open a page. The test fails afterwards if the page had an error, or left the site."""
    faults, contexts = [], []

    def open_page(path, way, **device):
        def keep_inside(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        contexts.append(browser.new_context(reduced_motion="reduce", **device))
        page = contexts[-1].new_page()
        page.route(lambda url: not url.startswith(roots[way]), keep_inside)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(roots[way] + path)
        page.evaluate("document.fonts.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def values(page, selector, expression):
    return page.eval_on_selector_all(selector, f"found => found.map(it => {expression})")


def assert_reads_well(page):
    page.evaluate(UNFOLD)
    assert values(page, ".katex-error, .katex [style*='#cc0000']", "it.textContent") == []
    assert "{python}" not in page.inner_text("main")
    assert values(page, ".cell-output-stderr", "it.textContent") == []
    assert values(page, ".math:not(:has(.katex))", "it.textContent") == []
    assert all(values(page, "main img", "it.naturalWidth > 0 && it.alt !== ''"))
    assert all(values(page, "main .cell-output img", "!!it.closest('figure:has(> figcaption)')"))
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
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


def test_a_solution_unfolds_and_the_theme_changes_by_keyboard(visit):
    page = visit("problems/xor-network.html", "file", color_scheme="light", **DESKTOP)
    solution = page.locator(".callout:has(.callout-collapse)").first
    body = solution.locator(".callout-body")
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
