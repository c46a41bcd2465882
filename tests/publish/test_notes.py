import pytest
from pypdf import PdfReader

from hwlib.publish.chapter import Block, Chapter
from hwlib.publish.notes import with_own_labels

DEFINITIONS = "\n\n[^1]: A note.\n\n[R]: https://example.org"


@pytest.mark.parametrize(
    ("typed", "staged"),
    [
        ("So[^1]: yes[^1][^1]", "So[^1-a]: yes[^1-a][^1-a]"),
        ("[the manual][r], [R][] or [R]: see", "[the manual][r-a], [R][R-a] or [R][R-a]: see"),
        ("[R][^1]", "[R][R-a][^1-a]"),
        ("It costs $5[^1] or $6", "It costs $5[^1-a] or $6"),
        (r"`x[R]` ``[^1]`` $E[R]$ $$ [R] $$ \[R] [R](b.qmd) [R]{.claim} [^2]", None),
    ],
)
def test_a_shared_label_is_renamed_only_where_it_is_one(typed, staged):
    chapters = [Chapter(name, [Block("prose", typed + DEFINITIONS)]) for name in "ab"]
    renamed = "\n\n[^1-a]: A note.\n\n[R-a]: https://example.org"
    assert with_own_labels(chapters)[0].blocks[0].text == (staged or typed) + renamed
    assert with_own_labels(chapters[:1]) == chapters[:1]


def test_each_chapter_keeps_its_own_note_and_link(report, hwlib, edit, pdf_text):
    for name in ("coin", "dice"):
        notes = f"Noted[^1], [linked][a].\n\n[^1]: On {name}.\n\n[a]: https://example.org/{name}"
        chapter = report / f"problems/{name}.qmd"
        title, _, rest = chapter.read_text().partition("\n")
        chapter.write_text(f"{title}\n\n{notes}\n{rest}")
    edit(report / "_quarto.yml", "  - part: Dice games\n    chapters:\n", "")
    hwlib(report, "build")
    hwlib(report, "submit", "coins", "--author", "A", "--out", "out")

    for pdf in (report / "_site/hwlib.pdf", report / "out/coins.pdf"):
        assert "On coin." in pdf_text(pdf) and "On dice." in pdf_text(pdf)
        links = [
            link.get_object() for page in PdfReader(pdf).pages for link in page.annotations or []
        ]
        addresses = {link.get("/A", {}).get("/URI") for link in links}
        assert {"https://example.org/coin", "https://example.org/dice"} <= addresses
