"""Each chapter as a notebook that a reader can download and run."""

import base64
import html
import json
import pprint
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hwlib.publish.files import scratch_folder, write_whole
from hwlib.publish.package import WHEEL
from hwlib.publish.quarto.program import quarto
from hwlib.publish.source.book import CHAPTER_CODE, Book
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.modules import own_modules

CONVERTER = Path(__file__).with_suffix(".lua")

NOTE = (
    "*This notebook needs only the `hwlib` package.{source} Run it from the top. The numbers in "
    "its text are those of the default parameters: if you change one, the cells' results will "
    "follow, but the text will not.*"
)
SOURCE = " That is not on PyPI: download `{wheel}` from {page}, and run `pip install {wheel}`."
UNUSED = "# The text does not use what this cell shows, with the default parameters.\n"
UNPACK = """\
# The code of this chapter's figures and experiments. Run it; you need not read it.
import pathlib, sys, tempfile

_folder = pathlib.Path(tempfile.mkdtemp())
for _name, _source in {modules}.items():
    (_folder / _name).parent.mkdir(parents=True, exist_ok=True)
    (_folder / _name).write_text(_source, encoding="utf-8")
sys.path.insert(0, str(_folder))"""

Cell = dict[str, Any]


def write_notebooks(book: Book, pages: list[Chapter], site: Path) -> None:
    """Write `site/notebooks/CHAPTER.ipynb` from the executed `pages`."""
    (site / "notebooks").mkdir(parents=True)
    chapters = [page for page in pages if page.path in (other.path for other in book.chapters)]
    for chapter, pieces in zip(chapters, _convert(book, chapters), strict=True):
        cells = [_cell(piece, chapter) for piece in pieces]
        first_code = next((i for i, cell in enumerate(cells) if "outputs" in cell), 0)
        cells[first_code:first_code] = _own_code(chapter)
        notebook = {
            "cells": [{"id": f"cell-{index}", **cell} for index, cell in enumerate(cells, 1)],
            "metadata": {
                "kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"},
                "language_info": {"name": "python"},
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        file = site / "notebooks" / f"{chapter.name}.ipynb"
        write_whole(file, text)
        # For a site opened from the file system; see theme/scripts/notebooks.js.
        write_whole(file.with_suffix(".js"), f"document.currentScript.save({json.dumps(text)});\n")


def _convert(book: Book, chapters: list[Chapter]) -> list[list[dict[str, Any]]]:
    """Each chapter as pieces: plain Markdown, and the places of its cells. Pandoc starts once."""
    numbered = [page.name for page in book.pages if not _is_unnumbered(page)]
    bibliography = book.config.get("bibliography", [])
    site = book.config["book"].get("site-url", "").rstrip("/")
    home = f"[the book's site]({site}/)" if site else "the home page of the book's site"
    job = {
        "bibliography": [bibliography] if isinstance(bibliography, str) else bibliography,
        "lang": book.config.get("lang", "en"),
        "site": site,
        "note": NOTE.format(source=SOURCE.format(wheel=WHEEL, page=home) * bool(book.guides)),
        "titles": book.titles([]),
        "pages": {
            page.name: {
                "path": page.path.removesuffix(".qmd"),
                "label": page.label,
                "number": str(numbered.index(page.name) + 1) if page.name in numbered else "",
            }
            for page in book.pages
        },
        "chapters": [
            {"name": chapter.name, "markdown": "\n".join(_marked_up(chapter))}
            for chapter in chapters
        ],
    }
    with scratch_folder() as folder:
        (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
        result = quarto("pandoc", "lua", str(CONVERTER), str(folder / "job.json"), folder=book.root)
    if result.returncode:
        raise ValueError(f"Pandoc could not make the notebooks: {result.stderr[:600]}")
    return list(json.loads(result.stdout))


def _own_code(chapter: Chapter) -> list[Cell]:
    """A folded cell that carries the chapter's modules in problems/code/, if it has any."""
    modules = {
        file.relative_to(chapter.root).as_posix(): file.read_text(encoding="utf-8")
        for file in own_modules(chapter)
        if file.is_relative_to(chapter.root / CHAPTER_CODE)
    }
    source = UNPACK.format(modules=pprint.pformat(modules, width=120))
    cell: Cell = {"cell_type": "code", "execution_count": None, "source": source, "outputs": []}
    return [{**cell, "metadata": {"jupyter": {"source_hidden": True}}}] if modules else []


def _is_unnumbered(page: Chapter) -> bool:
    titles = [block.text for block in page.blocks if block.kind == "title"]
    return any(re.search(r"\{.*(\.unnumbered|(?<![\w-])-(?![\w-]))", title) for title in titles)


def _marked_up(chapter: Chapter) -> Iterator[str]:
    """The chapter's Markdown, with a marker for each cell, followed by its Markdown outputs."""
    for index, block in enumerate(chapter.blocks):
        if block.kind != "cell":
            yield block.text
        elif block.options.get("eval") is False:
            yield f"\n```python\n{_code(block)}\n```\n"
        elif _code(block) and not block.tagged("variant"):
            shown = [output.get("data", {}).get("text/markdown", "") for output in _shown(block)]
            outputs = "".join(f"::: cell-output\n{markdown}\n:::\n\n" for markdown in shown)
            marker = f"\n::: {{.cell index={index}}}\n{outputs}:::\n"
            label = str(block.options.get("label", ""))
            caption = block.options.get(f"{label[:3]}-cap")
            yield f"\n::: {{#{label}}}\n{marker}\n{caption}\n:::\n" if caption else marker


def _code(block: Block) -> str:
    return re.sub(r"^#\|.*\n?", "", block.text, flags=re.MULTILINE).strip("\n")


def _shown(block: Block) -> list[dict[str, Any]]:
    is_shown = all(block.options.get(option) is not False for option in ("include", "output"))
    return block.outputs if is_shown else []


def _cell(piece: dict[str, Any], chapter: Chapter) -> Cell:
    if "markdown" in piece:
        return {"cell_type": "markdown", "metadata": {}, "source": piece["markdown"].strip()}
    block = chapter.blocks[int(piece["index"])]
    outputs = [
        _output(output, markdown.strip(), str(block.options.get("fig-alt", "A figure")))
        for output, markdown in zip(_shown(block), piece["outputs"], strict=True)
    ]
    tags = ["parameters"] * block.tagged("parameters")
    tags += ["raises-exception"] * bool(block.options.get("error"))
    is_unused = piece["hidden"] and bool(outputs)
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"tags": tags} if tags else {},
        "source": UNUSED * is_unused + _code(block),
        "outputs": [] if is_unused else [output for output in outputs if output],
    }


def _output(output: dict[str, Any], markdown: str, alt: str) -> dict[str, Any] | None:
    """The output as Jupyter should store it; None for what only the site shows, as a slider."""
    data = output.get("data", {})
    if output["output_type"] == "error":
        return {**output, "traceback": [f"{output['ename']}: {output['evalue']}"]}  # no paths
    if "text/markdown" in data:
        shown = {"text/markdown": markdown, "text/plain": markdown}
        return {"output_type": "display_data", "data": shown, "metadata": {}} if markdown else None
    if "image/svg+xml" in data:
        # Jupyter refuses an SVG output until the notebook is trusted, but it shows this <img>.
        encoded = base64.b64encode(data["image/svg+xml"].encode()).decode()
        image = f'<img src="data:image/svg+xml;base64,{encoded}" alt="{html.escape(alt)}">'
        shown = {**data, "text/html": image, "text/plain": alt}
        return {"output_type": "display_data", "data": shown, "metadata": {}}
    return {**output, "execution_count": None} if "execution_count" in output else output
