"""A table's columns as features and labels: numbers or categories, and never ids."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from hwlib.cells import share_a_unit
from hwlib.models.inputs.columns import MAX_TEXT_LEVELS, like_ids
from hwlib.wording import quote

from .numbers import MISSING_MARKS, is_number, number
from .table import Table

MAX_UNDECLARED_LEVELS = 30

_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|index|row(names?)?|no\.?|nr\.?|#|unnamed: 0|\.\.\.1|obs"
    r"|(student|patient|case|row|record|serial|subject)[\W_]?(number|no\.?))|.*[a-z]I[Dd]"
)
# Only programs write these, so they are never labels, as NA and None may be.
_NEVER_LABELS = re.compile(r"#N/A|#(DIV/0|VALUE|REF|NUM|NULL)!|#NAME\?|<NA>|NaN|nan")


def is_named_like_an_id(name: str) -> bool:
    """Whether a heading such as `id`, `PassengerId` or `row` says that the column labels rows."""
    return bool(_ID_NAME.fullmatch(name))


def label_key(text: str) -> str:
    """The form in which tidy labels are compared: 1.0 is 1, and Yes is yes; 007 is not 7."""
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", text).casefold()


def holds_numbers(table: Table, column: int) -> bool:
    """Whether a column is meant as numbers: half or more of its values are, or bear one unit."""
    if table.was_read_as_numbers(column):
        return True
    codes, texts = table.distinct(column)
    present = np.array([text.casefold() not in MISSING_MARKS for text in texts])
    numeric = np.array([is_number(text) for text in texts])
    if numeric.any():  # beside plain numbers, <5 and $5 are measurements, not bands
        numeric = np.array([is_number(text.strip("<>≤≥=$€£¥% ")) for text in texts])
    if 2 * numeric[codes].sum() >= present[codes].sum():
        return True
    return share_a_unit(np.array(texts, dtype=object)[present])


def as_categories(tables: Sequence[Table], name: str) -> tuple[pd.Categorical, bool]:
    """One column of the stacked tables as categories, and whether spellings were merged.

    Each level takes its commonest spelling. An empty cell or a spreadsheet's #N/A is missing.
    NA is a label like any other, unless the numbers in this or another column have it too.
    """
    columns = [table.distinct(table.find(name)) for table in tables]
    gap_marks = {mark for table in tables for mark in table.gap_marks}
    counts: Counter[str] = Counter()
    for codes, texts in columns:
        for text, count in zip(texts, np.bincount(codes), strict=True):
            if text not in gap_marks and not _NEVER_LABELS.fullmatch(text):
                counts[text] += count
    words = [text for text in counts if text.casefold() not in MISSING_MARKS]
    numeric = bool(words) and all(map(is_number, words))
    present = words if numeric else [text for text in counts if text]
    spelling: dict[str, str] = {}
    for text in sorted(present, key=lambda text: (-counts[text], text)):
        spelling.setdefault(label_key(text), label_key(text) if numeric else text)
    keys = sorted(spelling, key=_by_value if numeric else str)
    position = {key: code for code, key in enumerate(keys)}
    code_of = {text: position[label_key(text)] for text in present}
    codes = np.concatenate(
        [np.take([code_of.get(text, -1) for text in texts], codes) for codes, texts in columns]
    )
    levels = pd.Index([spelling[key] for key in keys], dtype=object)
    return pd.Categorical.from_codes(codes, levels), not numeric and len(keys) < len(present)


def _by_value(text: str) -> tuple[float, str]:
    return number(text, ".") or number(text, ",") or 0.0, text


def refuse_identifier(
    source: str, name: str, values: np.ndarray | pd.Categorical, *, chosen: bool, declared: bool
) -> None:
    """Refuse a column that labels rows rather than describes them.

    A column that is `chosen` in `features`, or `declared` categorical, has the benefit of doubt.
    """
    if isinstance(values, pd.Categorical):
        levels = len(values.categories)
        if levels > MAX_TEXT_LEVELS or (
            not declared and (levels > MAX_UNDECLARED_LEVELS or like_ids(levels, len(values)))
        ):
            allow = (
                "" if levels > MAX_TEXT_LEVELS else ", or list it in categorical if they are groups"
            )
            raise ValueError(
                f"{source}: column {quote(name)} has {levels:,} different texts in "
                f"{len(values):,} rows, like a name or an id. Choose features without it{allow}."
            )
    elif not chosen:
        known = values[~np.isnan(values)]
        # R calls the row numbers X when it reads its own file back.
        counts_rows = (
            len(known) >= (5 if name == "X" else 100)
            and known[0] in (0, 1)
            and (np.diff(known) == 1).all()
        )
        if counts_rows or (is_named_like_an_id(name) and (known == known.round()).all()):
            raise ValueError(
                f"{source}: column {quote(name)} looks like an id. "
                "List the columns to use in features; if it is a measurement, include it there."
            )
