"""Every mistake is named at the line that an editor shows. In each case HERE marks that line."""

import pickle

import pytest

from hwlib.publish.execute import interpreter
from hwlib.publish.execute.run import run_directly
from hwlib.publish.source.chapter import find_place, read_chapter
from hwlib.publish.source.places import Place, SourceError

OPENING = "---\ntitle: Mine\ntoc: false\n---\n\n{{< include _intro.qmd >}}\n\n"
INTRO = {"problems/_intro.qmd": "One\x0c\n\n«a = 1»\n\nTwo\u2028 `{python} a`\n"}

IN_CODE = {
    "exception": ("«#| echo: false\n\n\nb = 2\nb / 0  # HERE\nb»", {}, "ZeroDivisionError"),
    "earlier cell": (
        "«def f():\n    return {}['HERE']»\n\n«\nf()»",
        {},
        "KeyError: 'HERE' (called from problems/c.qmd, line 15)",
    ),
    "module": ("«import mine\nmine.f()»", {"mine.py": "\ndef f():\n    HERE\n"}, "NameError"),
    "library": ("«import numpy as np\n\nnp.linalg.inv([[0]])  # HERE»", {}, "Singular matrix"),
    "colon": ("«b = 2\nfor i in b  # HERE\n    pass»", {}, "SyntaxError: expected ':'"),
    "bracket": ("«b = 2\nc = (1,  # HERE\nd = 3»", {}, "SyntaxError"),
    "indent": ("«b = 2\nif b:\nHERE = 1»", {}, "after 'if' statement on line 10"),
    "return": ("«b = 2\nreturn b  # HERE»", {}, "'return' outside function"),
    "module's syntax": ("«import mine»", {"mine.py": "a = 1\nif HERE\n"}, "expected ':'"),
    "text's syntax": ("«b = 2\neval('HERE +')»", {}, "SyntaxError: invalid syntax"),
    "inline": ("A `{python} a`\nand\n`{python} HERE`.", {}, "in `HERE`: NameError"),
    "inline syntax": ("A\n`{python} HERE +` b", {}, "SyntaxError"),
    "include": ("{{< include _b.qmd >}}", {"problems/_b.qmd": "\n«HERE»"}, "NameError"),
    "claim": (
        "«from hwlib.report import claim\nclaim(a < 0, 'HERE')»",
        {},
        ": false claim: HERE",
    ),
    "input": ("«\ninput('HERE')»", {}, "nobody can answer input()"),
    "exit": ("«import sys\nsys.exit('HERE')»", {}, "SystemExit"),
    "after a magic": ("«%matplotlib inline\nb = 2\nHERE»", {}, "NameError"),
    "in a list": ("1. So\n\n   ```{python}\n   b = 2\n   HERE\n   ```", {}, "NameError"),
}
IN_MARKUP = {
    "fence": ("```{python} HERE\nb = 2\n\nWords", "code block is never closed"),
    "fence before a cell": ("```{python} HERE\nb = 2\n\nWords\n\n«c = 3»", "never closed"),
    "div": ("::: {.HERE}\nA\n\n::: {.answer}\nB\n:::", "::: block is never closed"),
    "inner div": (":::: {.problem}\n::: {.HERE}\nB\n::::", "::: block is never closed"),
    "caption": ("«#| label: fig-a\n#| fig-cap: HERE: the square\nb = 2»", "with quotes around"),
    "open quote": ('«#| fig-cap: "HERE\n#| label: fig-a\nb = 2»', "bad YAML"),
    "backslash": ('«#| label: fig-a\n#| fig-cap: "HERE $\\sigma$"»', "single quotes"),
    "no colon": ("«#| echo HERE\nb = 2»", "name: value"),
    "switch": ("«#| label: a\n#| echo: HERE»", "`echo` takes true or false"),
    "late option": ("«# Your code.\n#| label: HERE»", "top of its cell"),
    "include": ("{{< include HERE.qmd >}}", "there is no file problems/HERE.qmd"),
}


def check(root, error, cause, files):
    [(file, number, line)] = [
        (name, number, line)
        for name in ["problems/c.qmd", *files]
        for number, line in enumerate((root / name).read_text("utf-8").split("\n"), start=1)
        if "HERE" in line
    ]
    message = str(error.value)
    assert message.startswith(f"{file}, line {number}: ") and message.endswith(line.strip())
    assert cause in message and "\n" not in message


@pytest.mark.parametrize("directly", [False, True], ids=["kernel", "directly"])
@pytest.mark.parametrize(("source", "files", "cause"), IN_CODE.values(), ids=IN_CODE)
def test_a_mistake_in_code(kernel, write, directly, source, files, cause):
    chapter = write(kernel.root, OPENING + source, INTRO | files, newline="\r\n")
    with pytest.raises(SourceError) as error:
        run_directly(kernel.root, chapter, {}) if directly else kernel.run(chapter, {})
    check(kernel.root, error, cause, files)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("«#| echo: false\n__import__('os')._exit(1)  # HERE»", "Python died"),
        ("«class A:\n    def _repr_html_(self):\n        HERE\nA()»", "NameError"),
        ("«while True:\n    print('HERE' * 999)»", "prints more than"),
        ("«import matplotlib.pyplot as p; p.title('$\\\\HERE$');»", "Unknown symbol"),
    ],
    ids=["crash", "repr", "flood", "figure"],
)
def test_a_mistake_that_only_a_kernel_meets(kernel, write, source, cause):
    with pytest.raises(SourceError) as error:
        kernel.run(write(kernel.root, OPENING + source, INTRO), {})
    check(kernel.root, error, cause, {})


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("source", "cause"), IN_MARKUP.values(), ids=IN_MARKUP)
def test_a_mistake_in_markup(tmp_path, write, newline, source, cause):
    with pytest.raises(SourceError) as error:
        write(tmp_path, OPENING + source, INTRO, newline)
    check(tmp_path, error, cause, {})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"---\ntoc: false\ntitle: A: b\n---\n", "line 3: bad YAML"),
        (b"---\ntitle: A\n\nText\n", "line 1: this front matter is never closed"),
        (b"# A\n\nText\n:::\n", "line 4: this ::: closes nothing"),
        ("# A\r\n\r\nJosé\r\n".encode("cp1252"), "line 3: this is not UTF-8"),
    ],
)
def test_a_mistake_in_the_file(tmp_path, content, message):
    (tmp_path / "c.qmd").write_bytes(content)
    with pytest.raises(SourceError, match=f"^c.qmd, {message}"):
        read_chapter(tmp_path, "c.qmd")


def test_a_fragment_is_found_after_a_value_of_many_lines(kernel, write):
    source = (
        "«from hwlib.report import Markdown\nMarkdown('$y$')»\n\n"
        "`{python} Markdown('a\\n\\nb $v$\\n')` and `{python} (1 +\n2)`\n$$ x +\n  z $$"
    )
    chapter = kernel.run(write(kernel.root, source), {}).chapter
    lines = [find_place([chapter], fragment).line for fragment in ("$y$", "$v$", "x+z", "z")]
    assert lines == [3, 6, 8, 9]
    assert find_place([chapter], "absent") is None


def test_an_error_crosses_between_processes():
    error = SourceError(Place("c.qmd", 3, "x"), "cause")
    assert str(pickle.loads(pickle.dumps(error))) == "c.qmd, line 3: cause | x"


def test_a_long_cell_is_named(tmp_path, write, monkeypatch):
    def say_at(place, message):
        (tmp_path / "said").write_text(f"{place}: {message}")

    monkeypatch.setattr(interpreter, "LONG_STEP", 0)
    monkeypatch.setattr(interpreter, "say_at", say_at)
    source = "# A\n\n«while not __import__('os').path.exists('said'): pass»"
    run_directly(tmp_path, write(tmp_path, source), {})
    assert (tmp_path / "said").read_text().startswith("problems/c.qmd, line 4: still running")
