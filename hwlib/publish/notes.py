"""Footnotes and reference links in chapters that become one document.

Pandoc keeps one definition of `[^1]` for the whole document, so two chapters that both use that
label would show the same note.
"""

import re
from collections import Counter
from dataclasses import replace

from hwlib.publish.chapter import Chapter

_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]:", re.MULTILINE)
_CODE_OR_MATH = r"(?P<ticks>`+)[^`].*?(?P=ticks)|\$\$.*?\$\$|\$[^\s$][^$]*(?<=\S)\$|\\."
# [words][label], [label][], [label] or [label]: but not [words](address) or [words]{.class}
_USE = re.compile(
    _CODE_OR_MATH + r"|\[(?P<first>[^\[\]]*)\](?:\[(?!\^)(?P<second>[^\[\]]*)\]|(?![({]))",
    re.DOTALL,
)


def with_own_labels(chapters: list[Chapter]) -> list[Chapter]:
    """The chapters, with a label that several of them define made different in each."""
    defined = [_labels(chapter) for chapter in chapters]
    count = Counter(label for labels in defined for label in labels)
    return [
        _relabelled(chapter, {label for label in labels if count[label] > 1})
        for chapter, labels in zip(chapters, defined, strict=True)
    ]


def _labels(chapter: Chapter) -> set[str]:
    prose = "\n".join(block.text for block in chapter.blocks if block.kind == "prose")
    return {label.casefold() for label in _DEFINITION.findall(prose)}


def _relabelled(chapter: Chapter, shared: set[str]) -> Chapter:
    suffix = re.sub(r"\W", "-", f"-{chapter.path}")

    def own(use: re.Match[str]) -> str:
        words, label = use["first"], use["second"] or use["first"]
        if label is None or label.casefold() not in shared:
            return use[0]
        line = use.string[use.string.rfind("\n", 0, use.start()) + 1 : use.end() + 1]
        is_bare = label.startswith("^") or _DEFINITION.fullmatch(line)
        return f"[{label}{suffix}]" if is_bare else f"[{words}][{label}{suffix}]"

    if not shared:
        return chapter
    return chapter.with_blocks(
        [
            block
            if block.kind in ("cell", "verbatim")
            else replace(block, text=_USE.sub(own, block.text))
            for block in chapter.blocks
        ]
    )
