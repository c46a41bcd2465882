"""Each student's version of an assignment, as a `variants` folder stores it."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

KEY = "instructor/key.csv"
KEY_COLUMNS = ("id", "name", "chapter", "answer", "value", "tolerance")
RECORDS = "instructor/versions"
FORMAT = 1


@dataclass(frozen=True)
class ChapterKey:
    """What one chapter registered with `answer`, `written` and `mistake`, for one student."""

    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    written: dict[str, dict[str, Any]] = field(default_factory=dict)
    mistakes: list[dict[str, Any]] = field(default_factory=list)
    parameters: dict[str, Any] | None = None  # None if only the key's rows are known


@dataclass(frozen=True)
class Version:
    id: str
    name: str
    chapters: dict[str, ChapterKey]
    # How a learning platform knows the student, if the roster said.
    email: str = ""
    moodle_participant: str = ""
    canvas_id: str = ""

    @property
    def record(self) -> str:
        """Its file, from the top of the folder."""
        return f"{RECORDS}/{file_name(self.id)}.json"

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False)

    def key_rows(self) -> list[list[Any]]:
        return [
            [self.id, self.name, chapter, name, _cell(answer["value"]), answer["tolerance"]]
            for chapter, key in self.chapters.items()
            for name, answer in key.answers.items()
        ]


def read_records(folder: Path) -> list[Version]:
    versions = []
    for file in sorted((folder / RECORDS).glob("[!.]*.json")):
        fields = json.loads(file.read_text(encoding="utf-8"))
        if fields.pop("format") != FORMAT:
            raise ValueError(f"{file} was written by a later hwlib; install that one")
        chapters = {name: ChapterKey(**key) for name, key in fields.pop("chapters").items()}
        versions.append(Version(**fields, chapters=chapters))
    return versions


def from_key_rows(rows: Iterable[Sequence[Any]]) -> list[Version]:
    """Versions as far as rows of `KEY_COLUMNS` tell them: values and tolerances only."""
    versions: dict[str, Version] = {}
    for student_id, name, chapter, answer, value, tolerance in rows:
        version = versions.setdefault(student_id, Version(student_id, name, {}))
        answers = version.chapters.setdefault(chapter, ChapterKey()).answers
        is_list = str(value).startswith("[")
        answers[answer] = {
            "value": json.loads(value) if is_list else value,
            "tolerance": float(tolerance),
        }
    return list(versions.values())


def file_name(student_id: str) -> str:
    """The id, if it is a safe name on every system; if not, a safe name that no other id has."""
    safe = re.sub(r"[^A-Za-z0-9_@-]+", "_", student_id)
    is_reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe)
    if safe == student_id and len(safe) <= 60 and not is_reserved:
        return safe
    return f"{safe.strip('_')[:40]}~{sha256(json.dumps([student_id]).encode()).hexdigest()[:8]}"


def _cell(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, list) else value
