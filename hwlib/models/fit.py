"""What a fitted binary or softmax model offers."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from scipy.special import ndtr

from hwlib.models.objective import LinearObjective
from hwlib.optim import Result, Status
from hwlib.optim.cholesky import inverse_root
from hwlib.summary import Summary, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Information = Literal["expected", "observed"]


class LinearFit(ABC):
    """A fitted classifier whose scores are linear in the columns of X.

    - `params`: the coefficients, in the units of X, intercept first. `terms` names their rows.
    - `bse`: their standard errors. They are NaN if the classes are `separated`.
    - `llf`: the log-likelihood, summed over the `nobs` rows, without the penalty.
    - `value`: the objective, mean loss + (l2/2)‖weights‖².
    - `classes`: the sorted labels. `design`: how X was encoded.
    - `converged`, `status`, `iterations`, `trace`: how the optimiser fared. The trace's steps
      and gradient norms are those of the whitened problem; its iterates are like `params`.
      `QuasiNewton`, the default, begins from a good guess, and ends with one short step that is
      not in the trace. On a long table, every optimiser begins from a fit to some of the rows.
    """

    def __init__(self, objective: LinearObjective, result: Result) -> None:
        self._objective, self._x, problem = objective, result.x, objective.problem
        self._owns_data = problem.detach()  # standard errors are worked out on request
        self.design, self.classes = problem.data.design, problem.data.classes
        self.intercept, self.l2, self.nobs = problem.intercept, problem.l2, objective.rows
        self.params = problem.basis.to_user @ objective.params(result.x)
        self.value, self.status, self.trace = result.value, result.status, result.trace
        self.converged, self.iterations = result.converged, result.iterations
        self.separated = result.status is Status.NO_MINIMUM
        penalty = float(result.x @ self._objective.penalty @ result.x) / 2 if self.l2 else 0.0
        self.llf = -self.nobs * (result.value - penalty)
        if self.trace.iterates is not None:
            iterates = [problem.basis.to_user @ objective.params(x) for x in self.trace.iterates]
            self.trace = replace(self.trace, iterates=np.array(iterates))

    @property
    @abstractmethod
    def title(self) -> str:
        """The model's name."""

    @abstractmethod
    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The logarithm of `predict_proba`, accurate even where that rounds to 0 or 1."""

    @property
    def terms(self) -> list[str]:
        """A name for each row of `params`."""
        return ["Intercept"] * self.intercept + self.design.names

    @property
    def deviance(self) -> float:
        """−2 × `llf`."""
        return -2 * self.llf

    @property
    def aic(self) -> float:
        """The deviance plus twice the number of coefficients. It takes no account of a penalty."""
        return self.deviance + 2 * self.params.size

    def linear_predictor(self, X: Any) -> np.ndarray:
        """η = intercept + X · weights: each class's score, less that of the first class."""
        eta = self.design.encode(X) @ self.params[int(self.intercept) :]
        return np.add(eta, self.params[0], out=eta) if self.intercept else eta

    def predict_proba(self, X: Any) -> np.ndarray:
        """Probabilities, with a row for each row of X and a column for each of `classes`."""
        return np.exp(self.predict_log_proba(X))

    @cached_property
    def bse(self) -> np.ndarray:
        """Standard errors from the expected information, as R's `glm` gives them."""
        return self.standard_errors()

    def standard_errors(self, information: Information = "expected") -> np.ndarray:
        """The square roots of the diagonal of `cov_params`, in the shape of `params`."""
        variances = self.cov_params(information).diagonal()
        return np.sqrt(variances).reshape(self.params.shape, order="F")

    def cov_params(self, information: Information = "expected") -> np.ndarray:
        """The inverse of the "expected" or "observed" information, class by class.

        The two agree for the logit and the softmax. With a penalty, n times its Hessian is added
        first, which gives the approximate posterior covariance under the matching normal prior.
        It is worked out on request, and an array of over 2²¹ cells is not copied: ValueError is
        raised if that has been overwritten since the fit.
        """
        if information not in ("expected", "observed"):
            raise ValueError(f'information must be "expected" or "observed", not {information!r}.')
        objective, x = self._objective, self._x
        if self.separated or not math.isfinite(self.value):
            return np.full((x.size, x.size), np.nan)
        with np.errstate(all="ignore"):
            value = self.value if self._owns_data else objective.value(x)
            if not math.isclose(value, self.value, rel_tol=1e-10):
                raise ValueError("X has been changed since the fit: refit to get standard errors.")
            expected = information == "expected"
            hessian = objective.expected_hessian(x) if expected else objective.hessian(x)
        root = inverse_root(self.nobs * hessian)
        if root is None:
            return np.full_like(hessian, np.nan)
        to_user = objective.problem.basis.to_user
        root = (to_user @ root.reshape(-1, len(to_user), x.size)).reshape(root.shape)
        return root @ root.T

    def summary(self) -> Summary:
        """The coefficients and how the fit went, to print or to display in a notebook."""
        return Summary.of_table(_notes(self), _table(self), labels=self.params.ndim)

    def plot(self) -> "Figure":
        """The weights, with 95% intervals where they exist, beside the optimiser's descent."""
        from hwlib.plots.fits import plot_fit

        return plot_fit(self)

    def __repr__(self) -> str:
        state = "converged" if self.converged else self.status.name.lower().replace("_", " ")
        return f"<{self.title}: {self.nobs:,} rows, log-likelihood {self.llf:.7g}, {state}>"

    def _repr_markdown_(self) -> str:
        return self.summary()._repr_markdown_()


def _notes(fit: LinearFit) -> list[str]:
    first, last = fit.classes[0], fit.classes[-1]
    target = f"of {last} against {first}" if fit.params.ndim == 1 else f"relative to class {first}"
    penalty = f", l2 = {fit.l2:g}" if fit.l2 else ""
    notes = [
        f"{fit.title} {target}: {fit.nobs:,} rows{penalty}.",
        f"Log-likelihood {fit.llf:.7g} after {fit.iterations:,} iterations.",
        str(fit.status),
    ]
    if fit.separated:
        notes.append("The classes are separated, so there are no standard errors.")
    elif fit.l2:
        notes.append("Standard errors treat the penalty as a normal prior.")
    return notes


def _table(fit: LinearFit) -> Table:
    columns = {"Term": fit.terms * (len(fit.classes) - 1)}
    if fit.params.ndim == 2:
        columns = {"Class": [str(c) for c in fit.classes[1:] for _ in fit.terms], **columns}
    estimates, errors = fit.params.ravel(order="F"), fit.bse.ravel(order="F")
    columns["Estimate"] = [f"{estimate:#.6g}" for estimate in estimates]
    if np.isfinite(errors).all():
        columns["Std. error"] = [f"{error:#.4g}" for error in errors]
        # Wald tests hold only at the unpenalised maximum.
        if fit.converged and not fit.l2:
            scores = estimates / errors
            columns["z"] = [f"{z:.2f}" for z in scores]
            columns["p-value"] = [f"{p:#.2g}" for p in 2 * ndtr(-np.abs(scores))]
    return [list(columns), *zip(*columns.values(), strict=True)]
