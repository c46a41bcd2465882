"""Fitted models, reported as plain tables."""

from collections.abc import Mapping

import numpy as np

from hwlib.report import Markdown, table, text
from problems.code.forest.given import Sample

MOST_COLUMNS = 9
NO_BREAK = "\N{NO-BREAK SPACE}"


def coefficients(sample: Sample, models: Mapping[str, np.ndarray]) -> Markdown:
    """A row for each term, and a column for each model and class but the reference.

    Columns that would not fit go on in further tables.
    """
    terms = ["Intercept", *sample.terms]
    columns = [
        (f"{text(name)}, {model.replace(' ', NO_BREAK)}", values)
        for model, theta in models.items()
        for name, values in zip(sample.class_names[1:], theta.reshape(-1, len(terms)), strict=False)
    ]
    each = len(columns) // len(models)
    width = MOST_COLUMNS // each * each or MOST_COLUMNS
    parts = [dict(columns[first : first + width]) for first in range(0, len(columns), width)]
    return Markdown("\n\n".join(table({"Term": terms, **part}, digits=2) for part in parts))
