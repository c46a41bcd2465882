"""What hwlib wrote in a report of format 1, so that whatever else is there counts as the user's."""

import functools
import json
from hashlib import sha256
from pathlib import Path
from typing import Any

# What a blank's hidden cells defined and a student may have used, in terms of today's names.
REPLACEMENTS = {
    "satellite-navigation": {"ONE_OBSERVATION": "(453.2136, 288.8427, 418.3106)"},
    "cauchit-titanic": {
        "training": "SimpleNamespace(X=X_train, y=y_train)",
        "testing": "SimpleNamespace(X=X_test, y=y_test)",
    },
    "xor-network": {
        "X": "np.array([[0.0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])",
        "y": "np.array([[0.0], [1], [1], [0]])",
    },
    "logistic-newton": {"n_train": "len(y_train)", "n_test": "len(y_test)"},
    "forest-types": {"n": "len(y_train)", "n_test": "len(y_test)"},
}


def fingerprint(line: str) -> str:
    return sha256(line.rstrip().encode()).hexdigest()[:8]


@functools.cache
def _stored() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))


def config() -> dict[str, Any]:
    """The settings in `_quarto.yml` that an extension now supplies."""
    return dict(_stored()["config"])


def files() -> dict[str, set[str]]:
    """The fingerprints of each file's lines."""
    return {name: set(lines.split()) for name, lines in _stored()["lines"].items()}


def defaults(path: str) -> dict[str, Any]:
    return dict(_stored()["defaults"].get(path, {}))
