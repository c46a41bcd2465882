"""Changes to Quarto's finished site: a fuller search, and no need of a web server.

From the file system a browser refuses ES modules and `fetch`, and shows a folder in place of its
index.html. Each change leaves nothing for itself to match, so a site can be patched twice.
One that finds neither its target nor its own result raises a ValueError.
"""

import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from hwlib.publish.quarto.program import QUARTO_VERSION

_TAG = re.compile(r'<(?:[^>"]|"[^"]*")*+>')
_NOT_TEXT = re.compile(
    r"<(nav|header|script|label)\b.*?</\1>"
    r'|<span class="(math display|screen-reader-only)".*?</span>'
    r'|<div id="refs"[^>]*display: none.*',
    re.DOTALL,
)
_LOAD_INDEX = """await new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = offsetURL("search.js");
      script.onload = () => resolve({ status: 200, json: async () => window.searchIndex });
      script.onerror = () => resolve({ status: 404 });
      document.head.append(script);
    })"""


def patch_site(site: Path) -> None:
    """Change the site in the folder `site`, in place."""
    for page in site.rglob("*.html"):
        if "site_libs/" in _read(page):  # and not a file of the author's that was only copied
            _rewrite(page, _page_without_modules)
    scripts = site / "site_libs"
    tabsets = _read(scripts / "quarto-html/tabsets/tabsets.js")
    _rewrite(scripts / "quarto-html/quarto.js", lambda main: _without_modules(main, tabsets))
    if 'id="quarto-search"' in _read(site / "index.html"):  # a report may switch it off
        _patch_search(site)


def _patch_search(site: Path) -> None:
    _rewrite(site / "site_libs/quarto-search/quarto-search.js", _searching_without_fetch)
    index = json.dumps(list(_search_index(site)))
    (site / "search.json").write_text(index, encoding="utf-8", newline="\n")
    script = f"window.searchIndex = {index};\n"
    (site / "search.js").write_text(script, encoding="utf-8", newline="\n")


def _mismatch(wanted: str) -> ValueError:
    return ValueError(
        f"Quarto's output has no {wanted}, which hwlib patches; use Quarto {QUARTO_VERSION}"
    )


def _read(file: Path) -> str:
    if not file.is_file():
        raise _mismatch(file.name)
    return file.read_text(encoding="utf-8")


def _rewrite(file: Path, change: Callable[[str], str]) -> None:
    file.write_text(change(_read(file)), encoding="utf-8", newline="\n")


def _replace(text: str, old: str, new: str) -> str:
    if old not in text and new not in text:
        raise _mismatch(f"`{old}`")
    return text.replace(old, new)


def _page_without_modules(page: str) -> str:
    page = _replace(page, '/tabsets.js" type="module">', '/tabsets.js" type="text/plain">')
    page = _replace(page, '/quarto.js" type="module">', '/quarto.js" defer>')
    page = re.sub(r'(<a href="(?:\.\.?/)+)"', r'\1index.html"', page)
    if not re.search(r'<a href="(?:\.\.?/)+index\.html"', page):
        raise _mismatch("link to the home page")
    return page


def _without_modules(main: str, tabsets: str) -> str:
    """Quarto's main script and the one that it imports, as one ordinary script."""
    body = tabsets.replace("export ", "")
    inlined = f"const tabsets = (() => {{\n{body}\nreturn {{ init }};\n}})();"
    if inlined in main:
        return main
    main = _replace(main, 'import * as tabsets from "./tabsets/tabsets.js";', inlined)
    return f'(() => {{\n"use strict";\n{main}\n}})();\n'


def _searching_without_fetch(script: str) -> str:
    refusal = 'window.location.protocol === "file:" && !shownWarning'
    script = _replace(script, refusal, "false /* search works from files */")
    return _replace(script, 'await fetch(offsetURL("search.json"))', _LOAD_INDEX)


def _search_index(site: Path) -> Iterator[dict[str, Any]]:
    """Each page's opening and sections. Quarto's own index leaves out a chapter's problem."""
    for entry in json.loads(_read(site / "search.json")):
        if "#" in entry["href"]:
            continue
        page = _read(site / entry["href"])
        if "<main" not in page:
            raise _mismatch("<main>")
        main = _NOT_TEXT.sub("", page[page.find("<main") : page.rfind("</main>")])
        opening, *sections = re.split(r'(?=<section id="[^"]*" class="level2)', main)
        yield {**entry, "text": _words(opening)}
        for section in sections:
            href = entry["href"] + "#" + section.split('"')[1]
            heading, _, body = section.partition("</h2>")
            found = {"section": html.unescape(_words(heading)), "text": _words(body)}
            yield {**entry, "objectID": href, "href": href, **found}


def _words(markup: str) -> str:
    """The text, still escaped: the search shows it as HTML."""
    return " ".join(_TAG.sub("", markup).split())
