"""The logit against the cauchit over many random splits, and the words for the outcome."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from hwlib import SeparationError, fit_binary
from hwlib.evaluation import r_split
from hwlib.report import Markdown, count, num, series
from hwlib.rrandom import MAX_SEED
from hwlib.solutions.cauchit_titanic import confusion, fit

# Splits × rows × terms. Past it a study makes fewer splits, but never under FEWEST_SPLITS.
MAX_STUDY_CELLS = 30_000_000
FEWEST_SPLITS = 5


@dataclass(frozen=True, eq=False)
class Study:
    """For each split that was fitted, the cauchit's lead in accuracy, in percentage points.

    Of the splits that were not, `separated` had no maximum of the likelihood. The others lacked a
    class or a category, had dependent columns, or did not converge.
    """

    leads: np.ndarray
    tried: int
    separated: int
    train_size: int
    test_size: int

    @property
    def tally(self) -> list[int]:
        """In how many splits the cauchit is ahead, level and behind."""
        return [int((np.sign(self.leads) == sign).sum()) for sign in (1, 0, -1)]

    @property
    def varies(self) -> bool:
        """Whether the leads have a spread from which to make an interval."""
        return len(set(self.leads)) > 1

    def interval(self, corrected: bool = True) -> tuple[float, float]:
        """A 95% interval for the mean lead, by default allowing for the splits' overlap."""
        J = len(self.leads)
        overlap = self.test_size / self.train_size if corrected else 0
        error = np.sqrt((1 / J + overlap) * self.leads.var(ddof=1))
        return stats.t.interval(0.95, J - 1, self.leads.mean(), error)


def repeat_splits(X: np.ndarray, y: np.ndarray, share: float, splits: int, seed: int) -> Study:
    """Fit both models to R's splits for the seeds `seed`, `seed` + 1, …. X starts with its ones."""
    splits = min(splits, max(FEWEST_SPLITS, MAX_STUDY_CELLS // X[:, 1:].size))
    leads, separated = [], 0
    for k in range(splits):
        train, test = r_split(len(y), share, (seed + k) % (MAX_SEED + 1))
        try:
            logit = fit_binary(X[train, 1:], y[train])
        except ValueError as error:
            separated += isinstance(error, SeparationError)
            continue
        if logit.converged:
            weights = logit.params, fit(X[train], y[train])
            logit_right, cauchit_right = (confusion(w, X[test], y[test]).trace() for w in weights)
            leads.append(100 * (cauchit_right - logit_right) / len(test))
    return Study(np.array(leads), splits, separated, len(train), len(test))


def outcome(study: Study) -> Markdown:
    """How often each model won, in a sentence."""
    fitted, tried = len(study.leads), count(study.tried)
    if fitted == 0:
        cause = ", since the training rows were separated" * (study.separated == study.tried)
        return Markdown(f"None of {tried} random splits could be fitted{cause}.")
    tally = zip(("ahead", "level", "behind"), study.tally, strict=True)
    seen = {word: times for word, times in tally if times}
    result = series(Markdown(f"{word} in {count(times)}") for word, times in seen.items())
    if len(seen) == 1:
        result = Markdown(next(iter(seen)) + " every time" * (fitted > 1))
    if fitted < study.tried:
        return Markdown(
            f"Of {tried} random splits, {count(fitted)} could be fitted, "
            f"and there the cauchit is {result}."
        )
    return Markdown(f"Over {tried} random splits, the cauchit is {result}.")


def conclusion(study: Study) -> Markdown:
    """What the splits show, once their overlap is allowed for."""
    if not study.varies:
        return Markdown("Repeated splits give no ground for ranking the two methods.")
    low, high = study.interval()
    winner = "cauchit" if low > 0 else "logit" if high < 0 else ""
    reading = (
        f"excludes zero, which is evidence for the {winner}"
        if winner
        else "includes zero, so neither method is shown to be better"
    )
    return Markdown(
        "Allowing for the overlap between splits, a 95% interval for the cauchit's mean lead is "
        f"{num(low, 2)} to {num(high, 2)} percentage points. It {reading}."
    )
