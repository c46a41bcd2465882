"""Separation: when the maximum-likelihood estimate does not exist."""

from .verdict import Separation, SeparationError, find_separation

__all__ = ["Separation", "SeparationError", "find_separation"]
