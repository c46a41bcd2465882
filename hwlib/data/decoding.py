"""A file's bytes as text."""

import re

import chardet

READ = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# chardet takes a few Western rosters for one of these, so reading them would garble those.
REFUSED = ("mac-roman", "gb18030", "cp932", "cp949", "cp1251")

# A cell of plain ASCII says nothing of the encoding, and many of them drown out the few that do.
_TELLING_CELL = re.compile(rb"(?<![^,;\t\r\n])[^,;\0-\x1f\x80-\xff]*+[^,;\t\r\n]+.?", re.DOTALL)


def decode(content: bytes, name: str) -> str:
    """Text in Unicode or Windows-1252. Raises `ValueError` for what seems to be neither."""
    evidence = b"".join(_TELLING_CELL.findall(content))
    encoding = chardet.detect(
        evidence, max_bytes=len(content) + 1, include_encodings=READ + REFUSED, compat_names=False
    )["encoding"]
    if encoding not in READ:
        raise ValueError(
            f"{name} is not text in UTF-8, and its encoding cannot be told for certain. "
            "Save it as CSV UTF-8 or .xlsx."
        )
    return content.decode(encoding)
