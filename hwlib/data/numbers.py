"""The number that a cell holds, under either decimal mark."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

MISSING_MARKS = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "missing", "?", ".", "-"}
)


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+)"
    return re.compile(
        rf"[+\-−]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+\-−]?\d+)?", re.ASCII
    )


_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("−", "-", ", '’"), ",": str.maketrans("−,", "-.", ". '’")}


def number(cell: str, decimal: str) -> float | None:
    """The value of a tidy cell when `decimal` is the decimal mark; None if it has none."""
    cell = cell if cell.isascii() else re.sub("[！-～]", _narrow, cell)
    if _NUMBERS[decimal].fullmatch(cell):
        return float(cell.translate(_TO_PYTHON[decimal]))
    return None


def is_number(cell: str) -> bool:
    """Whether a tidy cell is a number under either decimal mark."""
    return number(cell, ".") is not None or number(cell, ",") is not None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most cells prove: 12,5 proves the comma, and 1,234 nothing."""
    possible = ([mark for mark in ".," if number(cell, mark) is not None] for cell in cells)
    proofs = Counter(marks[0] for marks in possible if len(marks) == 1)
    return proofs.most_common(1)[0][0] if proofs else None


def _narrow(wide: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", wide[0])
