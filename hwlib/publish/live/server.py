"""Serving the last good pages on this machine, with the state of the rebuild."""

import contextlib
import html
import json
import os
import threading
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from hwlib.publish.files import digest
from hwlib.publish.live.signs import WAITING_PAGE, with_signs
from hwlib.publish.site import Site
from hwlib.publish.source.places import SourceError
from hwlib.publish.workers import Stopped

# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


@dataclass(frozen=True)
class Served:
    site: Site
    folder: Path


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.served: Served | None = None
        self.error: Exception | None = None
        self.busy = "Building…"
        self.has_tried = threading.Event()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def status(self, served: Served | None) -> dict[str, object]:
        version = served and digest(served.site.key)
        return {"version": version, "busy": self.busy, "error": self.error and _parts(self.error)}


def _parts(error: Exception) -> list[str]:
    """The place, the cause and the source."""
    if isinstance(error, SourceError) and error.place:
        return [str(error.place), error.cause, error.place.source.strip()]
    return ["The report could not be built", str(error), ""]


class _Handler(SimpleHTTPRequestHandler):
    server: Server
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _TYPES

    def do_GET(self) -> None:
        if self.path == "/.status":
            status = self.server.status(self.server.served)
            return self._send(json.dumps(status), "application/json")
        if "text/html" not in self.headers.get("Accept", ""):
            self.server.has_tried.wait(60)  # only a browser can use a page that says to wait
        served = self.server.served
        if served is None:
            return self._send_page(WAITING_PAGE % "The report will appear here.", served)
        self.directory = str(served.folder)
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if kind := served.site.downloads.get(file.relative_to(served.folder).as_posix()):
            return self._send_download(served, kind)
        if file.suffix != ".html":
            return super().do_GET()
        if file.is_file():
            return self._send_page(file.read_text(encoding="utf-8"), served)
        absent = 'The report has no such page. <a href="/">Go to its first page.</a>'
        return self._send_page(WAITING_PAGE % absent, served, 404)

    def do_HEAD(self) -> None:
        self.send_error(501)

    def _send_download(self, served: Served, kind: str) -> None:
        """The PDF and the notebooks are made only when someone follows a link to them."""
        try:
            self.directory = str(served.site.part(kind))
        except Stopped:
            again = '<meta http-equiv="refresh" content="1">You saved; starting again…'
            return self._send_page(WAITING_PAGE % again, served, 503)
        except (ValueError, OSError) as error:
            return self._send_page(WAITING_PAGE % html.escape(str(error)), served, 500)
        return super().do_GET()

    def _send_page(self, page: str, served: Served | None, code: int = 200) -> None:
        self._send(with_signs(page, self.server.status(served)), "text/html", code)

    def _send(self, text: str, content_type: str, code: int = 200) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a page that reloads drops its requests
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        """Requests are of no interest to an author."""
