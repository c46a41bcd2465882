"""Rendering that fails, naming the line, where Quarto would only warn.

Whether it fails never depends on the wording of Quarto's log, which only helps to say why.
"""

import html
import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from hwlib.publish.quarto import findings
from hwlib.publish.quarto.findings import Findings, raise_mistakes, read_findings
from hwlib.publish.quarto.nearest import nearest_place
from hwlib.publish.quarto.program import quarto
from hwlib.publish.quarto.styles import earlier_styles
from hwlib.publish.source.chapter import Chapter, find_place
from hwlib.publish.source.places import SourceError

# What Typst may say as it fails, what to look for in the source, and what we say.
_CAUSES = [
    (r"label `<([^>]+)>` does not exist", "@{}", "unresolved reference {}"),
    (r"label `<([^>]+)>` occurs multiple times", "#{}", "label used twice: {}"),
    (
        r"file not found \(searched at .*?([^/\\\n]+)\)\n",
        "{}",
        "there is no picture {}; keep it inside the report, and name it from the chapter's folder",
    ),
    (
        r"Could not fetch (https?:\S+)",
        "{}",
        "the picture {} cannot be fetched; save a copy in the report",
    ),
    (r"no colour is called ([\w#-]+)", "{}", "no colour is called {}; try red, or #1f77b4"),
    (
        r"(?s)(?:decode image|parse SVG|image format).*?image\(\"[^\"]*?([^\"/]+)\"",
        "{}",
        "the picture {} cannot be read; save it as PNG, JPEG or SVG",
    ),
]


def render(folder: Path, sources: dict[str, list[Chapter]], *arguments: str) -> dict[str, Findings]:
    """Run `quarto render`, which must make each document of `sources` from its chapters."""
    (folder / findings.FILE).write_bytes(b"")
    with earlier_styles(folder):
        result = quarto("render", *arguments, folder=folder)
        found = read_findings(folder)
        for document, pages in sources.items():
            raise_mistakes(found[document], pages)
        unfinished = [document for document in sources if not found[document].finished]
        if result.returncode or unfinished:
            raise _failure(result.stdout + result.stderr, sources, unfinished)
    return found


def _failure(log: str, sources: dict[str, list[Chapter]], unfinished: list[str]) -> SourceError:
    pages = [page for pages in sources.values() for page in pages]
    for pattern, source, cause in _CAUSES:
        if match := re.search(pattern, log):
            return SourceError(find_place(pages, source.format(match[1])), cause.format(match[1]))
    if typst := re.search(r"error: (.*)\n.*\.typ:\d+:\d+\n.*\n *\d+ │ (.*)", log):
        # A formula's letters are written as escapes, among the names of Typst's functions.
        letters = "".join(chr(int(code, 16)) for code in re.findall(r"\\u\{(\w+)\}", typst[2]))
        place = nearest_place(pages, letters or typst[2])
        return SourceError(place, f"this, or text near it, cannot be set in the PDF: {typst[1]}")
    error = re.search(r"(?is)\berror\b.*?(?=Stack trace|\Z)", log)
    what = "".join(unfinished[:1]).replace(".ipynb", ".qmd") or "this"
    return SourceError(
        None, f"Quarto could not render {what}: {error[0][:600] if error else log[-600:]}"
    )


def check_references(file: Path, page: Chapter) -> None:
    """Raise SourceError if the HTML `file` has a reference that Quarto left unresolved."""
    text = file.read_text(encoding="utf-8")
    if label := re.search(r"(?:unresolved-ref[^>]*>\??|<strong>\?@)([\w:.-]+)", text):
        raise SourceError(find_place([page], f"@{label[1]}"), f"unresolved reference {label[1]}")


def check_links(site: Path, pages: Sequence[Chapter] = ()) -> None:
    """Raise SourceError if the site, made from `pages`, has a dead link within itself."""
    texts = {file: file.read_text(encoding="utf-8") for file in sorted(site.rglob("*.html"))}
    ids = {file: set(re.findall(r'\sid="([^"]+)"', text)) for file, text in texts.items()}
    for file, text in texts.items():
        for link in re.findall(r'<(?:a|img)\s(?:[^>]*?\s)?(?:href|src)="([^"]+)"', text):
            url = urlsplit(html.unescape(link))
            target = Path(os.path.normpath(file.parent / unquote(url.path))) if url.path else file
            anchor = unquote(url.fragment)
            is_dead = not target.exists() or (anchor and anchor not in ids.get(target, {anchor}))
            if is_dead and not (url.scheme or url.netloc):
                link = link.replace(".ipynb", ".qmd")
                own = [page for page in pages if page.name == file.stem]
                place = find_place(own, f"#{anchor}" if anchor else Path(unquote(link)).name)
                raise SourceError(
                    place,
                    f"{'' if place else f'{file.stem}: '}nothing is at the link {link}; "
                    "if you removed that chapter, add `excerpt: true` to _quarto.yml",
                )
