"""`hwlib preview`: serve the site on this machine, and bring it up to date after each save."""

import shutil
import tempfile
import threading
import webbrowser
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from hwlib.publish.deliver import lock
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.files import scratch_folder
from hwlib.publish.live.saves import Response, Saves, watch
from hwlib.publish.live.server import Served, Server
from hwlib.publish.site import STATE, Site
from hwlib.publish.source.book import Book
from hwlib.publish.workers import Stopped, say, stopping


def preview(root: Path, port: int, open_browser: bool) -> None:
    saves = Saves()
    with (
        Server(port) as server,
        scratch_folder() as scratch,
        Kernel(root, exact_data=False, on_write=saves.cell_wrote) as kernel,
        ThreadPoolExecutor(1) as thread,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        say(f"Serving {server.address} until you press Ctrl-C")
        if open_browser:
            # A browser in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        rebuild, is_due = thread.submit(kernel.warm_up), True
        try:
            for changed in watch(root):
                response = saves.respond_to(changed)
                is_due = is_due or response != Response.NONE
                if response == Response.AT_ONCE:
                    _stop(rebuild)
                if is_due and rebuild.done():
                    rebuild, is_due = thread.submit(_rebuild, server, kernel, saves, scratch), False
        finally:
            _stop(rebuild)
            server.shutdown()


def _stop(rebuild: Future[None]) -> None:
    with stopping():
        wait([rebuild])


def _rebuild(server: Server, kernel: Kernel, saves: Saves, scratch: Path) -> None:
    """Serve the report as it now stands, or else show why that cannot be done."""
    folder, imports = Path(tempfile.mkdtemp(dir=scratch)), set()
    server.busy = "Rebuilding…" if server.served else "Building…"
    try:
        with lock(STATE):
            saves.cells_started()
            try:
                site = Site.run(Book(kernel.root), kernel)
            finally:
                saves.cells_ended()
            site.assemble(folder, ["html"])
        imports = {name for run in site.runs for name in run.imports}
        for note in site.notes() if server.served is None else ():
            say(note)
        server.served, server.error = Served(site, folder), None
        say("The preview is up to date")
    except Stopped:
        return
    except Exception as error:  # whatever it is, the next save may mend it
        server.error = error
        say(f"Error: {' '.join(str(error).split())}")
    server.busy = ""
    server.has_tried.set()
    kernel.warm_up(imports)
    for older in scratch.iterdir():
        if not server.served or older != server.served.folder:
            shutil.rmtree(older, ignore_errors=True)
