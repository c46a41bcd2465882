"""The check that a design matrix has full rank, which names the columns at fault."""

from collections.abc import Sequence

import numpy as np

from hwlib.wording import quote_list


class DependentColumnsError(ValueError):
    """Some columns are combinations of others, so their coefficients are not determined."""


def check_rank(
    factor: np.ndarray, tolerance: np.ndarray, names: Sequence[str], rows: int, penalised: bool
) -> None:
    """Raise `DependentColumnsError` if a combination of the columns of `factor` vanishes.

    `factor` is R, of the matrix's QR factorisation. `tolerance` is each column's rounding error.
    """
    _, sizes, combinations = np.linalg.svd(factor)
    vanishing = np.abs(combinations[sizes <= np.abs(combinations) @ tolerance])
    if not len(vanishing):
        return
    intercept = len(factor) - len(names)
    involved = vanishing.max(axis=0)[intercept:] > 1e-5
    columns = [name for name, flag in zip(names, involved, strict=True) if flag]
    penalty = "raise l2" if penalised else "set l2 above 0"
    if rows < len(factor):
        fault = f"X has only {rows} rows for {len(factor)} coefficients ({quote_list(columns)})"
        remedy = "add rows, drop columns"
    elif len(columns) == len(vanishing):
        one = len(columns) == 1
        fault = f"Column {quote_list(columns)} is" if one else f"Columns {quote_list(columns)} are"
        fault += " constant" if intercept else " all zero"
        remedy = "drop it" if one else "drop them"
    else:
        fault = f"Columns {quote_list(columns)} are linearly dependent"
        fault += " (counting the intercept)" if intercept else ""
        remedy = f"drop {len(vanishing)} of them"
    raise DependentColumnsError(f"{fault}, so the fit is not unique: {remedy}, or {penalty}.")
