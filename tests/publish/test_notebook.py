import json
import re
from dataclasses import replace

import nbformat
import pytest

from hwlib.publish.quarto.notebook import write_notebooks
from hwlib.publish.quarto.project import write_config
from hwlib.publish.source.book import Book
from hwlib.report import ledger
from hwlib.report.markdown import escape

BIBLIOGRAPHY = """
@book{cited, author = {Ada Author}, title = {Cited Work}, year = {1999}, publisher = {Press}}
@book{other, author = {Bo Other}, title = {Uncited Work}, year = {2001}, publisher = {Press}}
"""
CHAPTER = r"""# Sums {#sec-sums}

```{python}
#| tags: [parameters]
#| include: false
n = 3
```

```{python}
#| tags: [variant]
def variant(rng): ...
```

::: {.problem title="Problem 7"}
Add them:
$$
s = \sum_i
  r_i
$$ {#eq-sums-total}
:::

## (a) The total {#sec-sums-a .part}

::: {.content-hidden}
HIDDEN $$ x $$ {#eq-sums-hidden} [@other]

```{python}
needed_later = figure()
```
:::

::: {.content-visible when-format="typst"}
HIDDEN
:::

::: {#thm-sums-sign}
## Sign
$$ s > 0 $$ {#eq-sums-sign}
:::

::: {.proof}
Each term is.
:::

::: {#fig-sums-path}
```{python}
#| fig-alt: "A rising line."
slider()
```

The path.
:::

::: {#tbl-sums-sizes}
| Size |
|------|
| $|s|$ |

The sizes.
:::

::: {.callout-tip collapse="true" title="Solution"}
By @eq-sums-sign, @thm-sums-sign, @fig-sums-path and @tbl-sums-sizes [@cited, p. 4].

```{python}
claim()
```
:::

See [part (a)](#sec-sums-a), [coins](coin.qmd#sec-coin) and @sec-coin. Ask USER.

```{python}
#| eval: false
never_run()
```

![A square.](square.svg){#fig-sums-square}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
SHOWN = {
    "figure()": [{"image/svg+xml": SVG}],
    "slider()": [{"image/svg+xml": SVG}, {"text/markdown": "```{=html}\n<input>\n```"}],
    "claim()": [{"text/markdown": "[✓ Checked]{.claim} It holds."}],
}


def with_outputs(block):
    shown = next((data for call, data in SHOWN.items() if block.text.endswith(call)), [])
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}} for data in shown]
    return replace(block, outputs=outputs)


def write(root, user, **settings):
    (root / "index.qmd").write_text("# Welcome {.unnumbered}\n")
    (root / "coin.qmd").write_text("# Coins {#sec-coin}\n")
    (root / "sums.qmd").write_text(CHAPTER.replace("USER", escape(user)), encoding="utf-8")
    (root / "square.svg").write_text(SVG)
    (root / "works.bib").write_text(BIBLIOGRAPHY)
    contents = {"chapters": ["index.qmd", "coin.qmd", "sums.qmd"], **settings}
    write_config(root, {"book": contents, "bibliography": "works.bib"})
    book = Book(root)
    pages = [page.with_blocks([*map(with_outputs, page.blocks)]) for page in book.pages]
    write_notebooks(book, pages, root / "site")
    return root / "site" / "notebooks" / "sums.ipynb"


@pytest.fixture(scope="module")
def file(tmp_path_factory, hostile):
    return write(tmp_path_factory.mktemp("my report"), hostile)


@pytest.fixture(scope="module")
def notebook(file):
    return nbformat.read(file, as_version=4)


@pytest.fixture(scope="module")
def text(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_each_chapter_has_a_valid_notebook_and_always_the_same(file, tmp_path, hostile):
    nbformat.validate(json.loads(file.read_text(encoding="utf-8")))
    names = sorted(path.name for path in file.parent.iterdir())
    assert names == ["coin.ipynb", "coin.js", "sums.ipynb", "sums.js"]
    assert write(tmp_path, hostile).read_bytes() == file.read_bytes()


def test_every_cell_that_the_chapter_runs_is_there_without_options(cells, text):
    last_lines = [cell.source.split("\n")[-1] for cell in cells]
    assert last_lines == ["n = 3", "needed_later = figure()", "slider()", "claim()"]
    assert not any("#|" in cell.source for cell in cells)
    assert cells[0].metadata.tags == ["parameters"]
    assert "never_run()" in text
    assert "default parameters" in text


def test_hidden_text_takes_its_outputs_numbers_and_citations_with_it(cells, text):
    assert "HIDDEN" not in text
    assert cells[1].outputs == []
    assert re.findall(r"\\tag\{(.*?)\}", text) == ["2.1", "2.2"]
    assert "Uncited Work" not in text


def test_blocks_are_plain_markdown(text):
    assert not re.search(r":::|\{[#.]|<div", text)
    assert "> **Problem 7**\n>\n> Add them:\n>\n> $$s = \\sum_i r_i \\tag{2.1}$$" in text
    assert "> **Theorem 2.1 (Sign).**" in text
    assert "*Proof.* Each term is." in text
    assert "**Figure 2.1.** The path." in text
    assert "**Table 2.1.** The sizes." in text
    assert r"$\vert{}s\vert{}$" in text
    assert re.search(r"\(data:image/svg\+xml;base64,.*\n\n\*\*Figure 2.2.\*\* A square", text)


def test_references_and_citations_are_resolved(text):
    assert "By Equation 2.2, Theorem 2.1, Figure 2.1 and Table 2.1 (Author 1999, 4)." in text
    assert text.endswith("## References\n\nAuthor, Ada. 1999. *Cited Work*. Press.")
    assert "[part (a)](#(a)-The-total), coins (Chapter 1) and Chapter 1." in text


def test_links_go_to_the_published_site_if_there_is_one(tmp_path):
    file = write(tmp_path, "me", **{"site-url": "https://example.org/book/"})
    assert "[coins](https://example.org/book/coin.html#sec-coin)" in file.read_text("utf-8")


def test_stored_outputs_are_plain(cells):
    [figure], [tick] = cells[2].outputs, cells[3].outputs
    assert figure.data["image/svg+xml"] == SVG
    assert 'alt="A rising line."' in figure.data["text/html"]
    assert tick.data["text/markdown"] == "**✓ Checked** It holds."


def test_a_users_text_stays_text(text):
    from nbconvert.filters import markdown2html_mistune

    shown = markdown2html_mistune(text[text.index("Ask") :].split("\n")[0])
    assert "O'Brien &amp; #1 &lt;b&gt; <span>$</span>x<span>$</span> @y {{&lt; env HOME" in shown


def test_a_readers_own_run_shows_no_quarto_markup(monkeypatch):
    shown = []
    monkeypatch.setattr(ledger, "show", shown.append)
    monkeypatch.delenv("QUARTO_DOCUMENT_PATH", raising=False)
    ledger.claim(True, "It obeys @eq-sums-sign.")
    ledger.stand_in("forest", "Landsat stands in")
    assert shown == [
        "**✓ Checked** It obeys the text's equation.",
        "> **Stand-in data**\n>\n> Landsat stands in",
    ]
