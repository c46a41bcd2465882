"""One of the book's pages, as a user left it, brought up to this release."""

import ast
import json
from dataclasses import dataclass

from hwlib.publish.commands.upgrade import format1
from hwlib.publish.commands.upgrade.names import defined_by, imports_of, statements_of
from hwlib.publish.execute.run import run_directly
from hwlib.publish.source.chapter import Block, Chapter, heading_label
from hwlib.publish.source.cuts import EMPTY_ANSWER, key_cells, problems_only, values_to_report
from hwlib.publish.source.places import Place, read_lines
from hwlib.publish.source.settings import Values, defaults, with_defaults

_HIDDEN_CELLS = ("parameters", "variant", "setup")
_FEWEST_MODEL_LINES = 10  # a student's answer may well repeat a line or two of ours


@dataclass(frozen=True)
class OldPage:
    chapter: Chapter
    known: set[str]  # the fingerprints of the lines that hwlib wrote

    def is_own(self, line: str) -> bool:
        """Whether the user wrote `line`."""
        return format1.fingerprint(line) not in self.known

    @property
    def lines(self) -> list[Place]:
        return read_lines(self.chapter.root / self.chapter.path, self.chapter.root)

    @property
    def came_from_hwlib(self) -> bool:
        """Whether its cells are ours at all: a user may have a page of their own by our name."""
        code = [
            line for b in self.chapter.blocks if b.kind == "cell" for line in b.text.split("\n")
        ]
        return any("hwlib" in line and not self.is_own(line) for line in code)

    @property
    def is_blank(self) -> bool:
        """Whether it lacks the worked solution, as a blank does."""
        text = [p.source for b in self.chapter.blocks if not _is_given(b) for p in b.places]
        ours = sum(len(line) > 40 and not self.is_own(line) for line in text)
        return ours < _FEWEST_MODEL_LINES

    @property
    def chosen_values(self) -> Values:
        before = format1.defaults(self.chapter.path)
        values = defaults(self.chapter).items()
        return {name: v for name, v in values if name in before and _as_json(v) != before[name]}


def edits(old: OldPage) -> list[Place]:
    """The lines that the user wrote in a worked solution, other than parameters' values."""
    carried = {
        cell.places[number].line
        for cell in old.chapter.tagged("parameters")
        for node in statements_of(cell)
        if defined_by([node]) & format1.defaults(old.chapter.path).keys()
        for number in range(node.lineno - 1, node.end_lineno or 0)
    }
    return [line for line in old.lines if old.is_own(line.source) and line.line not in carried]


def has_deletions(old: OldPage) -> bool:
    lost = old.known - {format1.fingerprint(line.source) for line in old.lines}
    return len(lost) > len(edits(old)) + len(old.chosen_values)


def renewed_blank(old: OldPage, new: Chapter) -> tuple[Chapter, list[str], list[str]]:
    """Today's problems around the student's answers; the values to report; and names now lost."""
    answers = run_directly(new.root, key_cells(new), {}, exact_data=False).answers
    new = with_defaults(new, old.chosen_values)
    parts = [heading_label(block.text) for block in new.blocks if block.kind == "part"]
    opening, *work = _work_by_part(old, parts)
    carried, lost = _carried_cell(old, new)
    blocks: list[Block] = []
    waiting = [[*carried, *_prose(opening)], *(_prose(text or EMPTY_ANSWER) for text in work)]
    for block in problems_only(new).blocks:
        if block.kind == "part":
            blocks += waiting.pop(0)
        blocks.append(block)
    blocks += [*waiting.pop(), *values_to_report(answers)]
    return new.with_blocks(blocks), list(answers), lost


def _work_by_part(old: OldPage, parts: list[str]) -> list[str]:
    """What the student wrote before the first part, and then in each, just as they typed it."""
    given: dict[int, Block] = {}
    for block in filter(_is_given, old.chapter.blocks):
        is_cell = block.kind == "cell"
        own_cell = (
            is_cell and not block.tagged(*_HIDDEN_CELLS) and old.is_own(block.text.split("\n")[-1])
        )
        numbers = [place.line for place in block.places if place.file == old.chapter.path]
        if numbers and not own_cell:
            given |= dict.fromkeys(range(numbers[0] - is_cell, numbers[-1] + 1 + is_cell), block)
    work: dict[str, list[str]] = {label: [] for label in ["", *parts]}
    current = work[""]
    for line in old.lines:
        ours = given.get(line.line)
        if ours and ours.kind == "part" and heading_label(ours.text) in parts:
            current = work[heading_label(ours.text)]
        elif not ours or (ours.kind != "cell" and old.is_own(line.source)):
            current.append(line.source.removeprefix("# ") if ours else line.source)
    return ["\n".join(lines).strip("\n") for lines in work.values()]


def _carried_cell(old: OldPage, new: Chapter) -> tuple[list[Block], list[str]]:
    """What the student added to the hidden cells or used from them, and the names that are gone."""
    hidden = [
        (cell, node) for cell in old.chapter.tagged(*_HIDDEN_CELLS) for node in statements_of(cell)
    ]
    today = defined_by(
        node for cell in new.tagged("parameters", "setup") for node in statements_of(cell)
    )
    parameters = format1.defaults(old.chapter.path).keys()
    added = [
        source
        for cell, node in hidden
        if (source := "\n".join(cell.text.split("\n")[node.lineno - 1 : node.end_lineno]))
        and any(map(old.is_own, source.split("\n")))
        and not defined_by([node]) & parameters
    ]
    own = [node for b in old.chapter.blocks if not _is_given(b) for node in statements_of(b)]
    own += [node for source in added for node in ast.parse(source).body]
    names = [n for node in own for n in ast.walk(node) if isinstance(n, ast.Name)]
    needed = {name.id for name in names} & defined_by(node for _, node in hidden) - today
    supplied = imports_of(node for _, node in hidden) | {
        name: "from types import SimpleNamespace\n" * ("SimpleNamespace" in value)
        + f"{name} = {value}"
        for name, value in format1.REPLACEMENTS.get(new.name, {}).items()
    }
    code = "\n".join([*(supplied[name] for name in sorted(needed & supplied.keys())), *added])
    cell = Block(
        "cell", f"#| include: false\n# What your code needs from the earlier hidden cells.\n{code}"
    )
    return [cell] if code else [], sorted(needed - supplied.keys() - defined_by(own))


def _is_given(block: Block) -> bool:
    is_heading = block.kind in ("title", "part")
    return is_heading or "problem" in block.within or block.tagged(*_HIDDEN_CELLS)


def _prose(text: str) -> list[Block]:
    return [Block("prose", f"\n{text}\n")] if text else []


def _as_json(value: object) -> object:
    return json.loads(json.dumps(value, default=str))
