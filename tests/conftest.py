import functools
import os
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from pypdf import PdfReader

# A run in the background inherits an ignored Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ.setdefault("MPLBACKEND", "Agg")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already run side by side
if os.environ.get("HWLIB_DATA"):
    # Tests change folder, and a relative path would not follow them.
    os.environ["HWLIB_DATA"] = str(Path(os.environ["HWLIB_DATA"]).resolve())


@pytest.fixture(scope="session")
def data_file():
    def find(name):
        path = Path(os.environ.get("HWLIB_DATA", "data")) / name
        if not path.exists():
            pytest.skip(f"needs {name} in the folder that HWLIB_DATA names")
        return path

    return find


@pytest.fixture(scope="session")
def forest_data():
    from hwlib.data.sources import forest_folder
    from hwlib.fetch import Unavailable

    try:
        return forest_folder()
    except Unavailable as error:
        pytest.skip(f"needs the forest data: {error}")


@pytest.fixture(scope="session")
def hwlib():
    """Run the command in a folder. With `fails=True`, return its one-line error."""

    def run(folder, *arguments, fails=False, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "hwlib", *map(str, arguments)],
            cwd=folder,
            env={name: value for name, value in {**os.environ, **(env or {})}.items() if value},
            capture_output=True,
            encoding="utf-8",
        )
        assert bool(result.returncode) == fails, result.stdout + result.stderr
        assert "Traceback" not in result.stderr
        return result.stderr.splitlines()[-1] if fails else result.stdout + result.stderr

    return run


@pytest.fixture(scope="session")
def pdf_text():
    @functools.cache
    def read(path, _modified):
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
        return " ".join(unicodedata.normalize("NFKC", text).split())

    return lambda path: read(path, path.stat().st_mtime_ns)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where the data and the browser are known to be present, a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("HWLIB_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"may not skip here: {report.longrepr}"
    return report
