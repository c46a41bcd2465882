"""The text of a cell, as both the reader of files and the models' inputs compare it."""

import re
import unicodedata
from collections.abc import Iterable

_AMOUNT = re.compile(r"[\-−(]?([$€£¥]?) ?[+\-−]?\d[\d., ]*((?:[^\W\d]|[%$€£¥°/])*)\)?")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


def tidy(cell: object) -> str:
    """The text without stray spaces and invisible characters, with accents composed."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", str(cell))).split())


def folded(cell: object) -> str:
    """The form in which names and labels are compared: case and stray spaces do not count."""
    return tidy(cell).casefold()


def share_a_unit(cells: Iterable[str]) -> bool:
    """Whether tidy cells are all amounts of one thing, as 5% and 7.5% or $3 and -$12 are."""
    amounts = [_AMOUNT.fullmatch(cell) for cell in cells]
    units = {amount.groups() for amount in amounts if amount}
    return all(amounts) and len(units) == 1 and any(units.pop())
