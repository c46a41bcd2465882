"""From a name or a file to a `Dataset`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from hwlib.cells import folded, tidy
from hwlib.evaluation.splits import Split
from hwlib.fetch import Unavailable
from hwlib.models.inputs.labels import MAX_CLASSES
from hwlib.wording import quote, quote_list

from .builtin import BUILTINS
from .columns import as_categories, holds_numbers, label_key, refuse_identifier
from .dataset import About, Dataset
from .numbers import MISSING_MARKS
from .reader import read_table
from .sources import switched_on
from .stray import refuse_summary_rows
from .table import Table

_ODD_LABELS = MISSING_MARKS - {"none"}

Names = str | Sequence[str] | None
Column: TypeAlias = np.ndarray | pd.Categorical


def load_dataset(
    data: str | Path,
    *,
    target: str | None = None,
    features: Names = (),
    categorical: Names = (),
    positive: object = None,
    missing: str = "refuse",
    test: str | Path | None = None,
    stand_in: bool = False,
) -> Dataset:
    """Load "titanic", "forest" or "landsat", or read a CSV or .xlsx file.

    - `target`: the column of labels. A file needs it.
    - `features`: the columns to use, as a list or as "a,b,c"; by default all the others.
    - `categorical`: columns of numbers that stand for groups. Text columns always do.
    - `positive`: the label that the two-class view sets against the rest. For a file it is by
      default the later of two labels (1, yes, true), or the commonest of more.
    - `missing`: "refuse" empty cells in the columns used, or "drop" their rows.
    - `test`: a second file, of test rows.
    - `stand_in`: give Landsat, marked as a stand-in, if the forest data cannot be had and the
      environment variable `HWLIB_EXACT_DATA` is not set.

    Empty strings and lists mean "not given". Names and labels match whatever their case and
    stray spaces. Raises `ValueError` for a table that cannot be used as it is, and
    `hwlib.fetch.Unavailable` for a data set that cannot be found or downloaded.
    """
    key = folded(data) if isinstance(data, str) and folded(data) in BUILTINS else "file"
    target, positive = (tidy("" if text is None else text) for text in (target, positive))
    missing = folded(missing or "refuse")
    if missing not in ("refuse", "drop"):
        raise ValueError(f"missing must be 'refuse' or 'drop', not {quote(missing)}.")
    verbatim = [target, *_split_names(categorical), *_as_list(categorical)]
    try:
        tables = _read(key, data, target, verbatim, test)
    except Unavailable as error:
        # Landsat has none of the forest data's columns or labels to choose from.
        tailored = features or categorical or positive or folded(target) not in ("", "class")
        if key != "forest" or not stand_in or tailored or switched_on("HWLIB_EXACT_DATA"):
            raise
        landsat = load_dataset("landsat", missing=missing)
        return replace(landsat, stand_in_for="forest", stand_in_reason=str(error))

    first, builtin = tables[0], BUILTINS.get(key)
    target = first.names[first.find(target or BUILTINS[key].target)]
    chosen, declared = _resolve(features, first), _resolve(categorical, first)
    if target in chosen:
        raise ValueError(f"{quote(target)} is the target. Take it out of features.")
    usual = builtin.features if builtin else ()
    names = [name for name in chosen or usual or first.names if name and name != target]
    if unused := [name for name in declared if name not in (*names, target)]:
        raise ValueError(f"{quote(unused[0])} is in categorical. Add it to features too.")

    columns, notes = _columns(tables, target, names, bool(chosen), declared)
    complete = _complete_rows(tables, columns, missing)
    frame = pd.DataFrame(columns).loc[complete].reset_index(drop=True)
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.remove_unused_categories()
    labels = frame.pop(target)
    _check_classes(labels, first.source)

    about = builtin.about if builtin else About(f"the table {first.source}")
    if builtin and target == builtin.target:
        positive = positive or builtin.positive
    else:
        about = replace(about, class_names={})
    altered = chosen or declared or test or (builtin and target != builtin.target)
    return Dataset(
        key,
        about,
        X=frame,
        y=labels.to_numpy(dtype=object),
        target=target,
        classes=tuple(sorted(labels.cat.categories)),
        positive=_positive(labels, positive, about),
        split=_given_split(tables, complete),
        dropped=int((~complete).sum()),
        notes=tuple(notes),
        as_published=builtin is not None and not altered,
    )


def _read(
    key: str, data: str | Path, target: str, verbatim: list[str], test: str | Path | None
) -> list[Table]:
    if key in BUILTINS:
        if test and key != "titanic":
            raise ValueError(f"The {key} data has its own test rows. Leave test out.")
        tables, target = BUILTINS[key].read(verbatim), target or BUILTINS[key].target
    elif not Path(data).expanduser().is_file():
        raise ValueError(
            f"data must be {quote_list(BUILTINS)} or a file; there is no file '{data}'."
        )
    elif not target:
        raise ValueError(f"Say which column of {tidy(Path(data).name)} to predict: target=COLUMN.")
    else:
        tables = [read_table(data, [target], verbatim)]
    if test:
        first = tables[0]
        # What is text in the training table is text in the test table, even if it is 007.
        text = [name for i, name in enumerate(first.names) if not first.was_read_as_numbers(i)]
        tables.append(read_table(test, [target], [*verbatim, *text]))
    for table in tables:
        refuse_summary_rows(table)
    return tables


def _as_list(names: Names) -> list[str]:
    names = [] if names is None else [names] if isinstance(names, str) else names
    return [name for name in map(tidy, names) if name]


def _split_names(names: Names) -> list[str]:
    return _as_list([part for name in _as_list(names) for part in name.split(",")])


def _resolve(names: Names, table: Table) -> list[str]:
    """The table's own spelling of each name. A comma divides names unless it is part of one."""
    known = set(map(folded, table.names))
    parts = [[name] if folded(name) in known else _split_names(name) for name in _as_list(names)]
    return list(dict.fromkeys(table.names[table.find(name)] for part in parts for name in part))


def _columns(
    tables: list[Table], target: str, names: list[str], chosen: bool, declared: list[str]
) -> tuple[dict[str, Column], list[str]]:
    first = tables[0]
    columns: dict[str, Column] = {}
    notes = [] if chosen or all(first.names) else ["A column without a heading was left out."]
    measured = [n for n in names if n not in declared and holds_numbers(first, first.find(n))]
    remedy = "Correct it, or list the column in categorical."
    parts = [table.numbers(list(map(table.find, measured)), remedy) for table in tables]
    numbers = dict(zip(measured, map(np.concatenate, zip(*parts, strict=True)), strict=True))
    for name in [target, *names]:
        values: Column
        if name in numbers:
            values = numbers[name]
        else:
            values, merged = as_categories(tables, name)
            if merged:
                notes.append(f"In {name}, labels that differ only in case count as one.")
            if marks := [text for text in values.categories if folded(text) in _ODD_LABELS]:
                notes.append(f"In {name}, {marks[0]} counts as a label, not as a missing value.")
        if name != target:
            if not chosen and _is_constant(values):
                fault = "is empty" if pd.isna(values).all() else "does not vary"
                notes.append(f"The column {name} {fault}, and was left out.")
                continue
            refuse_identifier(first.source, name, values, chosen=chosen, declared=name in declared)
        columns[name] = values
    if len(columns) == 1:
        raise ValueError(f"{first.source} has no column that varies, to predict from. Add one.")
    return columns, notes


def _is_constant(values: Column) -> bool:
    codes = values.codes if isinstance(values, pd.Categorical) else values
    return bool((codes == codes[0]).all() or pd.isna(values).all())


def _complete_rows(tables: list[Table], columns: dict[str, Column], missing: str) -> np.ndarray:
    complete = np.ones(sum(len(table.cells) for table in tables), dtype=bool)
    for name, values in columns.items():
        gaps = pd.isna(values)
        if gaps.any() and missing == "refuse":
            table, index = tables[0], int(gaps.argmax())
            if index >= len(table.cells):
                table, index = tables[1], index - len(table.cells)
            raise ValueError(
                f"{table.place(table.find(name), index)} has no value ({gaps.sum():,} missing in "
                "that column). Fill it in, choose features without it, or use missing=drop."
            )
        complete &= ~gaps
    if not complete.any():
        raise ValueError(f"Every row of {tables[0].source} lacks a value. Choose fewer features.")
    return complete


def _check_classes(labels: pd.Series, source: str) -> None:
    classes = labels.cat.categories
    where = f"{source}: the target {quote(labels.name)}"
    if len(classes) < 2:
        raise ValueError(f"{where} is always {quote(classes[0])}. It needs two classes or more.")
    if len(classes) > min(MAX_CLASSES, max(4, len(labels) / 2)):
        raise ValueError(
            f"{where} has {len(classes):,} different values in {len(labels):,} rows. "
            f"Choose a column of repeated class labels, at most {MAX_CLASSES} different ones."
        )


def _positive(labels: pd.Series, wanted: str, about: About) -> str:
    classes = list(labels.cat.categories)
    if not wanted:
        return classes[1 if len(classes) == 2 else np.bincount(labels.cat.codes).argmax()]
    for label in classes:
        if label_key(wanted) in (label_key(label), folded(about.class_names.get(label, ""))):
            return label
    raise ValueError(
        f"positive={quote(wanted)} is not a label of {quote(labels.name)}. "
        f"Choose from {quote_list(classes, 30)}."
    )


def _given_split(tables: list[Table], complete: np.ndarray) -> Split | None:
    if len(tables) == 1:
        return None
    training_rows, rows = complete[: len(tables[0].cells)].sum(), complete.sum()
    if training_rows in (0, rows):
        source = tables[bool(training_rows)].source
        raise ValueError(f"Every row of {source} lacks a value. Choose fewer features.")
    return Split(np.arange(training_rows), np.arange(training_rows, rows))
