"""Class labels of any type, checked and numbered."""

import math
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from hwlib.models.inputs.columns import find_twins, like_ids
from hwlib.wording import quote, quote_list

MAX_CLASSES = 100
# Up to this many classes may have a row or two each, as in a toy problem.
MOST_LONE_CLASSES = 20


def as_labels(y: Any, name: str = "y") -> np.ndarray:
    """`y` as a flat array, each label keeping its type. A single column is flattened."""
    if isinstance(y, np.ma.MaskedArray) and y.mask.any():
        raise ValueError(f"{name} has masked labels: remove those rows.")
    # Left to itself, NumPy turns the list ["a", nan, 1] into three strings.
    labels = np.array(y, dtype=object) if isinstance(y, list | tuple) else np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        found = f"its shape is {labels.shape}" if labels.ndim else f"it is a {type(y).__name__}"
        raise ValueError(f"{name} must hold one label for each row, but {found}.")
    if labels.dtype == object and len(labels) and not isinstance(labels[0], str):
        labels = pd.Series(labels).infer_objects().to_numpy()
    return labels


def complete_labels(y: Any, name: str = "y") -> np.ndarray:
    """`as_labels`, with a ValueError if there are none or one is missing. One class will do."""
    labels = as_labels(y, name)
    if len(labels) == 0:
        raise ValueError(f"{name} has no rows: pass at least one.")
    if (gaps := pd.isna(labels)).any():
        _refuse_gap(name, labels, int(gaps.argmax()), getattr(y, "index", None))
    return labels


def class_codes(labels: np.ndarray, classes: Any) -> np.ndarray:
    """Each label's position in `classes`. Raises ValueError for one that is not there."""
    known = pd.Index(classes, dtype=object, tupleize_cols=False).tolist()
    position = {label: code for code, label in enumerate(known)}
    if len(position) < len(known):
        raise ValueError(f"classes ({quote_list(known)}) repeats a label: give each once.")
    try:
        return np.array([position[label] for label in pd.Index(labels, dtype=object).tolist()])
    except KeyError as error:
        raise ValueError(f"The label {error} is not in classes: add it there.") from None


def encode_labels(y: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return `codes, classes`, with `classes` sorted and `classes[codes]` equal to `y`.

    Raises ValueError for a missing or infinite label, labels that cannot be sorted or that differ
    only in spaces, measurements or IDs, fewer than two classes, or more than `MAX_CLASSES`.
    """
    labels = as_labels(y)
    if len(labels) == 0:
        raise ValueError("y has no rows: pass at least one row of each class.")
    if labels.dtype.kind in "biuf":
        # Two classes are the usual case, and need no hashing.
        low, high = labels[labels.argmin()], labels[labels.argmax()]
        is_high = labels == high
        counted = np.count_nonzero(is_high) + np.count_nonzero(labels == low)
        if counted == len(labels) and math.isfinite(low) and math.isfinite(high):
            return is_high.astype(np.intp), np.array([low, high])
    codes, classes = _number(labels, getattr(y, "index", None))
    if len(classes) < 2:
        raise ValueError(
            f"y holds only one class, {quote(classes[0])}: a classifier needs rows of two or more."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y holds {len(classes):,} different labels and the limit is {MAX_CLASSES}: "
            "if it is a measurement or an ID, choose another column or group its values."
        )
    fractional = classes.dtype.kind == "f" and (classes != classes.round()).any()
    if like_ids(len(classes), len(labels)) and (fractional or len(classes) > MOST_LONE_CLASSES):
        raise ValueError(
            f"y has {len(classes)} different values in {len(labels)} rows, like a measurement "
            "or an ID: choose a column of class labels, or group its values."
        )
    if isinstance(classes[0], str) and (twins := find_twins(classes, str.strip)):
        raise ValueError(f"y holds both {' and '.join(map(quote, twins))}: strip the spaces.")
    return codes, classes


def _number(labels: np.ndarray, index: Any) -> tuple[np.ndarray, np.ndarray]:
    try:
        codes, found = pd.factorize(labels)
    except TypeError:
        raise ValueError("y must hold one label for each row, not lists of them.") from None
    unusable = [-1] + [k for k, label in enumerate(found[: MAX_CLASSES + 1]) if _is_void(label)]
    if codes.min() < 0 or len(unusable) > 1:
        _refuse_gap("y", labels, int(np.argmax(np.isin(codes, unusable))), index)
    try:
        order = np.argsort(found)
    except TypeError:
        raise ValueError(
            f"y mixes types of label, or they have no order ({quote_list(found)}): "
            "make them all text or all numbers."
        ) from None
    return np.argsort(order)[codes], found[order]


def _refuse_gap(name: str, labels: np.ndarray, row: int, index: Any) -> NoReturn:
    where = quote(index[row]) if isinstance(index, pd.Index) else row
    raise ValueError(
        f"{name} is missing or infinite in row {where} ({quote(labels[row])}): "
        "label that row or remove it."
    )


def _is_void(label: object) -> bool:
    return not label.strip() if isinstance(label, str) else label in (np.inf, -np.inf)
