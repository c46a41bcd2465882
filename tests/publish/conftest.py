import re
from pathlib import Path

import pytest

from hwlib.publish.extension import renew_extension
from hwlib.publish.files import copy_files
from hwlib.publish.quarto.project import write_config
from hwlib.publish.source.book import Book

ROOT = Path(__file__).resolve().parents[2]

# An instructor's own chapter, with a module, a data file, an include and a picture.
DICE = """\
# Loaded dice {#sec-dice}

```{python}
#| tags: [parameters]
#| include: false
offset = 0  # added to the total
label = "plain"
```

```{python}
#| tags: [setup]
#| include: false
from pathlib import Path

import pandas as pd

import mine
from hwlib.report import answer, attach, claim, table, text

rolls = [int(word) for word in Path("own").joinpath("rolls.txt").read_text().split()]
attach("rolls.csv", pd.DataFrame({"roll": rolls}))
```

::: {.problem title="Problem 7"}
Add up the rolls called `{python} text(label)`.
:::

## 1(b) The total {#sec-dice-total .part}

::: {.problem}
Give the total.
:::

```{python}
#| tags: [key]
total = mine.weight * sum(rolls) + offset  # SECRETCODE
print(label)
answer("total", total, 0, "The total")
claim(total > 0, "The total is positive.")
```

SECRETPROSE: the total is `{python} total` [@wilson1927].

$$ t = \\sum_i r_i $$ {#eq-dice-total}

{{< include _note.qmd >}}

![A square.](square.svg)

[Coins are simpler, as [elsewhere](coin.qmd#sec-coin-a) shows.]{.pointer} Compare @sec-coin.

## Further {#sec-dice-further .extra}

EXTRAPROSE [@sobol1967].
"""


def write_report(root):
    """A small report in the book's theme. Its first chapter is the example in the manual."""
    book = Book(ROOT)
    copy_files(book.support_files, ROOT, root)
    renew_extension(root)
    parts = [
        {"part": "Coins", "assignment": "coins", "chapters": ["problems/coin.qmd"]},
        {"part": "Dice games", "chapters": ["problems/dice.qmd"]},
    ]
    contents = {**book.config["book"], "chapters": ["index.qmd", *parts, "references.qmd"]}
    write_config(root, {**book.config, "book": contents})
    manual = (ROOT / "docs/chapters.md").read_text(encoding="utf-8")
    files = {
        "index.qmd": "# Welcome {.unnumbered}\n\nSee @eq-dice-total.\n",
        "references.qmd": (ROOT / "references.qmd").read_text(),
        "problems/coin.qmd": re.search(r"````markdown\n(.*?)````\n", manual, re.DOTALL)[1],
        "problems/dice.qmd": DICE,
        "problems/_note.qmd": "A first note.\n",
        "problems/square.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "mine.py": "weight = 100\n",
        "own/rolls.txt": "1 2 3\n",
        "private.txt": "not for the zip",
        "unused.py": "",
    }
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content, encoding="utf-8")
    return root


@pytest.fixture
def report(tmp_path):
    return write_report(tmp_path / "my report")


@pytest.fixture(scope="session")
def hostile():
    return "O'Brien & #1 <b> $x$ @y {{< env HOME >}} Łukasz"


@pytest.fixture(scope="session")
def edit():
    def replace(file, old, new):
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    return replace


@pytest.fixture(scope="session")
def snapshot():
    def read(folder):
        files = [file for file in folder.rglob("*") if "__pycache__" not in file.parts]
        return {file.relative_to(folder): file.read_bytes() for file in files if file.is_file()}

    return read
