import functools
import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from hwlib.data import sources
from hwlib.fetch import cache_folder, fill_once

ROOT = Path(__file__).resolve().parents[2]
SUB_PATH = "/courses/statistics/"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole site, built from this checkout, unless HWLIB_TEST_SITE names one."""
    if os.environ.get("HWLIB_TEST_SITE"):
        return Path(os.environ["HWLIB_TEST_SITE"]).resolve()

    def build(folder):
        command = [sys.executable, "-m", "hwlib", "build", "--out", folder / "site"]
        subprocess.run(command, cwd=ROOT, check=True)

    # Each of xdist's workers has a folder inside the run's. The first builds, and the rest wait.
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    return fill_once(shared / "book", build) / "site"


@pytest.fixture
def no_forest(tmp_path_factory):
    """Variables for a machine that has every download but the forest data, and cannot get it."""
    landsat = sources.landsat_folder()
    cache = tmp_path_factory.mktemp("cache")
    shutil.copytree(landsat, cache / "data/landsat")
    for tool in [*cache_folder().glob("quarto-*/"), *cache_folder().glob("katex-*/")]:
        (cache / tool.name).symlink_to(tool)
    return {"HWLIB_DATA": "", "HWLIB_OFFLINE": "1", "HWLIB_CACHE": str(cache)}


class UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-site"
        return super().translate_path(f"/{inside}")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def roots(site):
    handler = functools.partial(UnderSubPath, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {
            "served": f"http://127.0.0.1:{server.server_port}{SUB_PATH}",
            "file": f"{site.as_uri()}/",
        }
        server.shutdown()


@pytest.fixture
def visit(browser, roots):
    """Open a page. The test fails afterwards if the page had an error, or left the site."""
    faults, contexts = [], []

    def open_page(path, way, **device):
        def keep_inside(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        contexts.append(browser.new_context(reduced_motion="reduce", **device))
        page = contexts[-1].new_page()
        page.route(lambda url: not url.startswith(roots[way]), keep_inside)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(roots[way] + path)
        page.evaluate("document.fonts.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
