"""A chapter's "Try it" panel: its solution with gaps, and proof that its checks can tell."""

import inspect
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from hwlib.practice import stubs
from hwlib.practice.attempt import attempt
from hwlib.practice.imports import files_imported
from hwlib.report import ledger


@dataclass(frozen=True)
class Panel:
    """The module `solution` with key lines left to write, and the module of `checks` on them.

    `gaps` has a hint for each key line, named as in `loss.return` or `derivatives.g`. Each of
    `wrong` is a key line, a wrong expression for it, and words that the checks must then say.
    `main` runs after a pass, in place of the solution's own last block. The functions named in
    `omit` are left out, and `extra` is code to add: a browser has only NumPy.
    """

    solution: ModuleType
    checks: ModuleType
    gaps: Mapping[str, str]
    wrong: Sequence[tuple[str, str, str]] = ()
    main: str = ""
    omit: list[str] = field(default_factory=list)
    extra: str = ""

    def show(self, **settings: Any) -> None:
        """Put the panel where this cell is, with `settings` as the first lines of its `main`.

        Raises ValueError if the solution fails the checks, or a gap or a wrong version passes.
        """
        self._verify()
        code, checks = self.code(**settings), inspect.getsource(self.checks)
        ledger.current.panel = {
            "solution": code,
            "stub": stubs.with_gaps(code, self.gaps),
            "notebook": stubs.with_gaps(self._definitions(), self.gaps),
            "checks": self.checks.__name__,
            "files": {
                **files_imported([code, checks, "import hwlib.practice.attempt"], Path()),
                "panel_checks.py": checks,
            },
        }

    def code(self, **settings: Any) -> str:
        """The solution as the panel holds it."""
        main = self.main or stubs.split_main(inspect.getsource(self.solution))[1]
        lines = [f"{name} = {value!r}" for name, value in settings.items()]
        body = "\n".join([*lines, textwrap.dedent(main).strip()]).strip() or "pass"
        block = f'if __name__ == "__main__":\n{textwrap.indent(body, "    ")}'
        return f"{self._definitions()}\n\n\n{block}\n"

    def _definitions(self) -> str:
        definitions, _ = stubs.split_main(inspect.getsource(self.solution))
        parts = [stubs.without(definitions, self.omit), textwrap.dedent(self.extra).strip()]
        return "\n\n\n".join(filter(None, parts))

    def _verify(self) -> None:
        code = self._definitions()
        if not self.gaps:
            raise ValueError("a panel needs at least one gap")
        if faults := self._faults(code):
            raise ValueError(f"the solution fails the panel's checks: {faults}")
        for key, expression, words in [*((key, "...", "") for key in self.gaps), *self.wrong]:
            faults = self._faults(stubs.with_expression(code, key, expression))
            if not faults:
                raise ValueError(f"the panel's checks pass with `{expression}` for {key}")
            if words not in faults:
                raise ValueError(f"for `{expression}`, the checks do not say {words!r}: {faults}")

    def _faults(self, code: str) -> str:
        told: list[tuple[str, ...]] = []
        attempt(code, vars(self.checks), lambda *message: told.append(message))
        faults = [texts for kind, *texts in told if kind in ("verdict", "error")]
        return " ".join(": ".join(texts[-2:]) for texts in faults if texts[0] != "passed")
