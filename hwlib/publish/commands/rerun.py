"""`hwlib rerun`: one chapter with other parameters, as a page, a PDF and its answers."""

import json
import os
import platform
import shutil
from functools import partial
from pathlib import Path

from hwlib import __version__
from hwlib.publish.deliver import check_free, deliver
from hwlib.publish.execute.cache import data_set_files, installed_versions
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import file_digest, scratch_folder, write_whole
from hwlib.publish.quarto.document import Cover, render_document
from hwlib.publish.quarto.program import installation, quarto
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.settings import Values, as_typed, declared, defaults, parse_settings
from hwlib.publish.workers import say, side_by_side
from hwlib.report import table
from hwlib.report.markdown import escape

ANSWERS_FORMAT = 1

_STATED_PACKAGES = ("numpy", "scipy", "pandas", "matplotlib", "statsmodels")


def rerun(book: Book, chapter: Chapter, settings: list[str], out: Path, paper: str) -> None:
    """Write CHAPTER.html, CHAPTER.pdf and CHAPTER.answers.json in `out`; answers.json is a copy."""
    chosen = parse_settings(chapter, settings)
    documents = [f"{chapter.name}.html", f"{chapter.name}.pdf"]
    answer_files = [f"{chapter.name}.answers.json", "answers.json"]
    check_free(out, [*documents, *answer_files])
    installation()
    say(f"Running {chapter.name}")
    with Kernel(book.root) as kernel:
        run = kernel.run(chapter, chosen)

    blocks = [block for block in run.chapter.blocks if block.kind != "title"]
    page = chapter.with_blocks([_changes(chosen), *blocks, _about(book, run, chosen)])
    answers = {
        "format": ANSWERS_FORMAT,
        "chapter": chapter.name,
        "parameters": defaults(chapter) | chosen | _paths_as_typed(chosen, settings),
        "answers": {
            name: {"value": answer["value"], "tolerance": answer["tolerance"]}
            for name, answer in run.answers.items()
        },
    }
    say("Rendering the page and the PDF")
    with scratch_folder() as finished:
        cover = Cover(chapter.title.replace("'", "’"), paper=paper)
        side_by_side(
            partial(render_document, book, [page], cover, finished / name) for name in documents
        )
        text = json.dumps(answers, indent=2, ensure_ascii=False) + "\n"
        for name in answer_files:
            write_whole(finished / name, text)
        _keep_unnamed_answers(out, finished)
        say("Wrote " + ", ".join(str(out / name) for name in deliver(finished, out)))


def _paths_as_typed(chosen: Values, settings: list[str]) -> Values:
    pairs = (setting.partition("=") for setting in settings)
    typed = {name.strip(): value for name, _, value in pairs}
    return {name: typed[name] for name, value in chosen.items() if _is_file(value)}


def _keep_unnamed_answers(out: Path, finished: Path) -> None:
    """An answers.json that names no chapter has no copy under one, so it needs one of its own."""
    for file in out.glob("answers.json"):
        if "chapter" not in json.loads(file.read_text(encoding="utf-8")):
            shutil.copyfile(file, finished / "earlier.answers.json")


def _changes(chosen: Values) -> Block:
    listed = ", ".join(escape(f"{name} = {_shown(value)}") for name, value in chosen.items())
    return Block(
        "prose",
        f"This is a run with {listed or 'the default parameters'}. "
        "[About this run](#sec-about-this-run) gives its parameters, data and versions.\n",
    )


def _about(book: Book, run: ChapterRun, chosen: Values) -> Block:
    parameters = declared(run.chapter)
    values = defaults(run.chapter) | chosen
    settings = {
        "Parameter": list(parameters),
        "Value": [_shown(values[name]) or None for name in parameters],
        "Meaning": [parameter.meaning for parameter in parameters.values()],
    }
    files = {name: str(file) for name, file in data_set_files(run.inputs).items()}
    files |= {Path(value).name: value for value in values.values() if _is_file(value)}
    data = "; ".join(
        f"{escape(name)} (SHA-256 {file_digest(file)[:12]}…)" for name, file in files.items()
    )
    versions = {
        "hwlib": __version__,
        "Python": platform.python_version(),
        **{name: installed_versions()[name] for name in _STATED_PACKAGES},
        "Quarto": quarto("--version", folder=book.root).stdout.strip(),
    }
    return Block(
        "prose",
        "\n## About this run {#sec-about-this-run}\n\n"
        f"{table(settings) if parameters else ''}\n\n"
        f"**Data.** {data or 'No data file is read'}.\n\n"
        f"**Versions.** {', '.join(f'{name} {number}' for name, number in versions.items())}.",
    )


def _shown(value: object) -> str:
    """A value for a page that may be passed on, so a file goes by its name and not its path."""
    return Path(str(value)).name if _is_file(value) else as_typed(value, comma=", ")


def _is_file(value: object) -> bool:
    return isinstance(value, str) and os.path.isabs(value) and os.path.isfile(value)
