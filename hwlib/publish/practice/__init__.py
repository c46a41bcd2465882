"""The "Try it" panels: their place in pages, notebooks and blanks, and the browser's Python."""
