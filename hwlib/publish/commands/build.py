"""`hwlib build`: run each chapter once, then make the site, the PDF and the notebooks."""

import shutil
from pathlib import Path

from hwlib.publish.deliver import check_free, deliver, lock
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.files import scratch_folder
from hwlib.publish.quarto.program import installation
from hwlib.publish.quarto.project import SITE
from hwlib.publish.site import STATE, Site
from hwlib.publish.source.book import Book
from hwlib.publish.workers import say


def build(book: Book, out: Path, *, exact_data: bool = False, fresh: bool = False) -> None:
    """Make the site in `out`, reusing whatever is still current unless `fresh`."""
    # Quarto's own output folder holds nothing but generated files, whichever program wrote them.
    is_quartos = out.resolve() == book.root / SITE
    if not is_quartos:
        check_free(out, [Path(page.path).with_suffix(".html").as_posix() for page in book.pages])
    installation()
    with lock(STATE), scratch_folder() as finished:
        if fresh:
            shutil.rmtree(STATE, ignore_errors=True)
        with Kernel(book.root, exact_data) as kernel:
            site = Site.run(book, kernel)
        site.assemble(finished)
        deliver(finished, out, group="site", overwrite=is_quartos)
    for note in site.notes():
        say(note)
    say(f"The site is at {out / 'index.html'}")
