"""ReLU networks of any depth. The forward and backward passes are the spiral chapter's."""

from .fit import NetworkFit
from .training import fit_network

__all__ = ["NetworkFit", "fit_network"]
