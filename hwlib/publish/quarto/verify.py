"""Rendering that fails, naming the chapter, where Quarto would only warn."""

import html
import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from hwlib.publish.quarto.program import quarto
from hwlib.publish.source.chapter import Chapter

_COMPLAINTS = {
    r"Unable to resolve crossref @?([\w:.-]*\w)": "unresolved reference",
    r"label `<([^>]+)>` does not exist": "unresolved reference",
    r"label `<([^>]+)>` occurs multiple times": "label used twice:",
    r"[Cc]itation '?([\w:.-]*\w)'? not found": "unresolved citation",
    r"Could not convert TeX math '?\s*(.{1,40}?)(?:'?, rendering|$|(?<=.{40}))": "bad formula",
    r"Stray TeX: (.{1,40})": "TeX outside $…$ would be lost; use Markdown, or $…$, for",
}


def render(folder: Path, pages: list[Chapter], *arguments: str) -> None:
    """Run `quarto render`, and raise a ValueError for anything that it could not resolve."""
    result = quarto("render", *arguments, folder=folder)
    log = result.stdout + result.stderr
    for pattern, complaint in _COMPLAINTS.items():
        if match := re.search(pattern, log, re.MULTILINE):
            raise ValueError(f"{_where(match[1], pages)}: {complaint} {match[1]}")
    if result.returncode:
        cause = re.search(r"(?is)\berror\b.*?(?=Stack trace|\Z)", log)
        summary = " ".join((cause[0] if cause else log[-600:]).split())[:600]
        started = (
            re.findall(r"\[ ?\d+/\d+\] .*?([\w-]+)\.ipynb", log) if "html" in arguments else []
        )
        raise ValueError(f"Quarto could not render {''.join(started[-1:]) or 'this'}: {summary}")


def check_links(site: Path) -> None:
    """Raise a ValueError if a page has an unresolved reference, or a dead link within the site."""
    pages = {file: file.read_text(encoding="utf-8") for file in sorted(site.rglob("*.html"))}
    ids = {file: set(re.findall(r'\sid="([^"]+)"', text)) for file, text in pages.items()}
    for file, text in pages.items():
        if unresolved := re.search(r"(?:unresolved-ref[^>]*>\??|<strong>\?@)([\w:.-]+)", text):
            raise ValueError(f"{file.stem}: unresolved reference {unresolved[1]}")
        for link in re.findall(r'<(?:a|img)\s(?:[^>]*?\s)?(?:href|src)="([^"]+)"', text):
            url = urlsplit(html.unescape(link))
            target = Path(os.path.normpath(file.parent / unquote(url.path))) if url.path else file
            anchor = unquote(url.fragment)
            is_dead = not target.exists() or (anchor and anchor not in ids.get(target, {anchor}))
            if is_dead and not (url.scheme or url.netloc):
                raise ValueError(
                    f"{file.stem}: nothing is at the link {link.replace('.ipynb', '.qmd')}; "
                    "if you removed that chapter, add `excerpt: true` to _quarto.yml"
                )


def _where(fragment: str, pages: list[Chapter]) -> str:
    pattern = re.escape(fragment) + r"(?![\w-])" * fragment[-1].isalnum()
    return ", ".join(page.name for page in pages if re.search(pattern, page.source)) or "the report"
