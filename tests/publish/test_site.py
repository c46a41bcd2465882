import os
import signal
import subprocess
import sys
import time

import pytest


def page(report, name="dice"):
    return (report / f"_site/problems/{name}.html").read_text()


def start(report, *arguments):
    command = [sys.executable, "-m", "hwlib", *arguments]
    return subprocess.Popen(
        command, cwd=report, stderr=subprocess.PIPE, text=True, start_new_session=True
    )


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_build_reuses_what_it_can_and_is_never_stale(report, hwlib, edit, pdf_text, snapshot):
    hwlib(report, "build")
    assert "the total is 600" in page(report)
    assert "Ran" not in hwlib(report, "build")

    for file, old, new, expected in [
        ("mine.py", "100", "1000", "the total is 6000"),
        ("own/rolls.txt", "3", "4", "the total is 7000"),
        ("problems/_note.qmd", "first", "second", "A second note"),
    ]:
        edit(report / file, old, new)
        log = hwlib(report, "build")
        assert expected in page(report) and expected in pdf_text(report / "_site/hwlib.pdf")
        assert "Rendering dice" in log and "coin" not in log
        assert ("Ran dice" in log) != file.endswith(".qmd")  # rewording runs nothing

    edit(report / "problems/dice.qmd", "{python} total`", "{python} total + 1`")
    hwlib(report, "build")
    assert "the total is 7001" in page(report)

    def pages():
        return {k: v for k, v in snapshot(report / "_site").items() if k.suffix == ".html"}

    piecemeal = pages()
    hwlib(report, "rerun", "dice", "-P", "offset=5", "--out", report.parent / "elsewhere")
    hwlib(report, "build", "--fresh")
    assert pages() == piecemeal

    # A new equation renumbers one that another page refers to.
    edit(report / "problems/dice.qmd", "SECRETPROSE", "$$ 1 $$ {#eq-dice-one}\n\nSo")
    hwlib(report, "build")
    assert "2.2</span>" in (report / "_site/index.html").read_text()


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("total > 0", "total < 0", "dice.qmd, line 39: false claim: The total is positive."),
        ("print(label)", "1 / 0", "dice.qmd, line 37: ZeroDivisionError"),
        ("print(label)", "__import__('os')._exit(1)", "dice.qmd, line 36: Python died"),
        ("{python} total`", "{python} totl`", "dice.qmd, line 42: in `totl`: NameError"),
        ("@sec-coin", "@eq-nowhere", "dice.qmd, line 50: unresolved reference eq-nowhere"),
        ("@wilson1927", "@nobody2000", "dice.qmd, line 42: unresolved citation nobody2000"),
        ("#sec-coin-a", "#sec-coin-z", "dice.qmd, line 50: nothing is at the link"),
        ("\\sum_i", "\\summ_i", "dice.qmd, line 44: bad formula"),
    ],
)
def test_a_fault_fails_the_build_and_names_the_chapter(report, hwlib, edit, old, new, error):
    edit(report / "problems/dice.qmd", old, new)
    assert error in hwlib(report, "build", fails=True)
    assert not (report / "_site").exists()


def test_rival_and_interrupted_builds_leave_the_site_whole(report, hwlib, edit, snapshot):
    rivals = [start(report, "build") for _ in range(2)]
    assert [rival.wait() for rival in rivals] == [0, 0]
    good = snapshot(report / "_site")

    stall = "Path('started').touch(); __import__('time').sleep(600)"
    edit(report / "problems/dice.qmd", "print(label)", stall)
    build = start(report, "build")
    wait_until((report / "started").exists)
    os.killpg(build.pid, signal.SIGINT)
    assert "Traceback" not in build.communicate(timeout=60)[1]
    assert build.returncode and snapshot(report / "_site") == good

    edit(report / "problems/dice.qmd", stall, "print(label)")
    assert "Ran" not in hwlib(report, "build")


def test_out_keeps_the_users_files(report, hwlib, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "index.html" in hwlib(report, "build", "--out", tmp_path, fails=True)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_plain_quarto_renders_the_same_report(report, pdf_text):
    from hwlib.publish.quarto.program import quarto

    result = quarto("render", folder=report)
    assert result.returncode == 0, result.stderr
    assert "the total is 600" in page(report)
    assert "the total is 600" in pdf_text(report / "_site/hwlib.pdf")
    assert (report / "_site/assets/katex/katex.min.js").exists()


def test_appendices_and_numbered_callouts_reach_the_pdf(report, hwlib, edit, pdf_text):
    edit(
        report / "_quarto.yml",
        "  - references.qmd\n",
        "  - references.qmd\n  appendices: [more.qmd]\n",
    )
    (report / "more.qmd").write_text(
        "# More {#sec-more}\n\n$$ 1 $$ {#eq-more}\n\n::: {#lem-more}\nSo.\n:::\n\n"
        '::: {#nte-more .callout-note title="Heed"}\nThis.\n:::\n'
    )
    edit(report / "index.qmd", "See", "@sec-more, @eq-more, @lem-more and @nte-more. See")
    hwlib(report, "build")
    text = pdf_text(report / "_site/hwlib.pdf")
    assert "Appendix A, Equation A.1, Lemma A.1 and Note A.1. See Equation 2.1" in text
    assert "Note A.1. Heed" in text
