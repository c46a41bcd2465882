"""A trained network: its predictions, its weights and its description."""

from typing import TYPE_CHECKING, Any

import numpy as np

from hwlib.models.inputs.design import Data
from hwlib.models.numerics.scaling import Scaling
from hwlib.models.softmax import log_softmax
from hwlib.optim import Result
from hwlib.solutions.forest_types import softmax
from hwlib.summary import Summary

from .objective import Shapes, cross_entropy, scores, unflatten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

POINTS_PLOTTED = 2_000


class NetworkFit:
    """What `fit_network` returns.

    - `classes`: the labels, sorted. `sizes`: the number of units in each layer, inputs first.
    - `weights`: a matrix for each layer, (inputs + 1) × units with the biases last, in the
      units of X as given. `params` is all of them in one vector.
    - `llf`, `training_accuracy`: the log-likelihood and accuracy on the training rows.
    - `value`: the objective. `converged`, `status`, `iterations`, `trace`: how the optimiser
      fared. The trace's steps, gradient norms and iterates are those of the rescaled columns.
    - `bse` is None: many sets of weights give one function, so none has a standard error.
    """

    bse = None

    def __init__(
        self, data: Data, shapes: Shapes, scaling: Scaling, l2: float, result: Result
    ) -> None:
        self.classes, self.design, self.nobs = data.classes, data.design, len(data.codes)
        self.sizes, self.l2 = (shapes[0][0], *(units for _, units in shapes)), l2
        self.converged, self.status, self.trace = result.converged, result.status, result.trace
        self.value, self.iterations = result.value, result.iterations
        self._scaling, self._layers = scaling, unflatten(result.x.astype(float), shapes)
        with np.errstate(all="ignore"):  # the weights of a run that diverged may be huge
            Z = scores(self._layers, scaling(data.matrix))
            self.llf = -cross_entropy(Z, data.codes)
        self.training_accuracy = float(np.mean(Z.argmax(axis=1) == data.codes))
        shown = np.linspace(0, self.nobs - 1, min(self.nobs, POINTS_PLOTTED)).astype(int)
        self._shown = data.matrix[shown, :2], data.codes[shown]

    @property
    def weights(self) -> list[np.ndarray]:
        """Each layer's weights, with its biases as the last row."""
        first, *rest = self._layers
        return [np.vstack(layer) for layer in (self._scaling.unscale(*first), *rest)]

    @property
    def params(self) -> np.ndarray:
        """All the weights and biases, in one vector."""
        return np.concatenate([W.ravel() for W in self.weights])

    def scores(self, X: Any) -> np.ndarray:
        """The last layer's sums, rows × classes: a feedforward without the softmax."""
        return scores(self._layers, self._scaling(self.design.encode(X)))

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each of `classes`, rows × classes."""
        return softmax(self.scores(X))

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The logarithm of `predict_proba`, accurate even where that rounds to 0 or 1."""
        return log_softmax(self.scores(X))

    def predict(self, X: Any) -> np.ndarray:
        """The most probable label of each row, which is that of its largest score."""
        return self.classes[self.scores(X).argmax(axis=1)]

    def summary(self) -> Summary:
        """The network's shape and how well it fits its training rows, to print or display."""
        facts = {
            "Layers": " → ".join(map(str, self.sizes)),
            "Weights and biases": f"{self.params.size:,}",
            "Training rows": f"{self.nobs:,}",
            "Penalty l2": f"{self.l2:g}",
            "Log-likelihood": f"{self.llf:.6g}",
            "Training accuracy": f"{self.training_accuracy:.1%}",
        }
        notes = ["Neural network: ReLU layers, then a softmax.", str(self.status)]
        return Summary.of_table(notes, [("Quantity", "Value"), *facts.items()], labels=2)

    def plot(self) -> "Figure":
        """The objective during training; with two numeric columns, the decision regions too."""
        from hwlib.plots.network import fit_figure

        columns = self.design.columns
        planar = len(columns) == 2 and not any(column.levels for column in columns)
        return fit_figure(self, self._shown if planar else None)

    def __repr__(self) -> str:
        return f"<Neural network {self.sizes}: {self.nobs:,} rows>"

    def _repr_markdown_(self) -> str:
        return self.summary()._repr_markdown_()
