"""A file as sheets of delimited text, whatever its encoding, dialect or format."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from .decoding import decode

MAX_FILE_BYTES = 500 * 10**6
MAX_WORKBOOK_BYTES = 200 * 10**6  # unzipped: about four million cells

_FENCE_OR_SEP = re.compile(r'\A\s*?(?:```\w*|"?sep=(.)"?) *$', re.MULTILINE | re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')
_SPACED_NUMBERS = re.compile(r" *(?:-?\d+(?:,\d{3})*(?:[.,]\d+)?(?:[eE][+-]?\d+)?(?: +|$)){2,}")


@dataclass(frozen=True)
class Sheet:
    """Delimited text whose lines end in a line feed. `title` is empty unless from a workbook."""

    text: str
    delimiter: str = ","
    quote: str = '"'
    title: str = ""

    def records(self, strict: bool = False) -> Iterator[tuple[list[str], int]]:
        """Each row's cells, and the position in `text` at which the row ends."""
        end = 0

        def lines() -> Iterator[str]:
            nonlocal end
            for line in re.finditer(r".*\n|.+", self.text):
                end = line.end()
                yield line[0]

        for cells in csv.reader(
            lines(),
            delimiter=self.delimiter,
            quotechar=self.quote,
            skipinitialspace=True,
            strict=strict,
        ):
            yield cells, end


def read_sheets(path: Path) -> list[Sheet]:
    """The visible sheets of a workbook, or a text file under each separator, likeliest first."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Check the path.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path.name} is over {MAX_FILE_BYTES // 10**6} MB. Use fewer rows.")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"{path} cannot be opened: {error.strerror}.") from error
    if content.startswith(b"PK\x03\x04"):
        return _workbook_sheets(content, path.name)
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise ValueError(f"{path.name} is not a table that can be read. Save it as CSV or .xlsx.")
    return _text_sheets(decode(content, path.name))


def _text_sheets(text: str) -> list[Sheet]:
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text.replace("\0", ""), True)
    text = text.rstrip().removesuffix("```") + "\n"
    if opening := _FENCE_OR_SEP.match(text):
        text = "\n" * opening[0].count("\n") + text[opening.end() :]
        if opening[1]:
            return [Sheet(text, opening[1])]
    sample = text[:200_000]
    single_quoted = '"' not in sample and re.search(r"(?m)(^|[,;\t|])'[^'\n]*'([,;\t|]|$)", sample)
    return [Sheet(text, mark, "'" if single_quoted else '"') for mark in _delimiters(sample)]


def _delimiters(sample: str) -> list[str]:
    """The possible separators, by how many lines they divide. On a tie, commas are decimal."""
    lines = [line for line in _QUOTED.sub("0", sample).split("\n", 50)[:50] if line.strip()]
    if not lines or _SPACED_NUMBERS.fullmatch(lines[-1]):
        return [" "]
    below_titles = lines[len(lines) // 2 :]
    divided = {mark: sum(mark in line for line in below_titles) for mark in "\t;|, "}
    marks = sorted(filter(sample.__contains__, "\t;|,"), key=lambda mark: -divided[mark]) or [","]
    # Spaces stand in most names and titles, so they are tried only if they divide the most.
    return [" ", *marks] if divided[" "] > divided[marks[0]] else marks


def _workbook_sheets(content: bytes, name: str) -> list[Sheet]:
    import openpyxl

    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(member.file_size for member in members) <= MAX_WORKBOOK_BYTES:
            # openpyxl warns of styles and extensions that it skips; only values matter here.
            with catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
                return [_as_sheet(page) for page in book if page.sheet_state == "visible"]
    except Exception as error:  # a damaged workbook fails in the zip, XML or cell layer
        raise ValueError(f"{name} is not a readable workbook. Save it as CSV or .xlsx.") from error
    raise ValueError(
        f"{name} is over {MAX_WORKBOOK_BYTES // 10**6} MB when unzipped. Save it as CSV."
    )


def _as_sheet(page: Any) -> Sheet:
    page.reset_dimensions()  # some programs record a wrong size, which would cut the table
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell_text, row) for row in page.rows)
    return Sheet(text.getvalue(), title=page.title)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).replace("\r", "")
    if value == int(value) and abs(value) < 10**16:
        # The format 000 shows 7 as 007, and that is what was typed.
        zeros = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
    # A fourth decimal keeps 1.234 from ever being taken for a thousand and more.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(value))
