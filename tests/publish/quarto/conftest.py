from pathlib import Path

import pytest
from PIL import Image

from hwlib.publish.files import copy_files
from hwlib.publish.quarto.project import write_config
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import read_chapter

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def book_of(tmp_path_factory):
    """A report whose chapters are these texts, by name. Returns it and its chapters, unexecuted."""

    def write(texts):
        root = tmp_path_factory.mktemp("my report v1.0")
        book = Book(ROOT)
        copy_files(book.support_files, ROOT, root)
        (root / "problems").mkdir(exist_ok=True)
        Image.new("RGB", (300, 120), "teal").save(root / "problems/plain.png")
        (root / "index.qmd").write_text("# Home\n", encoding="utf-8")
        paths = {name: f"problems/{name}.qmd" for name in texts}
        for name, text in texts.items():
            (root / paths[name]).write_text(text, encoding="utf-8")
        contents = {"title": "Homework", "chapters": ["index.qmd", *paths.values()]}
        write_config(root, {**book.config, "book": contents})
        return Book(root), {name: read_chapter(root, path) for name, path in paths.items()}

    return write
