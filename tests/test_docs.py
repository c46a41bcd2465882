"""The documentation says what the code does."""

import importlib
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["library.md", "data.md"])
def test_examples_print_what_the_page_says(page, capsys, tmp_path, monkeypatch):
    text = (DOCS / page).read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"`([\w.]+)`:\n\n```csv\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(content, encoding="utf-8")
    examples, session = re.findall(r"```python\n(.*?)```", text, re.DOTALL), {}
    assert examples
    for example in examples:
        exec(example, session)
        assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^#> (.*)", example)


def test_the_stated_limits_are_the_codes():
    text = (DOCS / "errors.md").read_text(encoding="utf-8").partition("\n## Limits")[2]
    tables = text.split("in `problems/code/`")
    for package, table in zip(["hwlib", "problems.code"], tables, strict=True):
        rows = re.findall(r"(?m)^\| .* \| (\S+) \| `([\w.]+)\.(\w+)` \|$", table)
        assert len(rows) == table.count("` |\n") > 0
        for stated, module, name in rows:
            limit = getattr(importlib.import_module(f"{package}.{module}"), name)
            assert float(stated.replace(",", "")) == limit, f"{module}.{name}"


def test_the_errors_page_quotes_real_messages():
    files = [
        file
        for folder in ("hwlib", "_extensions")
        for file in (DOCS.parent / folder).rglob("*")
        if file.suffix in (".py", ".lua", ".typ")
    ]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    source = re.sub(r'"\s*(\.\.\s*)?\n\s*(\.\.\s*)?f?"', "", source)  # a message over two lines
    page = (DOCS / "errors.md").read_text(encoding="utf-8")
    quoted = [
        phrase.strip()
        for table in re.findall(r"(?s)\| The message says .*?--\|\n(.*?)\n\n", page)
        for row in table.splitlines()
        for phrase in re.split(r"; |(?<!\$)…", re.sub(r"\(.*?\)", "", row.split(" | ")[0][2:]))
    ]
    assert len(quoted) > 100
    missing = [phrase for phrase in quoted if phrase not in source]
    assert not missing, "; ".join(missing)
