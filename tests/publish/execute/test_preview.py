"""One afternoon with `hwlib preview`, seen from a browser."""

import json
import os
import shutil
import signal
import subprocess
import sys
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect, sync_playwright

from hwlib.publish.live.saves import MOST_REPEATS, Response, Saves

PATIENCE = 300_000  # milliseconds
SAVES_A_FIGURE = """\
import matplotlib.pyplot as plt
plt.plot(rolls); plt.savefig("myplot.png"); plt.close()
print(label)"""


@pytest.fixture
def page():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as b:
        yield b.new_page()
    expect.set_options(timeout=None)


def test_preview_is_a_place_to_work(report, edit, page):
    dice = report / "problems/dice.qmd"
    edit(dice, "#| tags: [key]", "#| fig-cap: Figure: the <b>square</script>")
    command = [sys.executable, "-m", "hwlib", "preview", "--no-browser"]
    with subprocess.Popen(command, cwd=report, stderr=subprocess.PIPE, text=True) as preview:
        try:
            address = next(line for line in preview.stderr if "Serving" in line).split()[1]
            page.goto(f"{address}problems/dice.html")
            error, sign, text = map(page.locator, ["#hwlib-error", "#hwlib-sign", "main"])
            expect(error).to_contain_text("problems/dice.qmd, line 35")
            expect(error).to_contain_text("Figure: the <b>square</script>")

            edit(dice, "#| fig-cap: Figure: the <b>square</script>", "#| tags: [key]")
            expect(text).to_contain_text("the total is 600")
            expect(error).to_be_hidden()

            edit(dice, "print(label)", "__import__('os').write(2, b'Endless\\n')\nwhile True: pass")
            next(line for line in preview.stderr if "Endless" in line)
            expect(sign).to_have_text("Rebuilding…")
            edit(dice, "while True: pass", "1 / 0")
            expect(error).to_contain_text("line 38ZeroDivisionError")
            expect(error).to_be_visible()
            expect(text).to_contain_text("the total is 600")

            edit(dice, "1 / 0", SAVES_A_FIGURE)
            edit(dice, "square.svg", "myplot.png")
            expect(text.locator("img[src$='myplot.png']")).to_be_visible()
            next(line for line in preview.stderr if "up to date" in line)
            edit(report / "mine.py", "100", "500")
            expect(text).to_contain_text("the total is 3000")
            edit(report / "own/rolls.txt", "3", "4")
            expect(text).to_contain_text("the total is 3500")
            expect(sign).to_be_hidden()

            assert not list(report.glob(".hwlib/pdf*"))
            assert urlopen(f"{address}hwlib.pdf").read().startswith(b"%PDF")
            assert "3500" in str(json.load(urlopen(f"{address}notebooks/dice.ipynb")))
        finally:
            preview.send_signal(signal.SIGINT)
        log = preview.stderr.read()
    expect(sign).to_contain_text("The preview has stopped")
    assert log.count("Ran dice") == log.count("Rendering dice") == 2, log
    assert "coin" not in log and "Traceback" not in log


def save(file, when=None):
    file.touch()
    if when:
        os.utime(file, (when, when))
    return [file]


def test_what_a_cell_wrote_is_no_save_until_the_author_changes_it(tmp_path):
    saves, module = Saves(), tmp_path / "written.py"
    saves.cells_started()
    saves.cell_wrote(str(module))
    assert saves.respond_to(save(module)) == Response.NONE
    saves.cells_ended()
    assert saves.respond_to([module]) == Response.NONE
    assert saves.respond_to(save(module, module.stat().st_mtime + 600)) == Response.AT_ONCE


def test_another_programs_files_cannot_rebuild_for_ever(tmp_path):
    saves = Saves()
    saves.cells_started()
    responses = [saves.respond_to(save(tmp_path / f"{n}.log")) for n in range(MOST_REPEATS + 1)]
    assert responses == [Response.AT_ONCE, Response.AFTERWARDS, Response.AFTERWARDS, Response.NONE]
    assert saves.respond_to(save(tmp_path / "c.qmd")) == Response.AT_ONCE
