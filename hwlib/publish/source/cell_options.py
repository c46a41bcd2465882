"""The `#|` lines at the top of a cell."""

import functools
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from hwlib.publish.source.places import Place, SourceError, load_settings

OPTION_MARK = r"[ \t]*# ?\| ?"

_MARK = re.compile(OPTION_MARK)
_STRAY = re.compile(r"\s*#\| ?[\w-]+:")
_SWITCH = (True, False)
_CHOICES = {
    **dict.fromkeys(("eval", "include", "error", "warning"), _SWITCH),
    "echo": (*_SWITCH, "fenced"),
    "output": (*_SWITCH, "asis"),
}


def check_options(lines: Sequence[Place]) -> None:
    """Raise a SourceError if an option of the cell that has these lines is mistyped."""
    try:
        options_of("\n".join(line.source for line in lines))
    except SourceError as error:
        raise SourceError(error.place and lines[error.place.line - 1], error.cause) from None


@functools.lru_cache(maxsize=4096)  # YAML is slow to parse, and a preview asks after every save
def options_of(code: str) -> dict[str, Any]:
    lines = [Place("a cell", number, line) for number, line in enumerate(code.split("\n"), 1)]
    top = list(takewhile(lambda line: _MARK.match(line.source), lines))
    for line in lines[len(top) :]:
        if _STRAY.match(line.source):
            raise SourceError(line, "a `#|` option must stand at the very top of its cell")
    options = load_settings(top, "\n".join(_MARK.sub("", line.source, count=1) for line in top))
    for name, value in options.items():
        if wanted := _wanted_instead(name, value):
            line = next((line for line in top if f"{name}:" in line.source), top[0])
            raise SourceError(line, f"the option `{name}` takes {wanted}")
    return options


def _wanted_instead(name: str, value: Any) -> str:
    if name in _CHOICES and value not in _CHOICES[name]:
        return " or ".join(str(choice).lower() for choice in _CHOICES[name])
    if name == "tags" and not isinstance(value, list | str):
        return "a list, such as [setup]"
    if name == "label" and not isinstance(value, str):
        return "a name, such as fig-points"
    if name in ("fig-cap", "tbl-cap", "fig-alt") and not isinstance(value, list | str):
        return "text; put it in 'single quotes'"
    return ""
