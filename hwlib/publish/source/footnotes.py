"""Footnotes and reference links in chapters that become one document.

Pandoc keeps one definition of `[^1]` for the whole document, so two chapters that both use that
label would show the same note.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import count

from hwlib.publish.source.chapter import Chapter, find_place
from hwlib.publish.source.places import SourceError

_NOTE = re.compile(r"^ {0,3}\[\^([^\]\s]+)\]:", re.MULTILINE)
_LINK = re.compile(r"^ {0,3}\[([^\^\[\]\n][^\[\]\n]*)\]:\s*(\S+).*", re.MULTILINE)
_CODE_OR_MARK = re.compile(
    r"(`+)(?:[^\n]|\n(?!\s*\n))+?\1|<!--(?s:.*?)-->|\\.|\[\^(?P<label>[^\]\s]+)\]"
)
_PRIVATE_USE = 0xE000  # the first of the characters that no author types


def with_own_notes(chapters: list[Chapter]) -> list[Chapter]:
    """The chapters, with a footnote label that several of them define made different in each.

    Raises SourceError for a footnote with no text, or a link label with two addresses.
    """
    _check_links(chapters)
    defined = [{*_NOTE.findall(_prose(chapter))} for chapter in chapters]
    for chapter, labels in zip(chapters, defined, strict=True):
        _check_marks(chapter, labels)
    uses, unused = Counter(label for labels in defined for label in labels), count(_PRIVATE_USE)
    # A new label is as long as the old one, so that a table's columns stay in line.
    return [
        _relabelled(
            chapter, {old: chr(next(unused)) * len(old) for old in sorted(labels) if uses[old] > 1}
        )
        for chapter, labels in zip(chapters, defined, strict=True)
    ]


def _check_links(chapters: list[Chapter]) -> None:
    seen: dict[str, tuple[str, str]] = {}
    for chapter in chapters:
        for label, address in _LINK.findall(_prose(chapter)):
            name, first = seen.setdefault(label.casefold(), (chapter.name, address))
            if first != address and name != chapter.name:
                raise SourceError(
                    find_place([chapter], f"[{label}]:"),
                    f"the link label [{label}] has two addresses, here and in {name}, "
                    "and a PDF can keep only one; rename it in one chapter",
                )


def _check_marks(chapter: Chapter, defined: set[str]) -> None:
    """A note at the foot of a file may have been cut with the extras that it stands under."""
    for block in chapter.blocks:
        for mark in _CODE_OR_MARK.finditer(block.text if block.kind == "prose" else ""):
            if (label := mark["label"] or "").isalnum() and label not in defined:
                raise SourceError(
                    block.place_at(mark.start()),
                    f"the footnote [^{label}] has no text; write `[^{label}]: …` in this section",
                )


def _prose(chapter: Chapter) -> str:
    return "\n".join(block.text for block in chapter.blocks if block.kind == "prose")


def _relabelled(chapter: Chapter, new: dict[str, str]) -> Chapter:
    def own(match: re.Match[str]) -> str:
        return f"[^{new[match['label']]}]" if match["label"] in new else match[0]

    blocks = [
        replace(block, text=_CODE_OR_MARK.sub(own, block.text))
        if new and block.kind not in ("cell", "verbatim")
        else block
        for block in chapter.blocks
    ]
    return chapter.with_blocks(blocks)
