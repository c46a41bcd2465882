"""`hwlib check`: run chapters' cells and claims without rendering, for one seed or many."""

from dataclasses import dataclass
from pathlib import Path

from joblib import Parallel, delayed

from hwlib.marking.audit import audit, copies_passing
from hwlib.marking.questions import Questions
from hwlib.marking.versions import ChapterKey
from hwlib.progress import track
from hwlib.publish.execute.run import run_directly
from hwlib.publish.practice.blanks import with_checks
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.settings import Values, as_typed, declared, draw_variant, parse_settings
from hwlib.publish.unfinished import unfinished
from hwlib.publish.workers import say


@dataclass(frozen=True)
class _Outcome:
    chapter: str
    message: str
    key: ChapterKey | None = None  # None if the run failed
    to_do: int = 0


def check(book: Book, chapters: list[Chapter], settings: list[str], seeds: int, text: bool) -> None:
    """Raise a ValueError if a run crashes or makes a false claim, or `seeds` show a weak key."""
    trials = [
        (chapter, drawn | parse_settings(chapter, settings))
        for chapter in chapters
        for drawn in [_draw(chapter, seed) for seed in range(1, seeds + 1)] or [{}]
    ]
    jobs = (delayed(_try)(book.root, chapter, values, text) for chapter, values in trials)
    results = Parallel(n_jobs=-1 if seeds or len(trials) > 4 else 1, return_as="generator")(jobs)
    keys: dict[str, list[ChapterKey]] = {chapter.name: [] for chapter in chapters}
    to_do = 0
    for outcome in track(results, "Runs", len(trials)):
        print(outcome.message, flush=True)
        keys[outcome.chapter] += filter(None, [outcome.key])
        to_do += outcome.to_do
    if failures := len(trials) - sum(map(len, keys.values())):
        raise ValueError(f"{failures} of {len(trials)} runs failed")
    if Questions.of_report(book.root):
        left = f"{_counted(to_do, 'thing')} still to do" if to_do else "nothing left to fill in"
        say(f"Your code runs, with {left}. Whether a value is right is not checked here.")
    else:
        say(f"No crash and no false claim in {_counted(len(trials), 'run')}")
        _audit(keys)


def _audit(keys: dict[str, list[ChapterKey]]) -> None:
    if faults := [f"WEAK KEY {name}/{fault}" for name in keys for fault in audit(keys[name])]:
        print("\n".join(faults), flush=True)
        raise ValueError("the key does not tell right from wrong; see the lines above")
    if shares := [share for name in keys for share in copies_passing(keys[name]).values()]:
        say(f"No mistake passes, and a classmate's value at most {max(shares):.0%} of the time")


def _draw(chapter: Chapter, seed: int) -> Values:
    values = draw_variant(chapter, "sweep", seed)
    return values | {"seed": seed} if "seed" in declared(chapter) else values


def _try(root: Path, chapter: Chapter, values: Values, text: bool) -> _Outcome:
    settings = "".join(f" -P '{name}={as_typed(value)}'" for name, value in values.items())
    try:
        run = run_directly(root, with_checks(chapter), values, exact_data=False)
    except ValueError as error:
        return _Outcome(chapter.name, f"FAILED {error}{f' (with{settings})' if settings else ''}")
    prose = [block.text for block in run.chapter.blocks if text and block.kind != "cell"]
    counts = f"{_counted(len(run.claims), 'claim')}, {_counted(len(run.answers), 'answer')}"
    notes = "".join(f" {message}" for message in run.stand_ins.values())
    summary = f"ok {chapter.name}: {'its code runs' if run.given else counts}.{notes}"
    given = [f"  {name} = {v!s:.200}" for name, v in run.given.items() if v is not None]
    to_do = [f"  To do: {line}" for line in unfinished(run)]
    lines = [*prose, summary, *given, *to_do]
    if run.verdicts:
        lines.append("  Your functions, tried as the chapter's top lists them (for no marks):")
        lines += [f"    {verdict}" for verdict in run.verdicts]
    key = ChapterKey(run.answers, run.written, run.mistakes, values)
    return _Outcome(chapter.name, "\n".join(lines), key, len(to_do))


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
