"""The notebooks that readers download from the built site."""

import asyncio
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from hwlib.publish.package import WHEEL
from hwlib.publish.source.book import Book

ROOT = Path(__file__).resolve().parents[2]
CHAPTERS = {chapter.name: chapter.path for chapter in Book(ROOT).chapters}
QUARTO_MARKUP = re.compile(
    r":::|\{[#.][a-z]|\{python\}|\{=html\}|(?<![\w\\])@[a-z]|\.qmd|\*[\w-]+\?\*"
)


def page_of(site, name):
    file = site / CHAPTERS[name].replace(".qmd", ".html")
    return file, BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def prose(notebook):
    """All the Markdown that a reader sees, apart from listed code."""
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    texts += [output.get("data", {}).get("text/markdown", "") for output in outputs(notebook)]
    return re.sub(r"(?s)```.*?```", "", "\n".join(texts))


def claims(notebook):
    [cell] = [cell for cell in notebook.cells if cell.source.endswith("checked()")]
    return len(cell.outputs[0].data["text/markdown"].splitlines())


def figures(notebook):
    shown = [output.get("data", {}) for output in outputs(notebook)]
    pictures = {"image/svg+xml", "image/png"}
    return sum(bool(pictures & {*data}) or "<img" in data.get("text/html", "") for data in shown)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_notebook_has_what_its_page_has(site, name):
    file, page = page_of(site, name)
    download = file.parent / page.select_one("a[download][href$='.ipynb']")["href"]
    assert download.stem == name
    notebook = nbformat.read(download, as_version=4)
    nbformat.validate(notebook)
    text = prose(notebook)

    assert QUARTO_MARKUP.findall(text) == []
    assert f"pip install {WHEEL}" in text
    assert not [cell.source for cell in notebook.cells if re.search(r"(?m)^#\|", cell.source)]
    assert not re.search(rf"{re.escape(str(ROOT))}|site-packages", download.read_text("utf-8"))
    tag = r"\\tag\{([\d.]+)\}"
    assert re.findall(tag, text) == re.findall(tag, page.main.get_text())
    for label in page.select("figcaption, .theorem-title"):
        kind, number = re.match(r"\s*(\w+)\s([\d.]*\d)", label.get_text()).groups()
        assert f"**{kind} {number}" in text
    assert figures(notebook) == len(page.select(".cell-output img"))
    references = text.partition("## References")[2].split("\n\n")
    assert len([*filter(str.strip, references)]) >= len(page.select("#refs .csl-entry"))


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_notebook_runs_from_top_to_bottom(site, name, tmp_path, monkeypatch):
    """Alone in an empty folder, by a fresh kernel."""
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    file = shutil.copy(site / "notebooks" / f"{name}.ipynb", tmp_path)
    stored = nbformat.read(file, as_version=4)
    # Without the user's kernel list, the one kernel is this interpreter.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(nbformat.read(file, as_version=4), km=manager, timeout=300)
    # The blocking call would leave an event loop open, to warn in some later test.
    fresh = asyncio.run(client.async_execute(cwd=str(tmp_path), cleanup_kc=True))

    assert [output.text for output in outputs(fresh) if output.get("name") == "stderr"] == []
    assert QUARTO_MARKUP.findall(prose(fresh)) == []
    assert claims(fresh) >= claims(stored) > 0
    assert figures(fresh) >= figures(stored)
