"""What a run of a chapter puts on record: claims, answers, attached files, stand-in data."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from hwlib.report.markdown import Markdown, rendering_page, show


class FalseClaim(AssertionError):
    """A statement that a chapter makes does not hold."""


@dataclass
class Ledger:
    """The record of one run, in values that JSON can hold."""

    claims: list[str] = field(default_factory=list)
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    written: dict[str, dict[str, Any]] = field(default_factory=dict)
    mistakes: list[dict[str, Any]] = field(default_factory=list)
    listings: list[dict[str, Any]] = field(default_factory=list)
    given: dict[str, Any] = field(default_factory=dict)
    solvers: list[str] = field(default_factory=list)
    attachments: dict[str, str] = field(default_factory=dict)
    stand_ins: dict[str, str] = field(default_factory=dict)
    panel: dict[str, Any] = field(default_factory=dict)
    verdicts: list[str] = field(default_factory=list)


current = Ledger()


def start() -> Ledger:
    """Begin the record of a new run in this process."""
    global current
    current = Ledger()
    return current


def claim(condition: Any, statement: str) -> None:
    """Tick `statement` on the page, or raise `FalseClaim`. An array must hold throughout."""
    import numpy as np

    verdicts = np.asarray(condition)
    if verdicts.dtype != bool or verdicts.size == 0:
        raise TypeError(f"a claim needs true or false, not {condition!r}: {statement}")
    if not verdicts.all():
        raise FalseClaim(statement)
    current.claims.append(statement)
    if rendering_page():
        show(Markdown(f"[✓ Checked]{{.claim}} {statement}"))
    else:
        show(Markdown(f"**✓ Checked** {_without_labels(statement)}"))


def _without_labels(statement: str) -> str:
    """A running notebook has no numbers for `@eq-…` and its like."""
    kinds = {"eq": "equation", "fig": "figure", "tbl": "table", "thm": "theorem", "lem": "lemma"}
    label = r"(?<![\w\\])@([a-z]{2,3})-[\w-]*\w"
    return re.sub(label, lambda found: f"the text's {kinds.get(found[1], 'result')}", statement)


def checked() -> Markdown:
    """Every claim that has held so far, as a list."""
    statements = current.claims if rendering_page() else map(_without_labels, current.claims)
    return Markdown("\n".join(f"- {statement}" for statement in dict.fromkeys(statements)))


def answer(name: str, value: Any, tolerance: float, asks: str = "", points: float = 1) -> None:
    """Register a final result. `tolerance` is absolute; `asks` tells a student what to report."""
    import numpy as np

    array = np.asarray(value)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"the answer {name!r} is not finite")
    if not 0 <= tolerance < np.inf:
        raise ValueError(f"the tolerance of the answer {name!r} must be zero or more")
    current.answers[name] = {
        "value": array.tolist(),
        "tolerance": float(tolerance),
        "asks": asks,
        "points": _points(name, points),
    }


def written(name: str, asks: str, points: float = 1) -> None:
    """Register a derivation, plot or discussion, which an instructor marks by hand."""
    current.written[name] = {"asks": asks, "points": _points(name, points)}


def mistake(feedback: str, /, **values: Any) -> None:
    """Register the wrong `values` that a likely mistake gives to answers, by their names.

    `feedback` is what a student who reports one of them will read.
    """
    import numpy as np

    for name, value in values.items():
        if name not in current.answers:
            raise ValueError(f"a mistake names {name!r}, which no earlier `answer` has registered")
        array = np.asarray(value)
        if array.dtype.kind != "f" or np.isfinite(array).all():
            current.mistakes.append({"answer": name, "value": array.tolist(), "feedback": feedback})


def _points(name: str, points: float) -> float:
    if not 0 <= points < math.inf:
        raise ValueError(f"the points for {name!r} must be zero or more")
    return points


def give(name: str, value: Any) -> None:
    """Report a student's value for the answer `name`: a number, a list, a table or a word."""
    current.given[name] = _plain(value)


def _plain(value: Any) -> Any:
    """`value` as JSON can hold it. What is no finite number becomes text, to be named as such."""
    import numpy as np

    if hasattr(value, "__array__") or hasattr(value, "tolist"):
        value = np.asarray(value).tolist()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    try:
        return float(value) if math.isfinite(value) else str(float(value))
    except (TypeError, ValueError):
        return str(value)


def attach(name: str, frame: Any) -> None:
    """Give a DataFrame, without its index, to the student as a CSV file beside the handout."""
    from hwlib.spreadsheet import csv_text

    if not re.fullmatch(r"\w[\w.-]*\.csv", name):
        raise ValueError(f"an attachment needs a plain name that ends in .csv, not {name!r}")
    current.attachments[name] = csv_text([frame.columns, *frame.itertuples(index=False)])


def stand_in(wanted: str, message: str) -> None:
    """Say, on the page and at the terminal, that other data stands in for the set `wanted`."""
    from hwlib.report.markdown import escape

    current.stand_ins[wanted] = message
    callout = f'::: {{.callout-important title="Stand-in data"}}\n{escape(message)}\n:::'
    show(Markdown(callout if rendering_page() else f"> **Stand-in data**\n>\n> {escape(message)}"))
