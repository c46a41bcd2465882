"""Two untidy homeworks reach the PDF whole. Rendering them also runs the check of the PDF."""

import re
from pathlib import Path

import pypdfium2
import pytest
from pypdf import PdfReader

from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.quarto.document import Cover, Document, render_documents

NAMES = ("messy", "pasted")


@pytest.fixture(scope="module")
def made(book_of):
    texts = {name: Path(__file__).with_name(f"{name}.qmd").read_text("utf-8") for name in NAMES}
    book, chapters = book_of(texts)
    with Kernel(book.root, pdf_only=True, reuse=True) as kernel:
        run = {name: kernel.run(chapter, {}).chapter for name, chapter in chapters.items()}
    covers = {"messy": Cover("One", authors=["Ann"]), "pasted": Cover("Two", paper="letter")}
    files = ["messy.pdf", "pasted.pdf", "messy.html"]
    render_documents(
        book,
        [
            Document([run[file.stem]], covers[file.stem], file)
            for file in map(book.root.joinpath, files)
        ],
    )
    return book.root


@pytest.fixture(scope="module")
def squeezed(made, pdf_text):
    # Once one d has had a hat, pypdf reads a hat on every d.
    return {name: re.sub("[ \u0302]", "", pdf_text(made / f"{name}.pdf")) for name in NAMES}


@pytest.mark.parametrize(
    "text",
    [
        "It is not convex on R2, as everyone knows. With n = 4321 and α = 0.05 the 95% interval",
        "costs $5 or $6.",
        "p = q + 1 (7)",
        "From (1) and (2) and Equation (3)",
        "x30 = 42",
        *(f"+ {7000 + row}" for row in (1, 24, 25)),
        "Second, with x2",
        "It is 2*3*4. If a<b and c>d then stop. If n<p and k>2 use a List<int>.",
        "red words and bold and more",
        "Method Error Newton",
        "Working Folded words.",
        ",".join(map(str, range(100, 150))),
        "done" + "9" * 150 + "8",
        "The area is 0.572 bold output",
        "Table 1. Sixty rows, with σ = 1.",
        "row59",
        "column_17",
        "Logit Regression Results Dep. Variable: y",
        "LogisticRegression(C=3) import sympy",
        "+ 24t + 1",
    ],
)
def test_the_first_homework_shows(squeezed, text):
    assert text.replace(" ", "") in squeezed["messy"]


@pytest.mark.parametrize(
    "text",
    [
        "by the chain rule",
        "By (2), see (Wilson 1927)",
        "A note in LaTeX.",
        "Errors by method Method Train Test",
        "Café & a link, x < 1, under, marked, Ctrl.",
        "θ = 9191 (A)",
        "step 2 ``` ::: not a div tabbed <b>$x$</b>",
        "Correlations",
        "Standard Errors assume",
        "<b>$5 & $6",
        "= 8181",
        "Five plots under one caption.",
        "KeyError",
    ],
)
def test_the_second_homework_shows(squeezed, text):
    assert text.replace(" ", "") in squeezed["pasted"]


def test_nothing_shows_that_a_browser_would_hide(squeezed):
    for unwanted in ("PRIVATE", "IPython.core", "\\begin", "Neverprinted", "step0", "Proof.Proof"):
        assert unwanted not in squeezed["pasted"]
    assert "PRIVATE" not in squeezed["messy"] and "IPython.core" not in squeezed["messy"]


def test_pictures_and_colours_are_drawn(made):
    pages = PdfReader(made / "messy.pdf").pages
    assert next(picture.image.size for page in pages for picture in page.images) == (300, 120)
    first = pypdfium2.PdfDocument(made / "messy.pdf")[0]
    assert (255, 0, 0) in {colour for _, colour in first.render(3).to_pil().getcolors(2**24)}


def test_each_document_has_its_own_cover_paper_and_bookmarks(made, squeezed):
    messy, pasted = (pypdfium2.PdfDocument(made / f"{name}.pdf") for name in NAMES)
    assert squeezed["messy"].startswith("OneAnn") and squeezed["pasted"].startswith("TwoNotes")
    assert [round(pdf[0].get_width()) for pdf in (messy, pasted)] == [595, 612]
    _, *marks = messy.get_toc()
    for part, mark in zip(
        ["(a) LaTeX habits", "(b) Pasted HTML", "(c) Results"], marks, strict=True
    ):
        assert mark.get_title().endswith(part)
        assert part in messy[mark.get_dest().get_index()].get_textpage().get_text_range()


def test_the_page_has_the_same_words_and_numbers(made):
    page = (made / "messy.html").read_text(encoding="utf-8")
    assert "requirejs" not in page and re.search(r'<img[^>]* src="data:image/png[^>]*"100"', page)
    page = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.DOTALL)
    for html in (
        "If a&lt;b and c&gt;d then stop.",
        "x<sup>2</sup>",
        "\\tag*{(2)}",
        "The area is <",
    ):
        assert html in page
    assert not re.search(r"\\(mbox|mathds|eqref|norm|label)|eqnarray", page)
