"""What the extension's filters found in a document, as its filters/lib/findings.lua writes it."""

import html
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hwlib.publish.quarto.dollars import outside_formulas
from hwlib.publish.source.chapter import Chapter, find_place
from hwlib.publish.source.places import SourceError

FILE = "findings.jsonl"

_WORD = re.compile(r"[^\W_]+")
# Whatever in Markdown may rightly not become text. Too much here only makes the check milder.
_MARKUP = re.compile(
    r"""\{\{<.*?>\}\} | \{[^{}]*\} | </?[a-zA-Z][^<>]*> | ^[ >]*:::.* | ^[ >]*(```|~~~).*
    | \]\((?:[^()]|\([^()]*\))*\) | \]\[[^\]]*\] | \[\^[^\]]*\] | \[[xX]\]
    | ^\ *\[[^\]^]+\]:\s*\S*[./#]\S*.* | (?<![^\s|])\(?\w{1,5}[.)](?=\s|$) | ^[ >]*[Tt]able:
    | ^---\n(?:[a-z][\w-]*:.*\n|[ -]\ .*\n)+---$""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Findings:
    mistake: list[dict[str, Any]] = field(default_factory=list)  # source, cause, in_formula
    read: list[str] = field(default_factory=list)  # the text that Pandoc found outside the cells
    text: list[str] = field(default_factory=list)  # what a PDF must show, a stretch to a line
    html: list[str] = field(default_factory=list)  # HTML whose text a PDF must show
    finished: list[bool] = field(default_factory=list)


def read_findings(folder: Path) -> dict[str, Findings]:
    """By the path of each document that was rendered."""
    found: dict[str, Findings] = defaultdict(Findings)
    for line in (folder / FILE).read_bytes().splitlines():
        entry = json.loads(line)
        getattr(found[Path(entry["document"]).as_posix()], entry["kind"]).append(entry["value"])
    return found


def raise_mistakes(findings: Findings, pages: list[Chapter]) -> None:
    """Raise SourceError for the first mistake, or for typed words that Pandoc passed over."""
    for mistake in findings.mistake:
        source = mistake["source"]
        place = None if mistake["in_formula"] else find_place(map(_only_text, pages), source)
        raise SourceError(place or find_place(pages, source), mistake["cause"])
    prose = [block for page in pages for block in page.blocks if block.kind == "prose"]
    lines = [
        (block.places[number : number + 1], _words(line))
        for block in prose
        for number, line in enumerate(_MARKUP.sub(_blank, block.text).split("\n"))
    ]
    typed = Counter(word for _, words in lines for word in words)
    read = " ".join(findings.read)
    seen = Counter(_words(read))
    seen |= Counter(_WORD.findall(read))
    if findings.read and (lost := typed - seen):
        places, words = max(
            lines, key=lambda line: sum(lost[word] / typed[word] for word in {*line[1]})
        )
        raise SourceError(
            next(iter(places), None),
            f"“{' '.join(word for word in words if word in lost)}” would not be shown; "
            "look for a row with more cells than its table's header, a footnote that nothing "
            "refers to, a line that starts `[word]:`, or text between two lines of ---",
        )


def _only_text(page: Chapter) -> Chapter:
    prose = [block for block in page.blocks if block.kind not in ("cell", "verbatim")]
    return page.with_blocks([replace(block, text=outside_formulas(block.text)) for block in prose])


def _blank(markup: re.Match[str]) -> str:
    return " " + "\n" * markup[0].count("\n")


def _words(text: str) -> list[str]:
    return _WORD.findall(html.unescape(text))
