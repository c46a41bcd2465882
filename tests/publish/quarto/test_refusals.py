"""What cannot be shown is refused, with its line."""

import subprocess

import pytest

from hwlib.publish.quarto import document, verify
from hwlib.publish.quarto.document import Cover, Document, render_document, render_documents
from hwlib.publish.source.places import SourceError

LONG = " + ".join(f"x_{{{n}}}" for n in range(60))
OPENING = "# Title\n\nRight: $\\beta$ and `\\beta`.\n\n"  # so each case starts on line 5


def typst(code):
    return f"```{{=typst}}\n{code}\n```"


CASES = {
    "brace": (r"So $\hat A = \frac{1}{B$.", 5, r"bad formula $\hat A = \frac{1}{B$: a { is never"),
    "command": ("$$\na = \\summ_i x_i\n$$ {#eq-a}", 6, r"$a = \summ_i x_i$: \summ is not known"),
    "macro": ("$\\newcommand{\\q}{y}$\n\n$\\q^1^2$", 7, r"$\q^1^2$: Double superscript"),
    "stray": (r"The slope \beta is small.", 5, r"TeX outside $…$ would be lost: \beta"),
    "eqref": (r"See \eqref{nowhere}.", 5, "unresolved reference nowhere"),
    "reference": ("See @eq-nowhere.", 5, "unresolved reference eq-nowhere"),
    "video": ('A film:\n\n<video src="a.mp4" controls></video>', 7, "cannot show <video>"),
    "cell": ("| a | b |\n|---|---|\n| 1 | 2 | third |", 7, "“third” would not be shown"),
    "note": ("[^1]: Nothing refers to this", 5, "would not be shown"),
    "link": ("[Answer]: forty two", 5, "“Answer forty two” would not be shown"),
    "wide": (f"Short.\n\nSo $\\frac{{{LONG}}}{{2}}$.", 7, "runs off the paper"),
    "font": ("By\n김민 and others.", 6, "has 김; install one that does, such as Noto Sans KR"),
    "marks": ("น้ำ", 5, "Noto Sans Thai"),
    # The check of the PDF knows nothing of what caused these.
    "hidden": (f"{typst('#hide[')}\n\nWords that vanish.\n\n{typst(']')}", 9, "is not in the PDF"),
    "twice": (f"{typst('#hide[')}\n\nSame again\n\n{typst(']')}\n\nSame again", 9, "is not in"),
    "below": (
        f"{typst('#move(dy: 30cm)[')}\n\nWords far below.\n\n{typst(']')}",
        9,
        "off the paper",
    ),
    "over": (typst("#place[Some words in a line] #place(dx: 1pt)[Other words on top]"), 6, "over"),
}


@pytest.fixture(scope="module")
def refusals(book_of):
    """Each case's first error. They are noted and not raised, so that Quarto runs only once."""
    book, chapters = book_of({name: OPENING + case[0] for name, case in CASES.items()})
    errors = {}

    def noting(check):
        def run(*arguments):
            try:
                check(*arguments)
            except SourceError as error:
                errors.setdefault(error.place and error.place.file, error)

        return run

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TYPST_IGNORE_SYSTEM_FONTS", "true")
        patch.setattr(verify, "raise_mistakes", noting(verify.raise_mistakes))
        patch.setattr(document, "check_pdf", noting(document.check_pdf))
        documents = [Document([one], Cover("A"), book.root / "a.pdf") for one in chapters.values()]
        named = Document([], Cover("A", authors=["สมชาย"]), book.root / "a.pdf")
        render_documents(book, [*documents, named])
    return errors


@pytest.mark.parametrize("name", CASES)
def test_a_loss_is_refused_at_its_line(refusals, name):
    _, line, cause = CASES[name]
    error = refusals[f"problems/{name}.qmd"]
    assert (error.place.line, cause in error.cause) == (line, True), str(error)


def test_an_author_without_a_font_is_refused(refusals):
    assert "ส, on the cover" in str(refusals[None]) and "Noto Sans Thai" in str(refusals[None])


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        (r"$\hat A = \foo{B}$", "a.html", r"bad formula $\hat A = \foo{B}$: \foo is not known"),
        ("As [@nobody2000] says.", "a.pdf", "unresolved citation nobody2000"),
        ("![A sketch.](absent.png)", "a.pdf", "there is no picture absent.png"),
    ],
)
def test_nothing_is_written_after_a_mistake(book_of, text, target, cause):
    book, chapters = book_of({"one": OPENING + text})
    with pytest.raises(SourceError) as error:
        render_document(book, [chapters["one"]], Cover("A"), book.root / target)
    assert str(error.value).startswith(f"problems/one.qmd, line 5: {cause}")
    assert not (book.root / target).exists()


def test_a_quarto_that_succeeds_without_our_filters_is_not_believed(tmp_path, monkeypatch):
    (tmp_path / "_quarto.yml").write_text("format: html")
    silent = subprocess.CompletedProcess([], 0, "", "")
    monkeypatch.setattr(verify, "quarto", lambda *arguments, folder: silent)
    with pytest.raises(SourceError, match=r"could not render one\.qmd"):
        verify.render(tmp_path, {"one.ipynb": []})
