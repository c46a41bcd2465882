"""Areas by Monte Carlo: scatter points over a box, and count those that land in the region."""

from hwlib.montecarlo.area import find_area
from hwlib.montecarlo.estimate import AreaEstimate, estimate_area, sobol_area
from hwlib.montecarlo.points import MAX_POINTS

__all__ = ["MAX_POINTS", "AreaEstimate", "estimate_area", "find_area", "sobol_area"]
