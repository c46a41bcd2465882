"""Reads a finished PDF, and fails if something that went in cannot be read in it.

It knows no list of causes. It looks for letters without a font, for anything past the edge of the
paper, for letters on top of letters, and for each stretch of the document's text.
"""

import html
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate
from pathlib import Path

import numpy as np
import pypdfium2

from hwlib.publish.quarto.findings import Findings
from hwlib.publish.quarto.fonts import check_fonts
from hwlib.publish.quarto.nearest import nearest_place, plain_letters
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.places import SourceError

EDGE = 14  # points of the paper's edge that a printer cannot reach
OVERPRINTED = 2  # letters under others on one page; a single one may be a formula's own design
WORDS_A_PHRASE = 6

# Letters that carry a mark, or come from another font, may be read back out of order.
_UNRELIABLE = re.compile(r".[\u0300-\u036f\u20d0-\u20ff]+|[^\0-\u017f\u2010-\u2014\u2018-\u201d]")
_PDFIUM = threading.Lock()  # it must never run in two threads at once


def check_pdf(pdf: Path, findings: Findings, pages: list[Chapter], cover: str = "") -> None:
    """Raise SourceError, with the nearest line of `pages`, if the PDF has lost something."""
    check_fonts(pdf, pages, cover, findings.text)
    sheets: list[list[str]] = []
    with _PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        for sheet in document:
            text, boxes = _letters_of(sheet)
            for cause, index in _misplaced(sheet, text, boxes):
                place = nearest_place(pages, text[max(index - 10, 0) : index + 50])
                raise SourceError(place, f"on page {len(sheets) + 1} of the PDF, {cause}")
            sheets.append([plain_letters(line) for line in text.split("\n")])
    in_html = [html.unescape(re.sub(r"<[^>]*>", "\n", source)) for source in findings.html]
    for texts in ([cover, *findings.text], in_html):
        for phrase in _missing(_phrases(texts), sheets):
            raise SourceError(
                nearest_place(pages, phrase),
                f"“{phrase}” is not in the PDF; write it as plain Markdown, outside any layout",
            )


def _letters_of(sheet: pypdfium2.PdfPage) -> tuple[str, np.ndarray]:
    """A page's text, and for each character its left, bottom, right and top."""
    with closing(sheet.get_textpage()) as found:
        indexes = range(found.count_chars())
        codes = [pypdfium2.raw.FPDFText_GetUnicode(found.raw, index) for index in indexes]
        boxes = np.array([found.get_charbox(index) for index in indexes]).reshape(-1, 4)
    return "".join(map(chr, codes)), boxes


def _misplaced(sheet: pypdfium2.PdfPage, text: str, boxes: np.ndarray) -> Iterator[tuple[str, int]]:
    """Each fault of a page's layout, with the index of a character that is near it."""
    width, height = sheet.get_size()

    def is_outside(box: np.ndarray) -> np.ndarray:
        far = np.array([width, height]) - EDGE
        return np.asarray((box[..., :2] < EDGE).any(-1) | (box[..., 2:] > far).any(-1))

    # The two halves of a surrogate pair, which is how a formula's letters come, share one box.
    is_letter = [letter.isalnum() or "\ud800" <= letter < "\udc00" for letter in text]
    letters = np.flatnonzero(is_letter)
    for index in letters[is_outside(boxes[letters])][:1]:
        yield "this runs off the paper; break it into shorter lines or smaller pieces", index
    for picture in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        if is_outside(bounds := np.array(picture.get_bounds())):
            above = np.flatnonzero(boxes[:, 1] > bounds[3])
            yield "a picture runs off the paper; make it smaller", above[-1] if above.size else 0
    covered = letters[_covered(boxes[letters])]
    if len(covered) >= OVERPRINTED:
        cause = "this is printed over other text; give it more room, or split it"
        yield cause, covered[len(covered) // 2]


def _covered(boxes: np.ndarray) -> np.ndarray:
    """The indexes of the boxes that share most of their area with another."""
    order = np.argsort(boxes[:, 0])
    boxes, covered = boxes[order], np.zeros(len(boxes), dtype=bool)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(1)
    for shift in range(1, len(boxes)):
        one, other = boxes[:-shift], boxes[shift:]
        if not (other[:, 0] < one[:, 2]).any():
            break
        sides = np.minimum(one[:, 2:], other[:, 2:]) - np.maximum(one[:, :2], other[:, :2])
        shared = sides.clip(0).prod(1)
        # The letters of a ligature are given one and the same box.
        is_ligature = (one == other).all(1) & (abs(order[shift:] - order[:-shift]) < 4)
        covered[shift:] |= (shared > 0.3 * np.maximum(areas[:-shift], areas[shift:])) & ~is_ligature
    return np.sort(order[covered])


def _phrases(texts: Iterable[str]) -> Iterator[str]:
    for line in "\n".join(texts).split("\n"):
        is_reordered = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line)
        step = 1 if is_reordered else WORDS_A_PHRASE
        for stretch in _UNRELIABLE.split(line):
            words = re.findall(r"\S{1,30}", stretch)
            yield from (" ".join(words[at : at + step]) for at in range(0, len(words), step))


def _missing(phrases: Iterable[str], sheets: list[list[str]]) -> Iterator[str]:
    """The phrases that the pages, each a list of plain lines, show less often than they should."""
    typed = [(plain_letters(phrase), phrase) for phrase in phrases]
    texts = ["".join(lines) for lines in sheets]
    whole, examples = " ".join(texts), dict(typed)
    ends = [{0, *accumulate(map(len, lines))} for lines in sheets]

    def is_split(wanted: str, sheet: int) -> bool:
        """Whether it begins at the end of a line of this page, and goes on in one of the next."""
        return any(
            wanted[:cut] in texts[sheet]
            and wanted[cut:] in texts[sheet + 1]
            and any(texts[sheet].endswith(wanted[:cut], 0, end) for end in ends[sheet])
            and any(texts[sheet + 1].startswith(wanted[cut:], end) for end in ends[sheet + 1])
            for cut in range(1, len(wanted))
        )

    last = 0
    for wanted, times in Counter(plain for plain, _ in typed if plain).items():
        # Most phrases come once and in order, so a long document need not be searched whole.
        if times == 1 and (found := whole.find(wanted, max(last - 10_000, 0))) >= 0:
            last = found
            continue
        short = times - whole.count(wanted)
        if short > 0 and short > sum(is_split(wanted, sheet) for sheet in range(len(texts) - 1)):
            yield examples[wanted]
