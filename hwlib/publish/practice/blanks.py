"""The panel's checks in a student's report, where they advise and never fail."""

import ast
import runpy
from pathlib import Path

from hwlib.publish.source.book import CHAPTER_CODE
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.report import ledger

_OFFER = """
::: {{.callout-tip .extra collapse="true" title="Functions that hwlib can check for you"}}
Define any of these, and `hwlib check` will try it on small cases and say what is wrong.
That earns no marks, and you may arrange your code in any other way.

{functions}
:::
"""


def checks_file(chapter: Chapter) -> Path:
    return chapter.root / CHAPTER_CODE / chapter.name.replace("-", "_") / "practice_checks.py"


def with_offer(blank: Chapter) -> Chapter:
    """The blank, with a list of what its checks ask for before its first part."""
    checks = ast.parse(checks_file(blank).read_bytes()).body
    asked = [
        ast.get_docstring(node) or f"`{node.args.args[0].arg}`"
        for node in checks
        if isinstance(node, ast.FunctionDef) and node.name.startswith("check_")
    ]
    functions = "\n".join(f"- {' '.join(words.split())}" for words in asked)
    blocks = list(blank.blocks)
    first = next((index for index, block in enumerate(blocks) if block.kind == "part"), len(blocks))
    blocks.insert(first, Block("prose", _OFFER.format(functions=functions)))
    return blank.with_blocks(blocks)


def with_checks(chapter: Chapter) -> Chapter:
    """The chapter with a last cell that runs its checks, unless it has a panel to run them."""
    if chapter.tagged("practice") or not checks_file(chapter).is_file():
        return chapter
    file = str(checks_file(chapter).absolute())
    cell = f"from {__name__} import record_verdicts\nrecord_verdicts({file!r}, globals())"
    return chapter.with_blocks([*chapter.blocks, Block("cell", cell)])


def record_verdicts(file: str, names: dict[str, object]) -> None:
    """Note what the checks in `file` say of those functions that the student has defined."""
    from hwlib.practice.verdicts import verdicts

    record = ledger.current
    ledger.start()  # the student's functions may call `give`, and now do so with our small cases
    try:
        found = verdicts(runpy.run_path(file), names)
        record.verdicts = [str(verdict) for verdict in found if verdict.state != "missing"]
    except Exception as error:
        record.verdicts = [f"{file} does not run ({error}); copy it from your blank again"]
    finally:
        ledger.current = record
