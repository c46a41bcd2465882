"""The entries of the API reference, made from docstrings and linked to where each is derived."""

import importlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import griffe

import hwlib
from hwlib.report.docstrings import Definition, description, members, signature, summary
from hwlib.report.listings import anchor
from hwlib.report.markdown import Markdown

# After the main names, the page has what these export, in this order.
MODULES = ("optim", "evaluation", "gnss", "montecarlo", "rrandom", "data", "report")
SITE_ONLY = '::: {.content-visible when-format="html"}'


class Reference:
    """`listings` are the chapters' records of `listing`, each with its `chapter` and `path`."""

    def __init__(self, listings: Iterable[dict[str, Any]] = ()) -> None:
        self.listings = list(listings)
        self.package = griffe.load("hwlib", search_paths=[Path(hwlib.__file__).parents[1]])
        self.main = self._exports("hwlib")
        self.names: dict[str, str] = {}  # by where it is defined, the name that a user imports
        for module in ("hwlib", *(f"hwlib.{module}" for module in MODULES)):
            for definition in self._exports(module):
                self.names.setdefault(definition.path, f"{module}.{definition.name}")
        results = [result.path for path in self.names if (result := self._result(path))]
        for path in [*results, *(listing["name"] for listing in self.listings)]:
            self.names.setdefault(path, path)
        self.shown: set[str] = set()

    def overview(self) -> Markdown:
        """A table of the main names."""
        rows = [
            f"| [`{item.name}`](#{anchor(item.path)}) | {summary(item)} |"
            for item in sorted(self.main, key=lambda item: (item.is_class, item.name.casefold()))
        ]
        return Markdown(
            "\n".join(["| Name | What it gives |", f"|:{'-' * 10}|:{'-' * 32}|", *rows])
        )

    def entry(self, name: str) -> Markdown:
        """The entry for one of the main names, for an example to follow."""
        return Markdown(self._entry(next(item.path for item in self.main if item.name == name)))

    def the_rest(self) -> Markdown:
        """Every entry that has not been shown, module by module. A PDF leaves them out."""
        waiting = [path for path in self.names if path not in self.shown]
        blocks = [self._entry(item.path) for item in self.main if item.path in waiting]
        for module in dict.fromkeys([*MODULES, *(path.split(".")[1] for path in waiting)]):
            own = [p for p in waiting if p.split(".")[1] == module and p not in self.shown]
            if own:
                blocks += [f"## `hwlib.{module}` {{#api-{module} .unnumbered}}"]
                blocks += [summary(self.package[module]), *map(self._entry, sorted(own, key=_last))]
        return Markdown("\n\n".join([SITE_ONLY, *blocks, ":::"]))

    def _entry(self, path: str) -> str:
        definition = self._definition(path)
        self.shown.add(path)
        # Quarto's search leads only to second-level headings, so that is what each entry has.
        parts = [
            f"## `{definition.name}` {{#{anchor(path)} .api .unnumbered .unlisted}}",
            f"[`{signature(definition, self.names[path])}`]{{.api-signature}}",
            self._with_names_linked(description(definition), path),
            *members(definition),
        ]
        result = self._result(path)
        links = [f"Returns [`{result.name}`](#{anchor(result.path)})."] if result else []
        if sections := [_link(listing) for listing in self.listings if listing["name"] == path]:
            links.append(f"Explained in {'; '.join(dict.fromkeys(sections))}.")
        if links:
            parts.append(f"[{' '.join(links)}]{{.api-links}}")
        return "\n\n".join(filter(None, parts))

    def _with_names_linked(self, text: str, own_path: str) -> str:
        """Link the classes and main names that a docstring quotes. Any other may be a parameter."""
        main = [item.path for item in self.main]
        known = {_last(p): p for p in self.names if p in main or self._definition(p).is_class}

        def link(quoted: re.Match[str]) -> str:
            path = known.get(quoted[1], own_path)
            return quoted[0] if path == own_path else f"[{quoted[0]}](#{anchor(path)})"

        return re.sub(r"`([^`]+)`", link, text)

    def _exports(self, module_name: str) -> list[Definition]:
        module = importlib.import_module(module_name)
        own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == module_name]
        exported = [getattr(module, n) for n in getattr(module, "__all__", own) if n[0] != "_"]
        return [
            self._definition(f"{item.__module__}.{item.__name__}")
            for item in exported
            if callable(item) and item.__module__.startswith("hwlib.")
        ]

    def _definition(self, path: str) -> Definition:
        return self.package[path.removeprefix("hwlib.")]

    def _result(self, path: str) -> Definition | None:
        """The class of hwlib that a function returns, if any."""
        returns = getattr(self._definition(path), "returns", None)
        if isinstance(returns, griffe.ExprName) and returns.canonical_path.startswith("hwlib."):
            found = self._definition(returns.canonical_path)
            return self._definition(found.canonical_path) if found.is_class else None
        return None


def _last(path: str) -> str:
    return path.rpartition(".")[2]


def _link(listing: dict[str, Any]) -> str:
    words = ": ".join(filter(None, [listing["chapter"], listing["section"]]))
    return f"[{words}]({'#'.join(filter(None, [listing['path'], listing['label']]))})"
