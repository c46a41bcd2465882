"""`hwlib check`: run chapters' cells and claims without rendering, for one seed or many."""

from pathlib import Path

from joblib import Parallel, delayed

from hwlib.progress import track
from hwlib.publish.execute.run import CellError, run_directly
from hwlib.publish.source.book import Book
from hwlib.publish.source.chapter import Chapter
from hwlib.publish.source.settings import Values, as_typed, declared, draw_variant, parse_settings
from hwlib.publish.workers import say


def check(book: Book, chapters: list[Chapter], settings: list[str], seeds: int, text: bool) -> None:
    """Raise a ValueError if any run crashes or makes a false claim. Each is named as it fails."""
    trials = [
        (chapter, drawn | parse_settings(chapter, settings))
        for chapter in chapters
        for drawn in [_draw(chapter, seed) for seed in range(1, seeds + 1)] or [{}]
    ]
    jobs = (delayed(_try)(book.root, chapter, values, text) for chapter, values in trials)
    results = Parallel(n_jobs=-1 if len(trials) > 1 else 1, return_as="generator")(jobs)
    failures = 0
    for passed, message in track(results, "Runs", len(trials)):
        failures += not passed
        print(message, flush=True)
    if failures:
        raise ValueError(f"{failures} of {len(trials)} runs failed")
    say(f"No crash and no false claim in {len(trials)} runs")


def _draw(chapter: Chapter, seed: int) -> Values:
    values = draw_variant(chapter, "sweep", seed)
    return values | {"seed": seed} if "seed" in declared(chapter) else values


def _try(root: Path, chapter: Chapter, values: Values, text: bool) -> tuple[bool, str]:
    settings = "".join(f" -P '{name}={as_typed(value)}'" for name, value in values.items())
    try:
        run = run_directly(root, chapter, values, exact_data=False)
    except CellError as error:
        return False, f"FAILED {error}{f' (with{settings})' if settings else ''}"
    notes = "".join(f" {message}" for message in run.stand_ins.values())
    summary = f"ok {chapter.name}: {len(run.claims)} claims, {len(run.answers)} answers.{notes}"
    prose = [block.text + "\n" for block in run.chapter.blocks if text and block.kind != "cell"]
    return True, "".join([*prose, summary])
