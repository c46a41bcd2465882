"""A site's panels: each one's markup, the files that it loads, and its cell in the notebook."""

import functools
import html
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hwlib.fetch import Unavailable
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import copy_files
from hwlib.publish.practice.runtime import fetch_runtime
from hwlib.publish.source.book import EXTENSION
from hwlib.publish.source.chapter import Block, Chapter

SCRIPTS = Path(EXTENSION, "practice")
FOLDER = "assets/practice"  # in the site

_ON_THE_PAGE = """
## Try it {{#try-{name}}}

Replace each `...`, and press Run. Once the checks pass, the last block prints the chapter's numbers.

```{{=html}}
<div class="practice" data-state="idle" data-chapter="{name}" data-stub="{stub}" data-solution="{solution}">
<textarea class="practice-code" aria-label="Your Python code" spellcheck="false" autocapitalize="off" autocomplete="off"></textarea>
<div class="practice-bar">
<button type="button" name="run" aria-keyshortcuts="Control+Enter Meta+Enter">Run</button>
<button type="button" name="stop" aria-disabled="true">Stop</button>
<button type="button" name="solution" aria-pressed="false">Show solution</button>
<button type="button" name="reset">Reset</button>
</div>
<p class="practice-status" role="status"></p>
<progress aria-label="Loading Python" max="4" hidden></progress>
<p class="practice-unserved" hidden>A browser will not start Python for a page opened as a file.
In the site's folder, run <code>python -m http.server</code>, and open <code>http://localhost:8000</code>.
Or use <a href="{top}notebooks/{name}.ipynb" download>the notebook</a>, which ends with the same checks.</p>
<div class="practice-output" role="group" aria-label="Output" tabindex="0"></div>
<ul class="practice-verdicts" aria-label="Checks"></ul>
<div class="practice-numbers" role="group" aria-label="The chapter's numbers" tabindex="0"></div>
<a class="practice-licences" href="{top}{folder}/LICENSES.txt">Licences</a>
</div>
<script src="{top}{folder}/panel.js" defer></script>
```
"""  # noqa: E501

_IN_THE_NOTEBOOK = """\
{notebook}


import hwlib.practice
import {checks} as checks

hwlib.practice.check(checks, globals())"""


@dataclass(frozen=True)
class Panels:
    root: Path  # the report's folder
    runtime: Path | None = None  # None if no page has a panel, or it could not be fetched
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, root: Path, runs: list[ChapterRun], required: bool) -> Self:
        """Fetch the runtime if a run has a panel. If that fails, say so, or raise if `required`."""
        if not any(run.panel for run in runs):
            return cls(root)
        found = _runtime_or_cause(root / SCRIPTS / "editor.js")
        if isinstance(found, Path):
            return cls(root, found)
        fault = f"Python for the browser could not be fetched ({found})"
        if required:
            raise Unavailable(f"{fault}. Check your connection, or build without --exact-data.")
        return cls(root, notes=(f'The site has no "Try it" panels: {fault}.',))

    def page(self, run: ChapterRun) -> Chapter:
        """The chapter with its panel after the cell tagged `practice`."""
        chapter, blocks = run.chapter, list(run.chapter.blocks)
        if not (run.panel and self.runtime):
            return chapter
        places = [index for index, block in enumerate(blocks) if block.tagged("practice")]
        if len(places) != 1:
            raise ValueError(f"{chapter.path}: show a panel in one cell, with `tags: [practice]`")
        markup = _ON_THE_PAGE.format(
            name=chapter.name,
            top="../" * chapter.path.count("/"),
            folder=FOLDER,
            stub=_attribute(run.panel["stub"]),
            solution=_attribute(run.panel["solution"]),
        )
        blocks.insert(places[0] + 1, Block("verbatim", markup))
        return chapter.with_blocks(blocks)

    def write(self, runs: list[ChapterRun], site: Path) -> None:
        """Add the runtime, the scripts, and for each panel a zip of its modules and data."""
        if not self.runtime:
            return
        folder, scripts = site / FOLDER, self.root / SCRIPTS
        shutil.copytree(self.runtime, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        copy_files([scripts / "panel.js", scripts / "worker.js"], scripts, folder)
        (folder / "chapters").mkdir(exist_ok=True)
        for run in filter(lambda run: run.panel, runs):
            with zipfile.ZipFile(folder / f"chapters/{run.chapter.name}.zip", "w") as bundle:
                for name, text in sorted({**run.panel["files"], **run.attachments}.items()):
                    # A ZipInfo has a fixed date, so that each build gives the same bytes.
                    bundle.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)


def for_notebook(run: ChapterRun) -> Chapter:
    """The chapter with the stub at its end, where the reader's names can hide none of its own."""
    blocks = [block for block in run.chapter.blocks if not block.tagged("practice")]
    if run.panel:
        blocks += [
            Block("prose", "\n## Try it\n\nReplace each `...`, and run the cell to check it.\n"),
            Block("cell", _IN_THE_NOTEBOOK.format(**run.panel)),
        ]
    return run.chapter.with_blocks(blocks)


@functools.cache
def _runtime_or_cause(editor: Path) -> Path | str:
    """Asked once, since a preview would otherwise wait for a failing download after each save."""
    try:
        return fetch_runtime(editor)
    except Unavailable as error:
        return str(error)


def _attribute(code: str) -> str:
    """On one line, so that no line of it can end the block around it."""
    return html.escape(code).replace("\n", "&#10;")
