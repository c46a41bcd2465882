"""Whether a chapter's key tells right from wrong, judged on many students' versions."""

from itertools import permutations

from hwlib.marking.judge import passes, shape_of
from hwlib.marking.versions import ChapterKey

MOST_COPIES_PASSING = 0.15
FEWEST_VERSIONS = 10  # with fewer, one coincidence would decide the share
MOST_VERSIONS = 100  # the pairs grow as the square


def audit(keys: list[ChapterKey]) -> list[str]:
    """What is wrong with the answers that carry points."""
    faults = [
        f"{mistake['answer']}: this mistake passes: {mistake['feedback']}"
        for key in keys
        for mistake in key.mistakes
        if (right := key.answers[mistake["answer"]])["points"]
        and passes(mistake["value"], right["value"], right["tolerance"])
    ]
    faults += [
        f"{name}: a classmate's value passes {share:.0%} of the time; "
        "ask for more digits or another quantity, or give it points=0"
        for name, share in copies_passing(keys).items()
        if share > MOST_COPIES_PASSING
    ]
    return list(dict.fromkeys(faults))


def copies_passing(keys: list[ChapterKey]) -> dict[str, float]:
    """For each numeric answer with points, how often a classmate's value passes."""
    if len(keys) < FEWEST_VERSIONS or all(key.parameters == keys[0].parameters for key in keys):
        return {}
    verdicts: dict[str, list[bool]] = {}
    for own, other in permutations(keys[:MOST_VERSIONS], 2):
        for name, right in own.answers.items():
            if right["points"] and shape_of(right["value"]) != "word":
                copied = other.answers.get(name, {}).get("value")
                verdict = passes(copied, right["value"], right["tolerance"])
                verdicts.setdefault(name, []).append(verdict)
    return {name: sum(passed) / len(passed) for name, passed in verdicts.items()}
