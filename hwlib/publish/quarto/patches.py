"""Changes to Quarto's finished site: a fuller search, and no need of a web server.

From the file system a browser refuses ES modules and `fetch`, and shows a folder in place of its
index.html. Each change leaves nothing for itself to match, so a site can be polished twice.
"""

import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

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


def polish(site: Path) -> None:
    """Change the site in the folder `site`, in place."""
    for page in site.rglob("*.html"):
        _rewrite(page, _polished_page)
    for script in site.glob("site_libs/quarto-html/quarto.js"):
        _rewrite(script, _without_modules, script.parent / "tabsets" / "tabsets.js")
    for script in site.glob("site_libs/quarto-search/quarto-search.js"):
        _rewrite(script, _searching_without_fetch)
        index = json.dumps(list(_search_index(site)))
        (site / "search.json").write_text(index)
        (site / "search.js").write_text(f"window.searchIndex = {index};\n")


def _rewrite(file: Path, change: Callable[..., str], *others: Path) -> None:
    texts = [path.read_text(encoding="utf-8") for path in (file, *others)]
    file.write_text(change(*texts), encoding="utf-8")


def _polished_page(page: str) -> str:
    page = re.sub(r'<script src="[^"]*/tabsets\.js" type="module"></script>\n', "", page)
    page = page.replace('/quarto.js" type="module">', '/quarto.js" defer>')
    return re.sub(r'(<a href="(?:\.\.?/)+)"', r'\1index.html"', page)


def _without_modules(main: str, tabsets: str) -> str:
    """Quarto's main script and the one that it imports, as one ordinary script."""
    statement = 'import * as tabsets from "./tabsets/tabsets.js";'
    if statement not in main:
        return main
    body = tabsets.replace("export ", "")
    inlined = f"const tabsets = (() => {{\n{body}\nreturn {{ init }};\n}})();"
    return f'(() => {{\n"use strict";\n{main.replace(statement, inlined)}\n}})();\n'


def _searching_without_fetch(script: str) -> str:
    script = script.replace('window.location.protocol === "file:" && !shownWarning', "false")
    return script.replace('await fetch(offsetURL("search.json"))', _LOAD_INDEX)


def _search_index(site: Path) -> Iterator[dict[str, Any]]:
    """Each page's opening and sections. Quarto's own index leaves out a chapter's problem."""
    for entry in json.loads((site / "search.json").read_text(encoding="utf-8")):
        if "#" in entry["href"]:
            continue
        page = (site / entry["href"]).read_text(encoding="utf-8")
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
