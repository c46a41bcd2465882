"""A scratch Quarto project of executed notebooks. Rendering never touches the user's folder."""

import json
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from hwlib.publish.files import copy_files
from hwlib.publish.source.book import CONFIG, Book
from hwlib.publish.source.chapter import Block, Chapter

SITE = Path("_site")
_FILTERS = Path(__file__).with_name("filters")


def write_config(folder: Path, config: dict[str, Any]) -> None:
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
    (folder / CONFIG).write_text(text, encoding="utf-8")


def book_config(book: Book) -> dict[str, Any]:
    """The configuration for rendering the whole book in a scratch folder."""
    project = {key: value for key, value in book.config["project"].items() if key != "pre-render"}
    return {
        **book.config,
        "project": {**project, "output-dir": str(SITE)},
        "pages": [page.name for page in book.pages],
        "notebook-pages": [chapter.name for chapter in book.chapters],
    }


def lay_out(
    folder: Path,
    book: Book,
    config: dict[str, Any],
    pages: list[Chapter],
    last_filters: dict[str, str] | None = None,
) -> None:
    """Write a project whose pages are notebooks, which Quarto renders without executing.

    `last_filters` names some of our `filters/`, each with the stage at whose end it runs.
    """
    pictures = [file for page in pages for file in page.files if file.suffix != ".qmd"]
    copy_files([*book.support_files, *pictures], book.root, folder)
    copy_files(_FILTERS.glob("*.lua"), _FILTERS, folder)
    first = {"path": "stray_tex.lua", "at": "pre-ast"}
    last = [{"path": name, "at": stage} for name, stage in (last_filters or {}).items()]
    config = {**config, "filters": [first, *config.get("filters", []), *last]}
    write_config(folder, json.loads(re.sub(r'\.qmd"', '.ipynb"', json.dumps(config, default=str))))
    for page in pages:
        file = folder / notebook_path(page)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(notebook_json(page), encoding="utf-8")


def notebook_path(page: Chapter) -> str:
    return page.path.removesuffix(".qmd") + ".ipynb"


def figure_folder(page: Chapter) -> str:
    """Where Quarto puts the figures that the page's cells drew."""
    return page.path.removesuffix(".qmd") + "_files"


def notebook_json(page: Chapter) -> str:
    cells = []
    if page.front_matter:
        cells.append(_cell("raw", f"---\n{yaml.safe_dump(page.front_matter)}---"))
    # Quarto would take a leading heading as the notebook's title, and lose its `.unnumbered`.
    cells.append(_cell("markdown", ""))
    shown = [block for block in page.blocks if block.options.get("include") is not False]
    for is_code, blocks in groupby(shown, key=lambda block: block.kind == "cell"):
        if is_code:
            cells += map(_code_cell, blocks)
        else:
            cells.append(_cell("markdown", _relink("\n".join(block.text for block in blocks))))
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}
    )


def mentions(page: Chapter, labels: Iterable[str]) -> bool:
    """Whether the page, or what its cells show, may refer or link to one of these labels."""
    named = "|".join(map(re.escape, labels))
    text = json.dumps(json.loads(notebook_json(page)), ensure_ascii=False)
    return bool(named and re.search(rf"[#@](?:{named})(?![\w-])", text, re.IGNORECASE))


def _cell(cell_type: str, source: str, **fields: Any) -> dict[str, Any]:
    return {"cell_type": cell_type, "metadata": {}, "source": source.splitlines(True), **fields}


def _code_cell(block: Block) -> dict[str, Any]:
    return _cell("code", block.text, execution_count=None, outputs=[*map(_output, block.outputs)])


def _output(output: dict[str, Any]) -> dict[str, Any]:
    def lines(mime: str, content: Any) -> Any:
        if not isinstance(content, str):
            return content
        safe = _relink(content) if mime == "text/markdown" else _without_shortcodes(content)
        return safe.splitlines(True)

    if "text" in output:
        return {**output, "text": lines("text/plain", output["text"])}
    data = output.get("data", {})
    # A DataFrame that pandas has to wrap is too wide for a page: its columns would overprint.
    if 'class="dataframe"' in data.get("text/html", "") and " \\\n" in data.get("text/plain", ""):
        data = {"text/plain": data["text/plain"]}
    return {**output, "data": {key: lines(key, item) for key, item in data.items()}}


def _relink(markdown: str) -> str:
    return re.sub(r"(\]\([\w./-]+)\.qmd(?=[#)])", r"\1.ipynb", markdown)


def _without_shortcodes(printed: str) -> str:
    """Quarto would run `{{< env HOME >}}` even in printed output; a word joiner prevents that."""
    return printed.replace("{{<", "{{\u2060<")
