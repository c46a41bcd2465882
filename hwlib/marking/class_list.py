"""Finding a student by an id or a name, as platforms, spreadsheets and students write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from hwlib.cells import folded
from hwlib.marking.versions import Version
from hwlib.spreadsheet import ROUNDED


class ClassList:
    """The students, by id. Each look-up gives the ids of all who fit."""

    def __init__(self, students: Iterable[Version] = ()) -> None:
        self.students: dict[str, Version] = {}
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self.accounts: dict[str, str] = {}  # the id for "Canvas 12" or "Participant 12"
        for student in students:
            self.add(student)

    def add(self, student: Version) -> None:
        self.students[student.id] = student
        for spelling in filter(None, (student.id, student.email)):
            self._by_id[_bare(spelling)].add(student.id)
        self.add_name(student.id, student.name)
        if student.canvas_id:
            self.accounts[f"Canvas {student.canvas_id}"] = student.id
        if student.moodle_participant:
            self.accounts[f"Participant {student.moodle_participant}"] = student.id

    def add_name(self, student_id: str, name: str) -> None:
        for spelling in spellings(name):
            self._by_name[spelling].add(student_id)

    def named(self, name: str) -> set[str]:
        return set(self._by_name.get("".join(_words(name)), ()))

    def with_id(self, typed: str) -> set[str]:
        """Those with this id or address; if none has it as typed, up to case and leading zeros."""
        return {typed} if typed in self.students else set(self._by_id.get(_bare(typed), ()))

    def in_row(self, typed: str, name: str) -> set[str]:
        """Whom a row is about, though a spreadsheet may have turned 007 into 7, or rounded it."""
        alike, named = self._by_id.get(_bare(typed), set()), self.named(name)
        if ROUNDED.fullmatch(folded(typed)) and not alike:
            return named
        both = alike & named
        return both if len(both) == 1 else self.with_id(typed)


def spellings(name: str) -> set[str]:
    """The name's letters from each word round, so that Ann Lee is "Lee, Ann" and "leeann" too."""
    words = _words(name)[:12]
    return {"".join(words[first:] + words[:first]) for first in range(len(words))}


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _bare(student_id: str) -> str:
    """Without the # that Brightspace adds, the zeros that Excel drops or the .0 of pandas."""
    return re.sub(r"^(\d+)\.0$", r"\1", folded(student_id)).lstrip("#").lstrip("0")
