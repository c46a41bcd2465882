"""Letters that no font on this computer has. Typst draws them as boxes, without a word."""

import io
import re
import unicodedata
from pathlib import Path

from pypdf import PageObject, PdfReader
from pypdf.generic import read_object

from hwlib.publish.source.chapter import Chapter, find_place
from hwlib.publish.source.places import SourceError

_FAMILIES = {"HANGUL": "KR", "CJK": "SC", "HIRAGANA": "JP", "KATAKANA": "JP"}


def check_fonts(pdf: Path, pages: list[Chapter], cover: str, texts: list[str]) -> None:
    """Raise SourceError if the PDF has such a box. `texts` are what it was meant to show."""
    sheets = PdfReader(pdf).pages
    if not any(map(_has_a_box, sheets)):
        return
    drawn = "".join(map(_letters_in_fonts, sheets))
    typed = "".join([cover, *texts, *(page.source for page in pages)])
    undrawn = (letter for letter in re.findall(r"[^\s -~]", typed) if letter not in drawn)
    letter = next((one for one in undrawn if unicodedata.category(one) != "Cf"), "\ufffd")
    if letter in cover:
        raise SourceError(None, f"no font here has {letter}, on the cover; {_advice(letter)}")
    word = re.search(rf"{re.escape(letter)}[\w-]*|$", typed)
    place = find_place(pages, word[0]) if word and word[0] else None
    raise SourceError(place, f"no font here has {letter}; {_advice(letter)}")


def _has_a_box(sheet: PageObject) -> bool:
    """Whether the page draws glyph 0, which in every font is the box. A glyph takes two bytes."""
    contents = sheet.get_contents()
    drawing = b"" if contents is None else contents.get_data()
    for shown in re.findall(rb"(?m)^([\[(<].*) T[jJ]$", drawing):
        if rb"\000\000" in shown or b"0000" in shown:
            parts = read_object(io.BytesIO(shown + b" "), None)
            for part in parts if isinstance(parts, list) else [parts]:
                if b"\0\0" in re.findall(rb"(?s)..", getattr(part, "original_bytes", b"")):
                    return True
    return False


def _letters_in_fonts(sheet: PageObject) -> str:
    fonts = sheet.get("/Resources", {}).get_object().get("/Font", {}).get_object().values()
    tables = b"".join(font.get_object()["/ToUnicode"].get_data() for font in fonts)
    codes = re.findall(r"<\w+> <(\w+)>", tables.decode("latin-1"))
    return bytes.fromhex("".join(codes)).decode("utf-16-be", "ignore")


def _advice(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if not name:
        return f"remove it: U+{ord(letter):04X} is not a character"
    script = name.split()[0]
    is_letter = unicodedata.category(letter)[0] in "LM"
    family = f"Noto Sans {_FAMILIES.get(script, script.title())}" if is_letter else "Noto Emoji"
    return f"install one that does, such as {family} (fonts.google.com/noto)"
