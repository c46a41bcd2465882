"""A kernel shows what Jupyter would, and one run leaves nothing to the next."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from hwlib.publish.execute import kernel as kernels
from hwlib.publish.execute.cached_run import run_page
from hwlib.publish.execute.kernel import Kernel
from hwlib.publish.execute.run import run_directly
from hwlib.publish.workers import Stopped, stopping

HABITS = [
    "print('é', 1)\nprint(2)\n3",
    "4;",
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\nprint(5)",
    "plt.plot([1, 2]);",
    "import pandas as pd\npd.DataFrame([range(30)] * 70)",
    "from IPython.display import *\ndisplay(Markdown('*a*'), HTML('<b>b</b>'))",
    "print(6)\nclear_output(wait=True)\nprint(7)\nclear_output(wait=True)",
    "shown = display(8, display_id=True)\nshown.update(9)",
    "for i in range(3):\n    print(f'\\r{i}', end='')",
    "%%capture\nprint(10)",
    "import asyncio\nawait asyncio.sleep(0, 11)",
]
SLIDER = """«from hwlib.plots.slider import slider
from hwlib.plots.style import new_figure
drawn = []
slider(lambda value: drawn.append(value) or new_figure()[0], [1, 2, 3], "a", start=1)»

`{python} len(set(drawn))`"""


def shown(outputs):
    return [(item["output_type"], item.get("text"), item.get("data")) for item in outputs]


def printed(run):
    return "".join(item.get("text", "") for block in run.chapter.blocks for item in block.outputs)


def test_the_outputs_are_those_of_jupyter(kernel, write, monkeypatch):
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    monkeypatch.delenv("MPLBACKEND")
    notebook = new_notebook(cells=[*map(new_code_cell, HABITS)])
    theirs = NotebookClient(notebook, coalesce_streams=True).execute().cells
    ours = kernel.run(write(kernel.root, "\n".join(f"«{code}»" for code in HABITS)), {})
    for block, cell in zip(ours.chapter.blocks, theirs, strict=True):
        assert shown(block.outputs) == shown(cell.outputs), block.text


def test_a_cell_that_may_fail_shows_its_error(kernel, write):
    run = kernel.run(write(kernel.root, "«#| error: true\nprint(1)\n1 / 0»"), {})
    text, error = run.chapter.blocks[0].outputs
    assert (text["text"], error["ename"]) == ("1\n", "ZeroDivisionError")


@pytest.mark.parametrize(
    ("forks", "reuse"), [(kernels.FORKS, False), (False, False), (False, True)]
)
def test_a_run_leaves_nothing_to_the_next(tmp_path, write, monkeypatch, capfd, forks, reuse):
    monkeypatch.setattr(kernels, "FORKS", forks)  # Windows and macOS do not fork
    look = """«import os, sys, numpy as np, pandas as pd, matplotlib.pyplot as plt, mine
print(mine.value, np.array([1 / 3]), pd.options.display.precision, plt.rcParams['font.size'])
print(os.environ.get('A'), 'b' in dir(), os.environ['VECLIB_MAXIMUM_THREADS'])
print([link for link in __import__('psutil').net_connections() if link.pid == os.getpid()])
plt.plot([1]);»"""
    meddle = """«import secret, warnings
b = open('secret.txt').read()
np.set_printoptions(precision=2); pd.set_option('display.precision', 1); plt.rc('font', size=3)
os.environ['A'] = 'a'; os.chdir('problems'); warnings.warn('Careful')»"""
    files = {"mine.py": "value = 1", "secret.py": "", "secret.txt": ""}
    with Kernel(tmp_path, reuse=reuse) as kernel:
        first = kernel.run(write(tmp_path, f"{look}\n{meddle}", files), {})
        second = kernel.run(write(tmp_path, look, {"mine.py": "value = 2"}), {})
    assert printed(second) == "2 [0.33333333] 6 10.0\nNone False 1\n[]\n"
    assert "image/png" in second.chapter.blocks[0].outputs[-1]["data"]
    own = [{Path(file).name for file in run.inputs} & files.keys() for run in (first, second)]
    assert own == [files.keys(), {"mine.py"}]
    assert capfd.readouterr().err == "problems/c.qmd, line 12: UserWarning: Careful\n"


def test_one_reports_modules_never_serve_another(tmp_path, write):
    source = "«import mine\nfrom problems.code.c import given»\n`{python} mine.a + given.b`"
    for folder, number in [("one", 1), ("two", 2), ("two", 3)]:
        root = tmp_path / folder
        files = {"mine.py": f"a = {number}", "problems/code/c/given.py": f"b = {number}0"}
        chapter = write(root, source, files)
        for name in files:
            os.utime(root / name, (0, 0))  # as if saved twice in a second
        run = run_directly(root, chapter, {})
        assert run.chapter.blocks[-1].text == f"{number}{number}"
        assert {str(root / name) for name in files} <= set(run.inputs)
    assert "mine" not in sys.modules


def test_a_run_for_a_pdf_draws_one_frame(kernel, write, monkeypatch):
    chapter = write(kernel.root, SLIDER)
    assert kernel.run(chapter, {}).chapter.blocks[-1].text.strip() == "3"
    monkeypatch.setattr(kernel, "pdf_only", True)
    blocks = kernel.run(chapter, {}).chapter.blocks
    assert blocks[-1].text.strip() == "1" and "image/svg+xml" in blocks[0].outputs[0]["data"]


def test_a_stored_run_follows_its_headings_values_and_products(kernel, write, tmp_path, capsys):
    source = """# T {#sec-t}
«#| tags: [parameters]
n = 1»
## Old {#sec-a}
«from hwlib import fit_binary
from hwlib.report import listing
open('made.svg', 'w').write(str(n))
listing(fit_binary)»
![A picture.](made.svg)"""

    def run(source, **values):
        result = run_page(kernel, write(kernel.root, source), tmp_path, "context", values)
        return result, "Ran" in capsys.readouterr().err

    made = kernel.root / "made.svg"
    assert made in run(source)[0].chapter.files
    result, ran = run(source.replace("Old", "New"))
    assert [(entry["section"], entry["label"]) for entry in result.listings] == [("New", "sec-a")]
    assert not ran
    made.unlink()
    assert run(source)[1] and made.read_text() == "1"
    assert run(source, n=2)[1] and made.read_text() == "2"


def test_an_endless_run_can_be_stopped(tmp_path, write):
    chapter = write(tmp_path, "«open('started', 'w').close()\nwhile True: pass»")
    with ThreadPoolExecutor(1) as thread:

        def stop(_):
            with stopping():
                pass

        with Kernel(tmp_path, on_write=stop) as kernel, pytest.raises(Stopped):
            thread.submit(kernel.run, chapter, {}).result()


def test_an_endless_run_ends_with_its_command(tmp_path, write):
    write(tmp_path, "«import os\nos.write(2, b'%d\\n' % os.getpid())\nwhile True: pass»")
    code = (
        "from hwlib.publish.execute.kernel import *; from hwlib.publish.source.chapter import *\n"
        "with Kernel(Path()) as kernel: kernel.run(read_chapter(Path(), 'problems/c.qmd'), {})"
    )
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stderr=-1) as command:
        worker = psutil.Process(int(command.stderr.readline()))
        command.kill()
        command.wait()
        command.stderr.read()  # ends when the last process that holds the pipe has gone
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
