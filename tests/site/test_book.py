"""What the rendered book says, read from its pages and its PDF."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from hwlib.publish.package import WHEEL
from hwlib.publish.source.book import Book
from hwlib.publish.source.cuts import blank
from hwlib.publish.source.modules import own_modules

ROOT = Path(__file__).resolve().parents[2]

# Each chapter's parts, as its assignment labels or names them.
PARTS = {
    "monte-carlo-area": ["(a)", "(b)"],
    "satellite-navigation": ["(a)", "(b)", "(c)"],
    "cauchit-titanic": ["(a)", "(b)", "(c)"],
    "xor-network": ["(a)", "(b)", "(c)", "(d)", "(e)", "(f)", "(g)"],
    "logistic-newton": ["1(a)", "1(b)", "1(c)", "1(d)", "2"],
    "forest-types": ["3", "4"],
    "descent-methods": ["5", "6(a)", "7"],
    "condition-number": ["The Hessian"],
    "softmax-family": ["1", "2", "3", "4"],
    "spiral-network": [
        *("The data", "The network", "Derivatives", "Backpropagation"),
        *("Full-batch", "Stochastic", "Decision regions"),
    ],
}
ON_FOREST_DATA = ["logistic-newton", "forest-types", "descent-methods"]
STRAY = re.compile(
    r"np\.(float|int)\d+\(|object at 0x|<Figure|<Axes|Warning:|\?@|\{python\}|\{#|:::|\bnan\b"
    r"|\\(frac|times|lVert|theta|begin)|/(home|root|tmp|work)/"
)


def main_of(site, name, folder="problems"):
    html = (site / folder / f"{name}.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser").main


def words_of(tag):
    return " ".join(tag.get_text().split())


def word_count(page):
    """Code, formulas and folded sections count too; the links above the title do not."""
    for links in page.select("nav"):
        links.decompose()
    return len(page.get_text(" ").split())


def solution_of(chapter):
    return (ROOT / f"hwlib/solutions/{chapter.replace('-', '_')}.py").read_text(encoding="utf-8")


def test_the_book_has_these_chapters():
    assert [chapter.name for chapter in Book(ROOT).chapters] == list(PARTS)


@pytest.mark.parametrize("chapter", PARTS)
def test_every_part_has_its_section(site, chapter, pdf_text):
    sections = main_of(site, chapter).select("section.part")
    headings = [words_of(section.h2) for section in sections]
    assert len(headings) == len(PARTS[chapter])
    for section, heading, label in zip(sections, headings, PARTS[chapter], strict=True):
        assert f"{heading} ".startswith(f"{label} ") and section.select(".problem")
        assert len(section.select(".answer")) == 1, heading
        assert heading in pdf_text(site / "hwlib.pdf")


@pytest.mark.parametrize("chapter", PARTS)
def test_a_chapter_is_whole_and_clean(site, chapter):
    page = main_of(site, chapter)
    assert page.select(".in-short") and page.select(".source-listing")
    checked = page.select("section.level2")[-1]
    assert checked["id"].endswith("-checked") and "extra" in checked["class"]
    assert len(checked.select("li")) >= 3
    assert "✓" not in page.get_text() and not page.select(".claim")
    assert len(page.select(".exercise")) in (2, 3)
    assert len(page.select(".callout-tip .collapse")) == len(page.select(".exercise"))
    # A page hides warnings, but its notebook keeps them.
    assert '"stderr"' not in (site / f"notebooks/{chapter}.ipynb").read_text(encoding="utf-8")
    for image in page.select("img"):
        assert len(image["alt"]) > 20 and image.find_parent("figure", class_="quarto-float")
    own_files = [site / "problems" / image["src"] for image in page.select("img")]
    assert sum(f.stat().st_size for f in [site / f"problems/{chapter}.html", *own_files]) < 2e6
    for source in page.select(".math, pre.sourceCode"):
        source.decompose()
    assert not STRAY.search(page.get_text())


def test_the_book_is_short(site):
    assert word_count(main_of(site, "index", ".")) < 700
    assert sum(word_count(main_of(site, chapter)) for chapter in PARTS) <= 32_700


@pytest.mark.parametrize("chapter", PARTS)
def test_the_printed_solution_runs_beside_the_pages_downloads(site, chapter, tmp_path):
    page = main_of(site, chapter)
    printed = page.select_one("section[id$='-solution'] .source-listing pre").get_text()
    assert printed.strip() == solution_of(chapter).strip()
    (tmp_path / "pasted.py").write_text(printed, encoding="utf-8")
    for link in page.select("a[download][href*='/downloads/']"):
        shutil.copy(site / "problems" / link["href"], tmp_path)
    run = subprocess.run(
        [sys.executable, "pasted.py"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0 and re.search(r"\d", run.stdout), run.stderr
    assert not re.search(r"\bnan\b|RuntimeWarning", run.stdout + run.stderr)


@pytest.mark.parametrize("chapter", PARTS)
def test_a_solution_is_short_and_needs_little(chapter):
    source = solution_of(chapter)
    tree, lines = ast.parse(source), source.splitlines()
    docstrings = {
        number
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        for number in range(node.lineno, node.end_lineno + 1)
    }
    code = [line for number, line in enumerate(lines, 1) if number not in docstrings]
    assert sum(line.strip()[:1] not in ("", "#") for line in code) <= 70
    assert max(map(len, lines)) <= 84

    def imported(nodes):
        found = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        return {getattr(node, "module", alias.name) for node in found for alias in node.names}

    earlier = list(PARTS)[: list(PARTS).index(chapter)]
    allowed = {
        "numpy",
        "hwlib.rrandom",
        *(f"hwlib.solutions.{n.replace('-', '_')}" for n in earlier),
    }
    assert imported(tree.body) <= allowed
    assert imported(ast.walk(tree)) <= allowed | {"matplotlib.pyplot", "scipy.optimize"}


@pytest.mark.parametrize(
    ("chapter", "values"),
    [
        ("monte-carlo-area", ["0.571741", "0.5672"]),
        ("satellite-navigation", ["The estimated position is:", "110.751", "775.301"]),
        ("cauchit-titanic", ["2.9248", "4.4395", "291.086", "285.02"]),
        ("spiral-network", ["92.7%"]),
    ],
)
def test_the_published_values_are_on_the_page(site, chapter, values):
    text = words_of(main_of(site, chapter))
    assert [value for value in values if value not in text] == []


def test_the_forest_counts_are_on_the_page(site, forest_data):
    text = words_of(main_of(site, "forest-types"))
    assert "Stand-in" not in text and all(count in text for count in ("270", "273", "266"))


def test_the_home_page_links_to_every_error_and_shows_every_chapter(site):
    home = BeautifulSoup((site / "index.html").read_text(encoding="utf-8"), "html.parser")
    traps = {tag["id"] for name in PARTS for tag in main_of(site, name).select("[id^=trap-]")}
    assert traps == {link["href"].split("#")[1] for link in home.select("a[href*='#trap-']")}
    assert len(home.select(".gallery img[alt]")) == len(PARTS)


@pytest.mark.parametrize("name", [page.name for page in Book(ROOT).guides])
def test_a_guide_shows_its_file_of_the_manual(site, name, pdf_text):
    text = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    fence = re.compile(r"(?ms)^(`{3,})\w*\n(.*?)\n\1$")
    page = main_of(site, name, "guides")
    headings = re.findall(r"(?m)^## (.+)", fence.sub("", text).replace("`", ""))
    assert [words_of(heading) for heading in page.select("h2")] == headings
    shown = [code.get_text() for code in page.select("pre")]
    assert [code for _, code in fence.findall(text) if code not in shown] == []
    assert page.select(f"a[download][href='../{WHEEL}']")
    assert f"See docs/{name}.md" not in pdf_text(site / "hwlib.pdf")


def test_the_home_page_offers_a_wheel_that_installs_and_makes_itself_again(site, tmp_path):
    link = main_of(site, "index", ".").select_one("a[download][href$='.whl']")
    installed, wheel = tmp_path / "installed", site / link["href"]
    options = ["--no-index", "--no-deps", "--no-compile", "--target", installed]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    assert {"bin", "Scripts"} & {folder.name for folder in installed.iterdir()}
    with zipfile.ZipFile(wheel) as archive:
        assert "hwlib/_report/docs/students.md" in archive.namelist()
    again = "import pathlib, hwlib.publish.package as it; it.write_wheel(pathlib.Path('again'))"
    env = {**os.environ, "PYTHONPATH": str(installed)}
    subprocess.run([sys.executable, "-c", again], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "again" / WHEEL).read_bytes() == wheel.read_bytes()


def test_the_pdf_has_no_blank_page_and_no_stray_markup(site, pdf_text):
    assert all(len(page.extract_text()) > 60 for page in PdfReader(site / "hwlib.pdf").pages)
    assert not STRAY.search(pdf_text(site / "hwlib.pdf"))


def test_every_reference_is_cited(site, forest_data):
    keys = re.findall(r"^@\w+\{(.+),", (ROOT / "references.bib").read_text(), re.MULTILINE)
    listed = re.findall(r'id="ref-([^"]+)"', (site / "references.html").read_text(encoding="utf-8"))
    assert sorted(keys) == sorted(listed)


def test_a_blank_runs_and_has_no_claim_or_answer():
    from hwlib.publish.execute.run import run_directly

    for chapter in Book(ROOT).chapters:
        run = run_directly(ROOT, blank(chapter, {}), {}, exact_data=False)
        assert (run.claims, run.answers) == ([], {}), chapter.name
        given = own_modules(run.chapter)
        assert {file.name for file in given} <= {"given.py"}
        code = run.chapter.source + "".join(file.read_text(encoding="utf-8") for file in given)
        assert not re.search(r"hwlib\.solutions|import .*(find_area|get_position|fit_)", code)


def test_without_the_forest_data_the_book_is_built_on_landsat(hwlib, tmp_path, pdf_text, no_forest):
    hwlib(tmp_path, "init", ".")
    config = (tmp_path / "_quarto.yml").read_text()
    others = "|".join(name for name in PARTS if name not in ON_FOREST_DATA)
    config = re.sub(r" +- part: (Programming|Classifying).*\n( {6}.*\n)+", "", config)
    config = re.sub(rf".*problems/({others}).*\n", "", config)
    (tmp_path / "_quarto.yml").write_text(config + "excerpt: true\n")

    log = hwlib(tmp_path, "build", env=no_forest)
    assert f"Stand-in data in {', '.join(ON_FOREST_DATA)}" in log and "HWLIB_DATA" in log
    for chapter in ON_FOREST_DATA:
        page = main_of(tmp_path / "_site", chapter)
        notice = page.select_one(".callout-important, .problem")
        assert "Landsat" in words_of(notice) and "HWLIB_DATA" in words_of(notice)
        notice.decompose()
        assert not re.search(r"Sugi|Hinoki|ASTER", page.get_text())
    assert pdf_text(tmp_path / "_site/hwlib.pdf").count("Stand-in data") == 3
    # A copy's site has the guides and the package too.
    assert "pip install" in main_of(tmp_path / "_site", "students", "guides").get_text()
    assert (tmp_path / "_site" / WHEEL).stat().st_size > 100_000

    for command in (["build", "--exact-data"], ["submit", "inference", "--author", "A"]):
        assert "HWLIB_DATA" in hwlib(tmp_path, *command, env=no_forest, fails=True)
