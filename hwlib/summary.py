"""What every result's `summary()` returns, and the Markdown that shows it."""

import re
from collections.abc import Sequence
from typing import Self

Table = Sequence[Sequence[str]]


def escape(value: object) -> str:
    """`value` as one line of Markdown that shows exactly its characters."""
    line = " ".join(str(value).split())
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", line)


def markdown_table(table: Table, left: Sequence[bool]) -> str:
    """A pipe table of cells that are already Markdown, header first. `left` aligns each column."""
    header, *body = table
    rule = [":--" if is_left else "--:" for is_left in left]
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, rule, *body])


class Summary(str):
    """Text that prints as it is, and that a notebook shows as Markdown."""

    _markdown: str

    @classmethod
    def of_table(
        cls,
        notes: Sequence[str],
        table: Table,
        labels: int = 0,
        footnotes: Sequence[str] = (),
        text: str | None = None,
    ) -> Self:
        """Sentences, a table with its header first, then more sentences.

        The first `labels` columns hold words and the others numbers. It prints with its columns
        aligned, unless `text` gives another form to print.
        """
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        left = [j < labels for j in range(len(widths))]
        pads = [str.ljust if is_left else str.rjust for is_left in left]
        lines = [
            "  ".join(pad(c, w) for pad, c, w in zip(pads, row, widths, strict=True)).rstrip()
            for row in table
        ]
        summary = cls(text or "\n".join([*notes, "", *lines, *footnotes]))
        cells = [table[0], *([*map(escape, row[:labels]), *row[labels:]] for row in table[1:])]
        blocks = [
            " ".join(map(escape, notes)),
            markdown_table(cells, left),
            *map(escape, footnotes),
        ]
        summary._markdown = "\n\n".join(blocks)
        return summary

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return self._markdown
