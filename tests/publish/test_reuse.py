"""A site that was brought up to date edit by edit is the one that a fresh build makes."""

import shutil

import pytest

FIGURE = """
```{python}
#| label: fig-dice-line
#| fig-cap: A line.
import matplotlib.pyplot as plt
plt.plot(rolls);
```
"""


@pytest.fixture
def rebuild(report, hwlib, snapshot, monkeypatch):
    """Builds, checks every byte against a fresh build, and returns what the first build said."""
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")  # the PDF's date
    state, saved = report / ".hwlib", report.parent / "saved"

    def build():
        log, piecemeal = hwlib(report, "build"), snapshot(report / "_site")
        state.rename(saved)
        shutil.copytree(saved / "runs", state / "runs")
        assert "Rendering the site" in hwlib(report, "build")
        fresh = snapshot(report / "_site")
        assert {
            name for name in fresh | piecemeal if fresh.get(name) != piecemeal.get(name)
        } == set()
        shutil.rmtree(state)
        saved.rename(state)
        return log

    return build


def append(file, text):
    file.write_text(f"{file.read_text()}\n{text}\n")


def test_edits_that_concern_one_chapter_leave_the_others_alone(report, hwlib, edit, rebuild):
    dice, coin = report / "problems/dice.qmd", report / "problems/coin.qmd"
    append(dice, f"{FIGURE}\n::: {{#exr-dice}}\nRoll.\n:::\n\nAs typed: `{{{{{{< env HOME >}}}}}}`")
    hwlib(report, "build")

    append(coin, "## New\n\nSee @fig-dice-line, @exr-dice and @eq-dice-total [@sobol1967].")
    append(coin, "And [this](dice.qmd#fig-dice-line), or [that](dice.qmd#sec-dice-total).")
    log = rebuild()
    assert "Rendering coin" in log and "the site" not in log and "dice" not in log

    edit(dice, "plt.plot(rolls);", "plt.plot(rolls[::-1]);")
    log = rebuild()
    assert "Rendering dice" in log and "the site" not in log and "coin" not in log


def test_edits_that_bear_on_other_chapters_reach_them(report, hwlib, edit, rebuild):
    dice, coin = report / "problems/dice.qmd", report / "problems/coin.qmd"
    append(dice, FIGURE)
    hwlib(report, "build")

    edit(dice, "SECRETPROSE", "$$ 1 $$ {#eq-dice-one}\n\nSo")  # renumbers what the index cites
    edit(dice, FIGURE, "")
    log = rebuild()
    assert "Rendering index" in log and "the site" not in log

    append(coin, "A work that is new to the bibliography [@owen1997].")
    log = rebuild()
    assert "Rendering references" in log

    append(coin, "::: {#lem-coin}\nThe book's first lemma.\n:::\n\nSee @eq-dice-two.")
    append(dice, "$$ 2 $$ {#eq-dice-two}")
    rebuild()

    edit(dice, " {#eq-dice-total}", "")
    assert "index.qmd, line 3: unresolved reference eq-dice-total" in hwlib(
        report, "build", fails=True
    )


def test_an_underlined_title_reaches_every_sidebar(report, hwlib, edit):
    edit(report / "problems/dice.qmd", "# Loaded dice {#sec-dice}", "Loaded dice\n===========")
    hwlib(report, "build")
    edit(report / "problems/dice.qmd", "Loaded dice", "Honest dice")
    hwlib(report, "build")
    assert "Honest dice" in (report / "_site/index.html").read_text()
