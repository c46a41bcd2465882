"""What a student has still to do, as `check` and `submit` both list it."""

from hwlib.marking.questions import Questions
from hwlib.publish.execute.run import ChapterRun
from hwlib.publish.source.cuts import EMPTY_ANSWER


def unfinished(run: ChapterRun) -> list[str]:
    """A line for each part left as it was in the blank, and each value missing or misshapen."""
    questions = Questions.of_report(run.chapter.root)
    if questions is None:
        return []
    untouched = [
        f"{place}: this part still says {EMPTY_ANSWER}"
        for block in run.chapter.blocks
        for place in block.places
        if place.source.strip() == EMPTY_ANSWER
    ]
    faults = questions.faults(run.chapter.name, run.given)
    return [*untouched, *(f"{run.chapter.path}: {fault}" for fault in faults)]
