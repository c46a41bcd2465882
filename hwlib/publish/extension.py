"""Keeping a report's copy of the Quarto extension the same as this release's."""

import json
import shutil
from pathlib import Path

from hwlib.publish.files import file_digest, files_under, write_whole
from hwlib.publish.source.book import EXTENSION, bundled_report
from hwlib.publish.workers import say

# The hash of each file as hwlib supplied it, which tells a user's edit from an older release.
SUPPLIED = ".supplied.json"


def renew_extension(root: Path) -> None:
    """Copy in what this release has changed. An edit stays until then, and is then kept beside."""
    source, copy = bundled_report() / EXTENSION, root / EXTENSION
    if (root / "hwlib" / "__init__.py").exists() or source == copy:
        return  # the extension belongs with that hwlib
    record = copy / SUPPLIED
    before = json.loads(record.read_text(encoding="utf-8")) if record.is_file() else {}
    now = {
        file.relative_to(source).as_posix(): file_digest(file)
        for file in files_under(source)
        if file.name != SUPPLIED and file.suffix != ".pyc"
    }
    for name in sorted({*before, *now}):
        file, found = copy / name, file_digest(copy / name)
        is_unedited = found == before.get(name)
        if name not in now:
            if is_unedited and file.resolve().is_relative_to(copy.resolve()):
                file.unlink()
        elif found != now[name] and not (file.exists() and before.get(name) == now[name]):
            if file.exists() and not is_unedited:
                kept = file.replace(file.with_name(f"{file.name}.yours-{found[:6]}"))
                say(f"This release renews {EXTENSION}/{name}; your edited copy is {kept.name}")
            file.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, file)
    if now != before:
        write_whole(record, json.dumps(now, indent=1))
