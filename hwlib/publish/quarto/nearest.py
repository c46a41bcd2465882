"""The line of a chapter that a piece of the PDF, or of its Typst, most likely came from."""

import re
import unicodedata
from bisect import bisect_right
from difflib import SequenceMatcher
from itertools import accumulate

from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.places import Place


def plain_letters(text: str) -> str:
    """Its digits and Latin letters. A PDF keeps no spaces, and may reorder other scripts."""
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", whole).casefold())


def nearest_place(pages: list[Chapter], text: str) -> Place | None:
    """The line that shares the longest run of letters with `text`."""
    lines: list[tuple[Place, str]] = []
    for block in (block for page in pages for block in page.blocks if block.places):
        lines += zip(block.places, block.text.split("\n"), strict=False)
        for output in block.outputs:
            forms = output.get("data", output).items()
            shown = "".join(form for kind, form in forms if kind.startswith("text"))
            lines.append((block.places[-1], shown))
    plain = [plain_letters(re.sub(r"\\[a-zA-Z]+|<[^<>]*>", "", line)) for _, line in lines]
    match = SequenceMatcher(
        None, plain_letters(text), "".join(plain), autojunk=False
    ).find_longest_match()
    index = bisect_right(list(accumulate(map(len, plain))), match.b + match.size // 2)
    return lines[index][0] if match.size else None
