"""Run by a plain `quarto render`, to put KaTeX beside the pages as `hwlib build` does."""

from pathlib import Path

from hwlib.publish.quarto.program import copy_katex

if not Path("assets/katex/katex.min.css").exists():
    copy_katex(Path())
