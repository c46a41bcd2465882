import pytest

from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.footnotes import with_own_notes

NOTES = """\
From $5[^1] to US$6[^2](net), by `re.sub("[^1]")` and a stray ` mark.

+-------+-----+
| a[^3] | bcd |
+-------+-----+

[^1]: First of {name}.

[^2]: Second of {name}.

[^3]: Third of {name}.
"""


def chapters(*texts):
    return [Chapter(f"{name}.qmd", [Block("prose", text)]) for name, text in enumerate(texts)]


def test_a_link_label_with_two_addresses_is_refused():
    agreeing = chapters("[R]: https://example.org/a", "[r]: https://example.org/a")
    assert with_own_notes(agreeing) == agreeing
    with pytest.raises(ValueError, match=r"the link label \[r\] has two addresses, here and in 0"):
        with_own_notes(chapters("[R]: https://example.org/a", "[r]: https://example.org/b"))


def test_each_chapter_keeps_its_own_footnotes(report, hwlib, edit, pdf_text):
    for name in ("coin", "dice"):
        chapter = report / f"problems/{name}.qmd"
        title, _, rest = chapter.read_text().partition("\n")
        chapter.write_text(f"{title}\n\n{NOTES.format(name=name)}{rest}")
    edit(report / "_quarto.yml", "  - part: Dice games\n    chapters:\n", "")
    hwlib(report, "build")
    hwlib(report, "submit", "coins", "--author", "A", "--out", "out")

    for text in map(pdf_text, (report / "_site/hwlib.pdf", report / "out/coins.pdf")):
        for note in ("First", "Second", "Third"):
            assert f"{note} of coin." in text and f"{note} of dice." in text
        assert text.count("[^") == text.count('re.sub("[^1]")') == 2 and "+--" not in text
