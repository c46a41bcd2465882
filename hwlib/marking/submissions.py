"""Finding each submission.json in a folder or a platform's download. Nothing is unpacked or run."""

import io
import json
import re
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from hwlib.cells import tidy

RECORD = "submission.json"
FORMAT = 1
MAX_FILES = 100_000  # in one folder or zip
MAX_UNPACKED_BYTES = 200 * 10**6  # of one submission, all its inner zips together
MAX_RECORD_BYTES = 10 * 10**6
MAX_ZIP_DEPTH = 4  # the platform's download counts
MAX_JSON_DEPTH = 10
MAX_CHARACTERS = 200  # of a name

NO_RECORD = f"it has no {RECORD}, so hwlib 0.1 made it, or `hwlib submit` did not"
DAMAGED = "the zip is cut short or damaged"

_SOURCE = "<source>"  # in place of the download's own name, which says nothing of who sent what
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_.*")
_CANVAS = re.compile(
    r"(?:(?P<name>[^\s./-]+?)_)??(?P<late>LATE_|late_)?(?:anon_[^\W_]+|(?P<number>\d+))"
    r"_(?:(?P<file>\d+)_.+|(?:text|link)\.html)"
)
_CLUTTER = re.compile(r"(?i)\..*|__MACOSX|__pycache__|thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class Upload:
    """What a platform's file name says of who handed the file in."""

    name: str  # "" if marking is anonymous
    account: str  # "Canvas 12" or "Participant 12"
    late: bool = False
    order: int = 0  # Canvas numbers files as they arrive

    @classmethod
    def of(cls, path: str) -> "Upload | None":
        """From the outermost such name in the path: students choose the inner ones."""
        for part in path.split("/"):
            if found := _MOODLE.fullmatch(part[:300]):
                name = "" if found["name"] == "Participant" else found["name"]
                return cls(name, f"Participant {found['number']}")
            if found := _CANVAS.fullmatch(part[:300]):
                account = f"Canvas {found['number']}" if found["number"] else ""
                return cls(
                    found["name"] or "", account, bool(found["late"]), int(found["file"] or 0)
                )
        return None


@dataclass(eq=False)
class Submission:
    file: str
    fault: str = ""  # why it cannot be marked
    made: tuple[int, ...] = ()  # the time of its submission.json
    assignment: str = ""
    student: str = ""
    authors: list[str] = field(default_factory=list)
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    parameters: dict[str, dict[str, Any]] = field(default_factory=dict)
    solvers: list[str] = field(default_factory=list)

    @property
    def upload(self) -> Upload | None:
        return Upload.of(self.file)


@dataclass(frozen=True)
class _File:
    """A file on disk or in a zip."""

    open: Callable[[], IO[bytes]]
    size: int
    made: tuple[int, ...]
    on_disk: bool = False


@dataclass
class _Allowance:
    """The bytes that one submission has unpacked, up to the limit."""

    used: int = 0

    def read(self, file: _File) -> bytes:
        self.used += file.size
        if self.used > MAX_UNPACKED_BYTES:
            raise _Refused(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
        with file.open() as stream:
            return stream.read(file.size)


class _Refused(Exception):
    """A reason, in words for the instructor and the student."""


def read_submissions(source: Path, leave_out: Path) -> list[Submission]:
    """Everything handed in, each with its `fault` if it cannot be read."""
    if source.is_dir():
        paths = (path for path in source.rglob("*") if path.is_file())
        skipped = leave_out.resolve()
        is_inside = skipped.is_relative_to(source.resolve())
        files = {
            path.relative_to(source).as_posix(): _on_disk(path)
            for path in paths
            if not (is_inside and path.resolve().is_relative_to(skipped))
        }
    elif source.is_file():
        files = {_SOURCE + source.suffix: _on_disk(source)}
    else:
        raise ValueError(f"there is no folder or file {source}")
    if len(files) > MAX_FILES:
        raise ValueError(f"{source} holds more than {MAX_FILES:,} files; is it the right folder?")
    found = list(_search(files, "", 0, None))
    for submission in found:
        name = submission.file.removeprefix(_SOURCE + source.suffix).lstrip("/")
        if not name and submission.fault == DAMAGED:
            raise ValueError(f"{source} is cut short or damaged; download it again")
        submission.file = _text(name or source.name, 1000)
    if not found:
        raise ValueError(f"{source} holds no submissions")
    return found


def _search(
    files: dict[str, _File], inside: str, depth: int, allowance: _Allowance | None
) -> Iterator[Submission]:
    """The submissions among the files of a folder, or of the zip `inside`."""
    is_top = depth == (1 if inside.startswith(_SOURCE) else 0)
    if RECORD in files and not is_top:  # as `submit` makes it
        files = {RECORD: files[RECORD]}
    paths = {PurePosixPath(name.replace("\\", "/").lstrip("/")): files[name] for name in files}
    paths = {p: paths[p] for p in sorted(paths) if not any(map(_is_clutter, p.parts))}
    unpacked = {path.parent for path in paths if path.name == RECORD}
    reports = {path.parent for path in paths if path.name == "_quarto.yml"} - unpacked
    found, searched = [], set()
    for path, file in paths.items():
        name, is_zip = str(inside / path), path.suffix.lower() == ".zip"
        share = allowance or _Allowance()
        # One submission that was unpacked among the others must not hide them.
        folders = path.parents[:-1] if is_top and (is_zip or path.name == RECORD) else path.parents
        if path.name == RECORD and not unpacked.intersection(folders[1:]):
            found.append(_read_record(file, str(inside / path.parent), share))
        elif unpacked.intersection(folders):
            continue
        elif within := reports.intersection(folders):
            # A report's folder, zipped by hand, may hold the zip that `submit` made.
            inner = _open_zip(file, name, depth, share) if is_zip else []
            if readable := [submission for submission in inner if not submission.fault]:
                found += readable
                searched |= within
        elif is_zip:
            found += _open_zip(file, name, depth, share)
        elif path.suffix.lower() == ".pdf":
            found.append(Submission(name, "it is a PDF alone, without the zip"))
        elif is_top or (Upload.of(name) and not Upload.of(inside)):
            found.append(Submission(name, "it is not a zip"))
    found += [Submission(str(inside / folder), NO_RECORD) for folder in sorted(reports - searched)]
    yield from _without_companions(found)


def _open_zip(file: _File, name: str, depth: int, allowance: _Allowance) -> list[Submission]:
    try:
        if depth >= MAX_ZIP_DEPTH:
            raise _Refused(f"its zips lie more than {MAX_ZIP_DEPTH} deep")
        stream = file.open() if file.on_disk else io.BytesIO(allowance.read(file))
        with stream, zipfile.ZipFile(stream) as archive:
            if len(archive.infolist()) > MAX_FILES:
                raise _Refused(f"it holds more than {MAX_FILES:,} files")
            members = [member for member in archive.infolist() if not member.is_dir()]
            files = {member.filename: _in_zip(archive, member) for member in members}
            # In the class's download, each member has an allowance of its own.
            is_download = file.on_disk and not Upload.of(name)
            found = list(_search(files, name, depth + 1, None if is_download else allowance))
    except Exception as error:  # a damaged zip fails in zipfile, zlib, struct or a codec
        return [Submission(name, _reason(error, DAMAGED))]
    return found or [Submission(name, NO_RECORD)]


def _without_companions(found: list[Submission]) -> list[Submission]:
    """Leave out the PDF, or other loose file, that was handed in beside a zip."""

    def sender(submission: Submission) -> str:
        upload = submission.upload
        return (upload and upload.account) or submission.file.rpartition(".")[0].casefold()

    zips = [s for s in found if not s.fault or ".zip" in s.file.lower().rpartition("/")[2]]
    senders, kept = set(map(sender, zips)), set(zips)
    return [s for s in found if s in kept or sender(s) not in senders]


def _read_record(file: _File, name: str, allowance: _Allowance) -> Submission:
    try:
        if file.size > MAX_RECORD_BYTES:
            raise _Refused(f"its {RECORD} is over {MAX_RECORD_BYTES // 10**6} MB")
        record = json.loads(allowance.read(file))
        if _is_too_deep(record):
            raise _Refused(f"its {RECORD} is nested more than {MAX_JSON_DEPTH} deep")
        if record["format"] != FORMAT:
            raise _Refused("a later hwlib made it; install that one")
        if not isinstance(record["authors"], list):
            raise TypeError
        solvers = record.get("solvers") or {}
        return Submission(
            name,
            made=file.made,
            assignment=_text(record["assignment"]),
            student=_text(record.get("student") or ""),
            authors=[*dict.fromkeys(filter(None, map(_text, record["authors"][:50])))],
            answers={chapter: {**given} for chapter, given in record["answers"].items()},
            parameters={c: {**values} for c, values in (record.get("parameters") or {}).items()},
            solvers=sorted({_text(called) for chapter in solvers for called in solvers[chapter]}),
        )
    except Exception as error:  # the student's file may hold anything
        return Submission(name, _reason(error, f"its {RECORD} is damaged"))


def _is_too_deep(record: Any) -> bool:
    level = [record]
    for _ in range(MAX_JSON_DEPTH):
        nested = (item for item in level if isinstance(item, dict | list))
        level = [x for item in nested for x in (item.values() if isinstance(item, dict) else item)]
    return any(isinstance(item, dict | list) for item in level)


def _on_disk(path: Path) -> _File:
    stat = path.stat()
    return _File(lambda: path.open("rb"), stat.st_size, time.localtime(stat.st_mtime)[:6], True)


def _in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> _File:
    def open_member() -> IO[bytes]:
        if member.flag_bits & 1:
            raise _Refused("the zip has a password")
        # zipfile unpacks the other methods with no bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Refused("the zip is compressed by a method other than Deflate")
        return archive.open(member)

    return _File(open_member, member.file_size, member.date_time)


def _is_clutter(part: str) -> bool:
    return part != ".." and bool(_CLUTTER.fullmatch(part))


def _reason(error: Exception, otherwise: str) -> str:
    return str(error) if isinstance(error, _Refused) else otherwise


def _text(value: Any, most: int = MAX_CHARACTERS) -> str:
    """One short line that UTF-8 can hold."""
    return tidy(str(value)[:most]).encode(errors="replace").decode()
