"""Moving finished files into the user's folder, without harm to anything else there."""

import json
import os
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from hwlib.fetch import cache_folder
from hwlib.publish.files import digest, file_digest, files_under, scratch_folder

# Names and hashes of what hwlib wrote: only such files, still unedited, are replaced or removed.
MANIFEST = ".hwlib-files.json"


def check_free(out: Path, names: Iterable[str]) -> None:
    """Refuse if writing `names` in `out` would fail, or replace something of the user's."""
    nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise ValueError(f"{nearest} is not a folder that you can write in; choose another")
    ours = _manifest(out)
    for name in names:
        file = out / name
        in_the_way = [folder for folder in file.parents if folder.is_file()]
        if _differs(file, ours.get(name, {})):
            in_the_way.append(file)
        if in_the_way:
            raise ValueError(
                f"{in_the_way[0]} is not as hwlib wrote it, and would be overwritten; "
                "move it, or choose another folder with --out"
            )
        if os.access(file, os.W_OK):
            with _closed_elsewhere(file):
                file.open("r+b").close()


def is_edited(out: Path, name: str) -> bool:
    """Whether the file exists, and is not as hwlib wrote it."""
    return _differs(out / name, _manifest(out).get(name, {}))


def _differs(file: Path, written: dict[str, str]) -> bool:
    return file.exists() and file_digest(file) != written.get("sha256")


def deliver(finished: Path, out: Path, group: str = "", overwrite: bool = False) -> list[str]:
    """Copy all under `finished` to `out`, and remove what else an earlier `group` left there."""
    new = {
        file.relative_to(finished).as_posix(): {"sha256": file_digest(file), "group": group}
        for file in files_under(finished)
    }
    with lock(out), scratch_folder() as scratch:
        changed = [name for name in new if file_digest(out / name) != new[name]["sha256"]]
        if not overwrite:
            check_free(out, changed)
        ours = _manifest(out)
        outdated = [name for name in ours.keys() - new if group and ours[name]["group"] == group]
        sources: dict[Path, Path | None] = {out / name: finished / name for name in changed}
        for name in outdated:
            is_inside = (out / name).resolve().is_relative_to(out.resolve())
            if file_digest(out / name) == ours.pop(name)["sha256"] and is_inside:
                sources[out / name] = None
        manifest = json.dumps({"format": 1, "files": ours | new})
        (scratch / MANIFEST).write_text(manifest, encoding="utf-8")
        replace_together({**sources, out / MANIFEST: scratch / MANIFEST})
    return list(new)


def replace_together(sources: dict[Path, Path | None]) -> None:
    """Make each file a copy of its source, or remove it if it has none: all, or else none."""
    partials = {file: file.with_name(f".{file.name}.partial") for file in sources}
    backups = {file: file.with_name(f".{file.name}.earlier") for file in sources}
    try:
        for file, source in sources.items():
            if source:
                file.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, partials[file])
            if file.exists():
                with _closed_elsewhere(file):
                    shutil.copyfile(file, backups[file])
        with _interrupts_deferred(), ExitStack() as undo:
            for file in sources:
                with _closed_elsewhere(file):
                    _move_or_remove(partials[file] if sources[file] else None, file)
                undo.callback(
                    _move_or_remove, backups[file] if backups[file].exists() else None, file
                )
            undo.pop_all()
    finally:
        for leftover in [*partials.values(), *backups.values()]:
            leftover.unlink(missing_ok=True)


def _move_or_remove(source: Path | None, file: Path) -> None:
    if source:
        source.replace(file)
    else:
        file.unlink()


@contextmanager
def _closed_elsewhere(file: Path) -> Iterator[None]:
    """Windows lets nobody change a file that a viewer or a spreadsheet has open."""
    try:
        yield
    except PermissionError:
        what = "the PDF" if file.suffix == ".pdf" else "the file"
        raise ValueError(
            f"{file} is open in another program, or is read-only. "
            f"Close {what}, and run the command again"
        ) from None


def lock(folder: Path) -> FileLock:
    """A lock on `folder` that leaves no file in it."""
    (cache_folder() / "locks").mkdir(parents=True, exist_ok=True)
    return FileLock(cache_folder() / "locks" / digest(folder.resolve())[:16])


def _manifest(out: Path) -> dict[str, dict[str, str]]:
    file = out / MANIFEST
    return json.loads(file.read_text(encoding="utf-8"))["files"] if file.is_file() else {}


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Hold Ctrl-C for the moment that the renaming takes. Only the main thread receives it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda received, _: held.append(received))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for received in held:
            signal.raise_signal(received)
