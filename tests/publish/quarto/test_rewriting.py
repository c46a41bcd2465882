"""What is done to a chapter and to a site without Quarto."""

import json

import pytest

from hwlib.publish.quarto.dollars import with_dollars
from hwlib.publish.quarto.outputs import for_print
from hwlib.publish.quarto.patches import patch_site
from hwlib.publish.quarto.project import notebook_json
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.places import Place, SourceError
from hwlib.report import text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"so \( x \) and \[y = 1\]", "so $x$ and $$y = 1$$"),
        ("$ x^2 $, $y = 1 $ and $ n $", "$x^2$, $y = 1$ and $n$"),
        ("$5 or $6:\n$$x$$", "\\$5 or \\$6:\n$$x$$"),
        ("$$\n\nx\n\n$$", "$$\nx\n$$"),
    ],
)
def test_other_delimiters_become_dollars(typed, meant):
    assert with_dollars(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        r"`\(x\)` and ``a ` $ x^2 $``",
        r"a source \[1\], and \\(a break\\)",
        "from $5 to x_1 and $6, or 5 $ + 6 $",
        "$a$ + b = $c$",
        "$$ a \\\\[2pt] b \\] $$",
        "\\begin{align} a \\\\[2pt] \\text{ $ x^2 $ } \\end{align}",
    ],
)
def test_what_is_no_such_formula_stays(typed):
    assert with_dollars(typed) == typed


def test_a_users_brackets_are_not_a_formula():
    source = "Called `{python} text(label)`."
    block = Block("prose", source, (Place("a.qmd", 1, source),)).filled([text("(x) [a=b]")])
    assert "$" not in notebook_json(Chapter("a.qmd", [block]))


def test_text_between_rules_is_not_taken_for_settings():
    page = Chapter("a.qmd", [Block("prose", "---\nResult: five\n\n---\nnocite: a\n---")])
    lines = json.loads(notebook_json(page))["cells"][-1]["source"]
    assert "".join(lines) == "---\n\nResult: five\n\n---\nnocite: a\n---"


def showing(output, code="show()"):
    places = tuple(Place("a.qmd", 7 + n, line) for n, line in enumerate(code.split("\n")))
    return Chapter("a.qmd", [Block("cell", code, places, outputs=[output])])


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (
            {"data": {"text/html": "<script></script>", "text/plain": "<a.HTML object>"}},
            "text/html",
        ),
        ({"data": {"application/vnd.plotly.v1+json": {}}}, "plotly"),
        ({"name": "stderr", "text": "Glyph 44608 (x) missing from font(s) DejaVu."}, "has no 김"),
    ],
)
def test_an_output_that_cannot_be_printed_is_refused_unless_hidden(output, cause):
    with pytest.raises(SourceError, match=f"a.qmd, line 7: .*{cause}"):
        for_print(showing(output))
    hidden = showing(output, "#| output: false\nshow()")
    assert for_print(hidden) == hidden


def test_a_sliders_frames_never_reach_pandoc():
    page = showing({"data": {"text/markdown": "Before.\n\n```{=html}\n<input FRAMES>\n```"}})
    assert "FRAMES" in notebook_json(page)
    assert "FRAMES" not in notebook_json(for_print(page))
    assert "Before." in notebook_json(for_print(page))


SITE = {
    "index.html": '<script src="site_libs/tabsets.js" type="module"><script src="a/quarto.js" '
    'type="module"><a href="./"><div id="quarto-search"><main></main>',
    "search.json": '[{"href": "index.html"}]',
    "site_libs/quarto-html/tabsets/tabsets.js": "export function init() {}",
    "site_libs/quarto-html/quarto.js": 'import * as tabsets from "./tabsets/tabsets.js";',
    "site_libs/quarto-search/quarto-search.js": 'window.location.protocol === "file:" && '
    '!shownWarning; await fetch(offsetURL("search.json"))',
}


@pytest.mark.parametrize(
    "gone", ['tabsets.js" type', "/quarto.js", 'href="./"', "<main>", "import", "!shown", "await"]
)
def test_a_patch_that_does_not_match_fails(tmp_path, gone):
    for folder, word in (("same", gone), ("changed", "other")):
        for name, content in SITE.items():
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / name).write_text(content.replace(gone, word), encoding="utf-8")
    patch_site(tmp_path / "same")
    with pytest.raises(ValueError, match="which hwlib patches"):
        patch_site(tmp_path / "changed")
