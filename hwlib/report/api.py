"""The API reference, made from the docstrings and linked to the chapters that teach each name."""

import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from types import ModuleType
from typing import TYPE_CHECKING, Any

import hwlib
from hwlib.report.docstrings import description, members, signature, summary
from hwlib.report.listings import anchor
from hwlib.report.markdown import Markdown
from hwlib.report.mentions import Mention, mentions, owner

if TYPE_CHECKING:
    from hwlib.publish.source.chapter import Chapter

# In the order of the page. Other modules appear as far as chapters list their code.
SUBJECTS = (
    *("models", "optim", "evaluation", "gnss", "montecarlo", "rrandom"),
    *("quadratic", "categorical", "spirals", "data", "report"),
)


def reference(chapters: Iterable["Chapter"]) -> Markdown:
    """The whole reference for the site, and a summary of the main names for the PDF."""
    main = [getattr(hwlib, name) for name in sorted(hwlib.__all__, key=_functions_first)]
    main = [definition for definition in main if owner(definition)]
    found = [mention for chapter in chapters for mention in mentions(chapter)]
    named = [*main, *(mention.definition for mention in found)]
    homes = {definition.__module__ for definition in named}
    named += [item for name in SUBJECTS for item in _public(_module(name), homes)]
    named += [*filter(None, map(_result, named))]
    others = dict.fromkeys([*named, *(base for item in named for base in _bases(item))])
    others_in_order = sorted((item for item in others if item not in main), key=_position)

    def entries(definitions: Iterable[Any]) -> list[str]:
        return [_entry(item, found, {*main, *others}) for item in definitions]

    site = ["## The main names {#api-main .unnumbered}", _overview(main), *entries(main)]
    for subject, definitions in groupby(others_in_order, key=_subject):
        site += [f"## `hwlib.{subject}` {{#api-{subject} .unnumbered}}", summary(_module(subject))]
        site += entries(definitions)
    pdf = [
        f"`{signature(item, item.__name__)}`\\\n{summary(item)} {_chapter_links(item, found)}"
        for item in main
    ]
    pdf = ["```{=typst}\n#[#set par(justify: false)\n```", *pdf, "```{=typst}\n]\n```"]
    return Markdown(f"{_only_in('html', site)}\n\n{_only_in('typst', pdf)}")


def import_path(definition: Any) -> str:
    """The shortest dotted name by which `definition` can be imported."""
    parts, name = definition.__module__.split("."), definition.__name__
    modules = (".".join(parts[:length]) for length in range(1, len(parts) + 1))
    home = next(m for m in modules if getattr(importlib.import_module(m), name, None) is definition)
    return f"{home}.{name}"


def _public(module: ModuleType, homes: set[str]) -> Iterator[Any]:
    """What a module exports by `__all__`, or else documents.

    A submodule counts if it is a package or among `homes`; the others are its package's plumbing.
    """
    if hasattr(module, "__all__"):
        yield from filter(None, (owner(getattr(module, name)) for name in module.__all__))
        return
    for name, item in vars(module).items():
        is_own = owner(item) is item and getattr(item, "__module__", "") == module.__name__
        if is_own and not name.startswith("_") and description(item):
            yield item
    for child in pkgutil.iter_modules(getattr(module, "__path__", []), f"{module.__name__}."):
        if child.ispkg or child.name in homes:
            yield from _public(importlib.import_module(child.name), homes)


def _entry(definition: Any, found: list[Mention], covered: set[Any]) -> str:
    # Quarto's search leads only to second-level headings, so that is what each entry has.
    parts = [
        f"## `{definition.__name__}` {{#{anchor(definition)} .api .unnumbered .unlisted}}",
        f"[`{signature(definition, import_path(definition))}`]{{.api-signature}}",
        _with_names_linked(description(definition), covered - {definition}),
        *members(definition),
    ]
    links = [_result_link(definition, covered), _section_links(definition, found)]
    if any(links):
        parts.append(f"[{' '.join(filter(None, links))}]{{.api-links}}")
    return "\n\n".join(filter(None, parts))


def _with_names_linked(text: str, covered: set[Any]) -> str:
    """Link the classes and main names that a docstring quotes. Any other may be a parameter."""

    def link(quoted: re.Match[str]) -> str:
        name = quoted[1]
        meant = [item for item in covered if item.__name__ == name]
        is_clear = len(meant) == 1 and (inspect.isclass(meant[0]) or name in hwlib.__all__)
        return f"[`{name}`](#{anchor(meant[0])})" if is_clear else quoted[0]

    return re.sub(r"`([^`]+)`", link, text)


def _bases(definition: Any) -> list[Any]:
    bases = getattr(definition, "__mro__", ())
    return [base for base in bases if owner(base) and not base.__name__.startswith("_")]


def _overview(main: list[Any]) -> str:
    rows = [f"| [`{item.__name__}`](#{anchor(item)}) | {summary(item)} |" for item in main]
    return "\n".join(["| Name | What it gives |", f"|:{'-' * 10}|:{'-' * 32}|", *rows])


def _result_link(definition: Any, covered: set[Any]) -> str:
    result = _result(definition)
    return f"Returns [`{result.__name__}`](#{anchor(result)})." if result in covered else ""


def _result(definition: Any) -> Any:
    """The class of hwlib that a function returns, if any."""
    return owner(inspect.get_annotations(definition).get("return"))


def _section_links(definition: Any, found: list[Mention]) -> str:
    """Every section that lists the code; then the first use in each other chapter."""
    own = [mention for mention in found if mention.definition is definition]
    listed = {mention.link: mention for mention in own if mention.is_listing}
    used: dict[str, Mention] = {}
    for mention in own if _subject(definition) != "report" else ():
        is_better = mention.chapter not in used or not used[mention.chapter].section
        if is_better and all(mention.chapter != other.chapter for other in listed.values()):
            used[mention.chapter] = mention
    derived = [
        f"[{m.chapter}{': ' if m.section else ''}{m.section}]({m.link})" for m in listed.values()
    ]
    applied = [f"[{mention.chapter}]({mention.link})" for mention in used.values()]
    sentences = {"Explained in": derived, "Used in": applied}
    return " ".join(f"{start} {'; '.join(links)}." for start, links in sentences.items() if links)


def _chapter_links(definition: Any, found: list[Mention]) -> str:
    first = {m.chapter: m.link for m in reversed(found) if m.definition is definition}
    links = [f"[{chapter}]({link})" for chapter, link in reversed(first.items())]
    return f"See {'; '.join(links)}." if links else ""


def _only_in(output_format: str, blocks: list[str]) -> str:
    return "\n\n".join([f'::: {{.content-visible when-format="{output_format}"}}', *blocks, ":::"])


def _module(subject: str) -> ModuleType:
    return importlib.import_module(f"hwlib.{subject}")


def _subject(definition: Any) -> str:
    return str(definition.__module__.split(".")[1])


def _position(definition: Any) -> tuple[int, str, str]:
    subject = _subject(definition)
    rank = SUBJECTS.index(subject) if subject in SUBJECTS else len(SUBJECTS)
    return rank, subject, import_path(definition).casefold()


def _functions_first(name: str) -> tuple[bool, str]:
    return name[0].isupper(), name.casefold()
