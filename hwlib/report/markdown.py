"""Markdown that a chapter means as markup, kept apart from text that must stay text."""

import os
import sys
from collections.abc import Iterable

from hwlib.summary import escape


class Markdown(str):
    """A string that a page shows as Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)


def text(value: object) -> Markdown:
    """A user's text, such as a label or a column's name. Markdown passes through."""
    return value if isinstance(value, Markdown) else Markdown(escape(value))


def series(items: Iterable[object]) -> Markdown:
    """The items as text, joined as in "a, b and c"."""
    *first, last = [text(item) for item in items] or [Markdown("none")]
    return Markdown(f"{', '.join(first)} and {last}" if first else last)


def pick(condition: object, yes: str, no: str = "") -> Markdown:
    """The wording that is true of this run."""
    return Markdown(yes if condition else no)


def when(condition: object) -> Markdown:
    """The attributes of a block that appears only if `condition` holds."""
    return pick(condition, "{.content-visible}", "{.content-hidden}")


def rendering_page() -> bool:
    """Whether output is bound for a Quarto document, as opposed to a reader's notebook."""
    return "QUARTO_DOCUMENT_PATH" in os.environ


def show(*outputs: object) -> None:
    """Display in the page or notebook. A plain Python run has neither, and shows nothing."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display(*outputs)
