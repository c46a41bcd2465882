"""What a student's report knows of its assignment: whose it is, and which values it must give."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from hwlib.marking.judge import Shape, shape_fault

FILE = "assignment.json"
FORMAT = 1


@dataclass(frozen=True)
class Questions:
    assignment: str
    shapes: dict[str, dict[str, Shape | None]]  # by chapter and answer; None if it is not known
    student: str = ""  # the id, in a report that `variants` made

    @classmethod
    def of_report(cls, root: Path) -> Self | None:
        """None unless the report began as a blank."""
        if not (root / FILE).is_file():
            return None
        try:
            fields = json.loads((root / FILE).read_text(encoding="utf-8-sig"))
            return cls(fields["assignment"], fields["shapes"], fields["student"])
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{root / FILE} is damaged; copy it from your blank again") from None

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False) + "\n"

    def faults(self, chapter: str, given: dict[str, Any]) -> list[str]:
        """Each value that is missing, has the wrong shape, or was not asked for."""
        shapes = self.shapes.get(chapter, {})
        faults = {name: _fault(given.get(name), shape) for name, shape in shapes.items()}
        faults |= {name: "is not a value to report" for name in given if name not in shapes}
        return [f'"{name}" {fault}' for name, fault in faults.items() if fault]


def _fault(given: Any, shape: Shape | None) -> str:
    if shape is None:
        return "is unanswered" if given is None else ""
    return shape_fault(given, shape)
