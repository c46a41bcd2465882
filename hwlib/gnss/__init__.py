"""Satellite navigation: a receiver's position and clock error, from its measured distances."""

from hwlib.gnss.inputs import MAX_DISTANCES, MAX_SATELLITES
from hwlib.gnss.model import measured_distances
from hwlib.gnss.position import Position
from hwlib.gnss.precision import dilution_of_precision
from hwlib.gnss.solve import get_position, locate

__all__ = [
    "MAX_DISTANCES",
    "MAX_SATELLITES",
    "Position",
    "dilution_of_precision",
    "get_position",
    "locate",
    "measured_distances",
]
