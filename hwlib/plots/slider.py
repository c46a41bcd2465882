"""A figure with a slider. Python draws every frame; the browser only swaps pictures."""

import base64
import html
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from hwlib.plots.style import BookFigure
from hwlib.report.markdown import Markdown, rendering_page, show

MOST_FRAMES = 40

# Inline, so that the same markup works on the site and in a notebook.
_ON_INPUT = (
    "const [caption, picture] = JSON.parse(this.dataset.frames)[this.value];"
    "this.closest('.explorer, .cell, figure').querySelector('img').src = picture;"
    "this.setAttribute('aria-valuetext', caption);"
    "this.nextElementSibling.textContent = caption;"
)


@dataclass(frozen=True)
class Slider:
    """Frames that are drawn only when a page or a notebook shows them."""

    draw: Callable[[Any], BookFigure]
    values: Sequence[Any]
    label: str
    start: int
    caption: Callable[[Any], str]

    def _ipython_display_(self) -> None:
        from IPython.display import HTML

        if os.environ.get("HWLIB_PDF_ONLY"):
            show(self.draw(self.values[self.start]))
            return
        frames = [(str(self.caption(value)), self._picture(value)) for value in self.values]
        caption, picture = map(html.escape, frames[self.start])
        control = (
            f'<label class="slider"><span>{html.escape(self.label)}</span> '
            f'<input type="range" min="0" max="{len(frames) - 1}" value="{self.start}" '
            f'autocomplete="off" aria-valuetext="{caption}" oninput="{_ON_INPUT}" '
            f'data-frames="{html.escape(json.dumps(frames))}">'
            f'<span class="slider-value" aria-hidden="true">{caption}</span></label>'
        )
        if rendering_page():
            # Raw HTML inside Markdown: the PDF drops it, and Quarto adds no remote scripts.
            show(self.draw(self.values[self.start]), Markdown(f"```{{=html}}\n{control}\n```"))
        else:
            image = f'<img src="{picture}" alt="{html.escape(self.label)}" width="620">'
            show(HTML(f'<div class="explorer">{image}<br>{control}</div>'))

    def _picture(self, value: Any) -> str:
        picture = self.draw(value).encode("webp", pil_kwargs={"quality": 80, "method": 2})
        return "data:image/webp;base64," + base64.b64encode(picture).decode()


def slider(
    draw: Callable[[Any], BookFigure],
    values: Sequence[Any],
    label: str,
    *,
    start: int = 0,
    caption: Callable[[Any], str] = str,
) -> Slider:
    """The figures `draw(value)` behind a slider; a PDF shows the one at index `start`.

    `label` names what slides and `caption(value)` gives its reading, both as plain text.
    """
    values = list(values)
    if not 1 <= len(values) <= MOST_FRAMES:
        raise ValueError(f"a slider takes 1 to {MOST_FRAMES} values, not {len(values)}")
    return Slider(draw, values, label, range(len(values))[start], caption)
