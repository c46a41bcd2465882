"""A receiver under satellites at the scale of GPS."""

import numpy as np
from numpy.typing import ArrayLike

# In metres: the earth's mean radius, and the radius of a GPS orbit.
EARTH_RADIUS, ORBIT_RADIUS = 6.371e6, 26.56e6


def gps_sky(
    azimuths: ArrayLike = (40, 95, 150, 200, 255, 310, 120, 350),
    elevations: ArrayLike = (15, 45, 20, 55, 25, 35, 80, 60),
) -> tuple[np.ndarray, np.ndarray]:
    """A receiver at the pole, and satellites in the given directions from it, in degrees."""
    azimuth, elevation = np.radians(azimuths)[:, None], np.radians(elevations)[:, None]
    level = np.cos(elevation) * np.hstack([np.sin(azimuth), np.cos(azimuth)])
    direction = np.hstack([level, np.sin(elevation)])
    # The law of cosines gives the length of each line of sight.
    along = EARTH_RADIUS * np.sin(elevation)
    length = np.sqrt(along**2 + ORBIT_RADIUS**2 - EARTH_RADIUS**2) - along
    receiver = np.array([0, 0, EARTH_RADIUS])
    return receiver, receiver + length * direction
