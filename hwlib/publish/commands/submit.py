"""`hwlib submit`: one assignment as a PDF, and a zip of that PDF with all that rebuilds it."""

import re
import shutil
import zipfile
from functools import partial
from importlib import metadata
from pathlib import Path

from hwlib.publish.commands.init import write_frame
from hwlib.publish.deliver import check_free, deliver
from hwlib.publish.execute.cache import data_set_files, named_files
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.files import copy_files, files_under, scratch_folder
from hwlib.publish.quarto.document import Cover, render_document
from hwlib.publish.quarto.program import installation
from hwlib.publish.source.book import PACKAGE, Assignment, Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.cuts import without_extras
from hwlib.publish.workers import say, side_by_side

_README = """\
{name}.pdf was made from the files in this folder. To make it again, with Python 3.11 or later:

    python -m pip install -r requirements.txt
    python -m hwlib submit {name} --author "Your Name" --out rebuilt{options}

`python -m hwlib build` makes the same chapters into a site.
"""


def submit(book: Book, assignment: Assignment, cover: Cover, extras: bool, out: Path) -> None:
    """Write ASSIGNMENT.pdf and ASSIGNMENT.zip in `out`."""
    pdf, archive = f"{assignment.name}.pdf", f"{assignment.name}.zip"
    check_free(out, [pdf, archive])
    installation()
    say(f"Using the report in {book.root}, with the authors: {'; '.join(cover.authors)}")
    chapters = [chapter if extras else without_extras(chapter) for chapter in assignment.chapters]
    runs = side_by_side(partial(_run, book, chapter) for chapter in chapters)
    with scratch_folder() as finished, scratch_folder() as contents:
        _gather(book, assignment, runs, contents)
        readme = _README.format(name=assignment.name, options=" --extras" * extras)
        (contents / "README.txt").write_text(readme, encoding="utf-8")
        say("Rendering the PDF")
        render_document(book, [run.chapter for run in runs], cover, finished / pdf)
        shutil.copy(finished / pdf, contents)
        with zipfile.ZipFile(finished / archive, "w", zipfile.ZIP_DEFLATED) as bundle:
            for file in files_under(contents):
                bundle.write(file, file.relative_to(contents))
        say("Wrote " + ", ".join(str(out / name) for name in deliver(finished, out)))


def _run(book: Book, chapter: Chapter) -> ChapterRun:
    say(f"Running {chapter.name}")
    with Kernel(book.root) as kernel:
        return kernel.run(chapter, {})


def _gather(book: Book, assignment: Assignment, runs: list[ChapterRun], folder: Path) -> None:
    """Copy the chapters, the library, and exactly those files that the runs used."""
    inputs = [file for run in runs for file in run.inputs]
    data_sets = data_set_files(inputs)
    used = [Path(file) for file in inputs if Path(file).is_file()]
    for chapter in assignment.chapters:
        for file in [*map(Path, named_files(book.root, chapter)), *chapter.files]:
            if not file.is_relative_to(book.root):
                raise ValueError(
                    f"{chapter.name} uses {file}, which the zip cannot hold; "
                    "move it into the report's folder"
                )
            used.append(file)
    # A report may carry its own hwlib, which is then the one that its chapters import.
    library = book.root / "hwlib" if (book.root / "hwlib/__init__.py").exists() else PACKAGE
    source = [
        file
        for file in files_under(library)
        if file.suffix in (".py", ".pyi", ".typed", ".lua")
        and not file.is_relative_to(library / "_report")
    ]
    copy_files(source, library.parent, folder)
    copy_files(used, book.root, folder)
    write_frame(book, assignment, folder)
    for name, file in data_sets.items():
        (folder / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / "data" / name)
    (folder / "requirements.txt").write_text(_requirements(runs), encoding="utf-8")


def _requirements(runs: list[ChapterRun]) -> str:
    """Pins for what hwlib requires, and for every package that a chapter imported."""
    providers = metadata.packages_distributions()
    names = {name for run in runs for module in run.imports for name in providers.get(module, [])}
    if installed := list(metadata.distributions(name="hwlib")):
        required = [line for line in installed[0].requires or [] if "extra ==" not in line]
    else:  # an unpacked submission, run in place
        required = (PACKAGE.parent / "requirements.txt").read_text(encoding="utf-8").split()
    names |= {re.split(r"[^\w.-]", line)[0] for line in required}
    pins = {f"{metadata.metadata(name)['Name']}=={metadata.version(name)}\n" for name in names}
    return "".join(sorted((pin for pin in pins if not pin.startswith("hwlib==")), key=str.lower))
