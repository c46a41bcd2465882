"""`hwlib preview`: serve the site on this machine, and rebuild and reload it after each save."""

import os
import threading
import time
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from hwlib.fetch import Unavailable
from hwlib.publish.commands.build import build
from hwlib.publish.deliver import MANIFEST
from hwlib.publish.files import file_digest
from hwlib.publish.quarto.project import SITE
from hwlib.publish.source.book import Book
from hwlib.publish.workers import say

_RELOAD = """<script>
setInterval(async () => {
  const now = await fetch("/.version").then(reply => reply.text()).catch(() => null);
  if (now && now !== "%s") location.reload();
}, 1000);
</script>"""


class _ReloadingPages(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if self.path != "/.version" and not (file.suffix == ".html" and file.is_file()):
            return super().do_GET()
        version = file_digest(Path(self.directory) / MANIFEST)
        is_page = self.path != "/.version"
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(
            file.read_bytes() + (_RELOAD % version).encode() if is_page else version.encode()
        )

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        """Requests are of no interest to an author."""


def preview(root: Path, port: int, open_browser: bool) -> None:
    seen = _saved_times(root)
    build(Book(root), SITE)
    handler = partial(_ReloadingPages, directory=str(SITE.absolute()))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        say(f"Serving {address} until you press Ctrl-C")
        if open_browser:
            webbrowser.open(address)
        while True:
            time.sleep(0.5)
            if (now := _saved_times(root)) != seen:
                seen = now
                try:
                    build(Book(root), SITE)
                except (ValueError, Unavailable) as error:
                    say(f"Error: {error}\nThe last good site is still served.")


def _saved_times(root: Path) -> dict[str, float]:
    times: dict[str, float] = {}
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = [
            name
            for name in subfolders
            if name[0] != "."
            and name not in (SITE.name, "__pycache__")
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        paths = [os.path.join(folder, name) for name in files if name[0] != "."]
        times |= {path: os.path.getmtime(path) for path in paths if os.path.exists(path)}
    return times
