"""Which form of a cell's result is shown. Python offers several, and Quarto chooses badly."""

import re
from dataclasses import replace
from typing import Any

from hwlib.publish.quarto.dollars import with_dollars
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.places import SourceError

Output = dict[str, Any]

HTML_OPENING = "``````{=html}\n"

_PICTURES = ("image/svg+xml", "image/png", "image/jpeg")
_HTML_FENCE = re.compile(r"^(`{3,})\{=html\}\n.*?\n\1$", re.DOTALL | re.MULTILINE)
_INTERACTIVE = re.compile(r"<(script|input|iframe|button|canvas|video|audio)\b")
_NEEDS_REQUIRE = re.compile(r"(?s)<script.*\brequire(js)?[.(]")
_ONLY_A_NAME = re.compile(r"(<[\w.]+( object)?( at 0x\w+)?>)?")
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[^\n\x08]\x08|[\x00-\x08\x0b\x0c\x0e-\x1f]")


def is_shown(block: Block) -> bool:
    return all(block.options.get(option) is not False for option in ("include", "output"))


def for_any_format(output: Output) -> Output:
    """The output with LaTeX and HTML as Markdown, and printed text as a terminal would leave it."""
    if "text" in output:
        return {**output, "text": _as_on_screen(output["text"])}
    data = dict(output.get("data", {}))
    if "text/plain" in data:
        data["text/plain"] = _as_on_screen(data["text/plain"])
    latex = data.pop("text/latex", None)
    if latex and not data.keys() & {"text/markdown", "text/html"}:
        # SymPy marks a display as an inline formula in display style, which could not be fitted.
        display = re.fullmatch(r"\$\\displaystyle([^$]*)\$", latex.strip())
        data = {"text/markdown": f"$${display[1]}$$" if display else with_dollars(latex)}
    html = data.get("text/html", "")
    if html and not data.keys() & {"text/markdown", *_PICTURES} and not _NEEDS_REQUIRE.search(html):
        # For HTML that is not inside Markdown, Quarto loads jQuery and RequireJS from another host.
        data = {"text/markdown": f"{HTML_OPENING}{html}\n``````"}
    return {**output, "data": data}


def for_print(page: Chapter) -> Chapter:
    """The page with each output in the one form that suits a PDF.

    Raises SourceError for an output that has no such form.
    """
    return page.with_blocks(
        [
            replace(block, outputs=[_printable(output, block) for output in block.outputs])
            if block.outputs and is_shown(block)
            else block
            for block in page.blocks
        ]
    )


def _printable(output: Output, cell: Block) -> Output:
    place = cell.place_at(len(cell.text.rstrip()))
    if box := re.search(r"Glyph (\d+) .*missing from (?:current )?font", output.get("text", "")):
        raise SourceError(
            place,
            f"the figure's font has no {chr(int(box[1]))}; "
            'set plt.rcParams["font.family"] to a font that has it',
        )
    if not (data := output.get("data")):
        return output
    html, plain = data.get("text/html", ""), data.get("text/plain", "")
    if picture := next((kind for kind in _PICTURES if kind in data), None):
        return {**output, "data": {picture: data[picture]}} if "text/latex" not in data else output
    if "text/markdown" in data:
        # What is fenced as HTML, such as a slider's frames, is for the site, and is slow to parse.
        shown = {"text/markdown": _HTML_FENCE.sub("", data["text/markdown"])}
    elif html and not _INTERACTIVE.search(html):
        shown = {"text/html": html}
    elif "text/latex" in data:
        shown = {"text/latex": data["text/latex"]}
    elif data.keys() == {"text/plain"} or not _ONLY_A_NAME.fullmatch(plain):
        shown = {"text/plain": plain}
    else:
        raise SourceError(
            place,
            f"a PDF cannot show this cell's output ({', '.join(sorted(data))}); "
            "draw it with matplotlib or print it, or hide it with `#| output: false`",
        )
    return {**output, "data": shown}


def _as_on_screen(printed: str) -> str:
    lines = _TERMINAL_CODE.sub("", printed).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
