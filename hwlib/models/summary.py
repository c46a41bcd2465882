"""The summary of a linear fit."""

from typing import TYPE_CHECKING

import numpy as np
from scipy.special import ndtr

from hwlib.summary import Summary, Table

if TYPE_CHECKING:
    from hwlib.models.fit import LinearFit


def summarise(fit: "LinearFit") -> Summary:
    """The coefficients of a binary or softmax fit, and how it went."""
    return Summary.of_table(_notes(fit), _table(fit), labels=fit.params.ndim)


def _notes(fit: "LinearFit") -> list[str]:
    first, last = fit.classes[0], fit.classes[-1]
    target = f"of {last} against {first}" if fit.params.ndim == 1 else f"relative to class {first}"
    penalty = f", l2 = {fit.l2:g}" if fit.l2 else ""
    notes = [
        f"{fit.title} {target}: {fit.nobs:,} rows{penalty}.",
        f"Log-likelihood {fit.llf:.7g} after {fit.iterations:,} iterations.",
        str(fit.status),
    ]
    if fit.separated:
        notes.append("The classes are separated, so there are no standard errors.")
    elif fit.l2:
        notes.append("Standard errors treat the penalty as a normal prior.")
    return notes


def _table(fit: "LinearFit") -> Table:
    columns = {"Term": fit.terms * (len(fit.classes) - 1)}
    if fit.params.ndim == 2:
        columns = {"Class": [str(c) for c in fit.classes[1:] for _ in fit.terms], **columns}
    estimates, errors = fit.params.ravel(order="F"), fit.bse.ravel(order="F")
    columns["Estimate"] = [f"{estimate:#.6g}" for estimate in estimates]
    if np.isfinite(errors).all():
        columns["Std. error"] = [f"{error:#.4g}" for error in errors]
        # Wald tests hold only at the unpenalised maximum.
        if fit.converged and not fit.l2:
            scores = estimates / errors
            columns["z"] = [f"{z:.2f}" for z in scores]
            columns["p-value"] = [f"{p:#.2g}" for p in 2 * ndtr(-np.abs(scores))]
    return [list(columns), *zip(*columns.values(), strict=True)]
