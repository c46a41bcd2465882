"""Where something stands in a user's files, and the error that says so."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

LONGEST_QUOTE = 200


@dataclass(frozen=True)
class Place:
    """One line of a file, numbered as an editor numbers it."""

    file: str  # from the report's folder, with forward slashes
    line: int
    source: str = ""

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class SourceError(ValueError):
    """A mistake in a user's file. As text it is one line: the place, the cause, the source."""

    def __init__(self, place: Place | None, cause: str) -> None:
        super().__init__(place, cause)
        self.place, self.cause = place, cause

    def __str__(self) -> str:
        cause = " ".join(self.cause.split())
        if self.place is None:
            return cause
        source = self.place.source.strip()
        quote = source[:LONGEST_QUOTE] + "…" * (len(source) > LONGEST_QUOTE)
        return f"{self.place}: {cause}" + (f" | {quote}" if quote else "")


def read_lines(file: Path, root: Path) -> list[Place]:
    """The lines of a UTF-8 file, whichever system's line ends it has."""
    name = file_name(file, root)
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SourceError(Place(name, line), "this is not UTF-8; save the file as UTF-8") from None
    return [Place(name, number, line) for number, line in enumerate(text.split("\n"), start=1)]


def file_name(file: Path, root: Path) -> str:
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()


def load_settings(lines: list[Place], text: str | None = None) -> dict[str, Any]:
    """The YAML `name: value` pairs in `lines`, or in `text`, which has a line for each of them."""
    text = "\n".join(line.source for line in lines) if text is None else text
    hint = "write `name: value`, with quotes around a value that holds a colon or other symbols"
    try:
        settings = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        # An open quote or bracket, or a missing colon, is noticed only further on.
        began_earlier = error.context_mark and "block" not in (error.context or "")
        mark = error.context_mark if began_earlier else error.problem_mark
        place = lines[text.count("\n", 0, mark.index) if mark else 0]
        if "escape" in (error.problem or ""):
            hint = "put a value that holds a backslash in 'single quotes'"
        raise SourceError(place, f"bad YAML ({error.problem}); {hint}") from None
    except (yaml.YAMLError, ValueError) as error:  # a control character, or the 31st of February
        place = lines[text.count("\n", 0, getattr(error, "position", 0))]
        raise SourceError(place, f"bad YAML ({str(error).splitlines()[0]})") from None
    if not isinstance(settings, dict | None):
        raise SourceError(lines[0], f"bad YAML; {hint}")
    return settings or {}
