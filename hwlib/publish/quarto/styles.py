"""The compiled theme, kept in the user's cache, since compiling it takes longer than a page."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import yaml

from hwlib.fetch import cache_folder, fill_once
from hwlib.publish.files import digest, file_digest, files_under
from hwlib.publish.source.book import CONFIG

STYLES = Path(".quarto/styles")


def keeping_styles(script: Path) -> Path:
    """A copy of Quarto's script that keeps compiled styles in the folder $HWLIB_STYLES, if set.

    Quarto itself throws away styles that have an `@import`, as Bootstrap's do.
    """
    choice = rb"(const useSessionCache = )(input\.match\(/@import/\);\s+const cacheDir = )"
    ours = rb'const kept = Deno.env.get("HWLIB_STYLES"); \1!kept && \2kept ? kept : '

    def write(folder: Path) -> None:
        (folder / script.name).write_bytes(re.sub(choice, ours, script.read_bytes()))

    return fill_once(script.with_name(f"hwlib-{digest(choice, ours)[:8]}"), write) / script.name


@contextmanager
def earlier_styles(project: Path) -> Iterator[None]:
    """Lend a render the styles of an earlier one with the same theme, or else keep its own.

    Quarto writes to them even when it reuses them, so each render gets a copy.
    """
    kept, own = cache_folder() / "styles" / _theme_digest(project), project / STYLES
    if (kept / ".complete").exists():
        shutil.copytree(kept, own, dirs_exist_ok=True)
    yield
    if own.exists():
        fill_once(kept, partial(shutil.copytree, own, dirs_exist_ok=True))


def _theme_digest(project: Path) -> str:
    """Quarto notices any change but one to a file that a style sheet imports."""
    config = yaml.safe_load((project / CONFIG).read_text(encoding="utf-8"))
    sheets = [
        (file.relative_to(project), file_digest(file))
        for file in files_under(project)
        if file.suffix in (".scss", ".sass", ".css")
        and file.relative_to(project).parts[0] not in (".quarto", "_site")
    ]
    return digest("book" in config, config["format"], sheets)[:16]
