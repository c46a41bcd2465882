"""The pictures that a chapter shows, however their paths are typed."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

# Each has what leads up to the path, and then the path.
_WAYS = [
    r"(!\[(?:[^\]]|\](?!\())*+\]\(<?)([^):<>\n]+?\.\w+)(?=[)> ])",
    r"""(<img\s(?:[^>]*?\s)?src\s*=\s*["']?)([^"':<>\n]+?\.\w+)(?=["'>\s]|/>)""",
    r"(\\includegraphics\s*(?:\[[^\]]*\])?\{)([^{}:\n]+)(?=\})",
    r"(^ {0,3}\[[^\^\]\n][^\]\n]*\]: *<?)([^:<>\n]+?\.(?:png|jpe?g|gif|svg|webp))(?![^>\s])",
]
_CODE_SPAN = r"(?<![`\\])(``?)[^`\n]+\1(?!`)"
_PICTURE = re.compile("|".join([_CODE_SPAN, *_WAYS]), re.MULTILINE | re.IGNORECASE)


def locate(name: str, root: Path, folder: Path) -> Path:
    """The file that a page in `folder` means. A leading slash counts from the report's `root`."""
    return Path(os.path.normpath(root / name[1:] if name.startswith("/") else folder / name))


@dataclass
class Pictures:
    """Rewrites paths to count from `root`, and keeps the files that it `found`."""

    root: Path
    folder: Path  # the chapter's
    found: list[Path] = field(default_factory=list)

    def in_text(self, text: str) -> str:
        return _PICTURE.sub(self._from_root, text)

    def in_output(self, output: dict[str, Any]) -> dict[str, Any]:
        data = dict(output.get("data", {}))
        for kind in data.keys() & {"text/markdown", "text/html"}:
            data[kind] = self.in_text(data[kind])
        return {**output, "data": data} if data else output

    def _from_root(self, match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        opening, typed = filter(None, match.groups())
        # Cells run in the report's folder, so that is where one saves a picture.
        for folder in (self.folder, self.root):
            picture = locate(unquote(typed).replace("\\", "/"), self.root, folder)
            if os.path.isfile(picture) and picture.is_relative_to(self.root):
                self.found.append(picture)
                path = picture.relative_to(self.root).as_posix()
                return f"{opening}/{quote(path) if '%' in typed else path}"
        return match[0]
