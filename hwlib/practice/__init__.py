"""Checks on a reader's own functions. They need NumPy alone, so they also run in a browser."""

from hwlib.practice.compare import expect, slopes
from hwlib.practice.verdicts import check

__all__ = ["check", "expect", "slopes"]
