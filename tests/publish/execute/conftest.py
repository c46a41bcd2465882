import pytest

from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.source.chapter import read_chapter


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    with Kernel(tmp_path_factory.mktemp("a report")) as kernel:
        yield kernel


@pytest.fixture(scope="session")
def write():
    """Writes a chapter and the files beside it, and reads it. «…» stands for a cell's fences."""

    def write(root, source, files=None, newline="\n"):
        for name, text in {"problems/c.qmd": source, **(files or {})}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            text = text.replace("«", "```{python}\n").replace("»", "\n```")
            (root / name).write_text(text, encoding="utf-8", newline=newline)
        return read_chapter(root, "problems/c.qmd")

    return write
