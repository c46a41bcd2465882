"""Receivers under other satellites than the assignment's."""

import numpy as np
from numpy.typing import ArrayLike

from hwlib.gnss import locate, measured_distances
from problems.code.satellite_navigation.given import SATELLITES, TEN_OBSERVATIONS

# In metres: the earth's mean radius, and the radius of a GPS orbit.
EARTH_RADIUS, ORBIT_RADIUS = 6.371e6, 26.56e6


def face_under(satellites: ArrayLike) -> np.ndarray:
    """What the assignment's ten receivers would measure under these satellites."""
    if np.array_equal(satellites, SATELLITES):
        return np.array(TEN_OBSERVATIONS)
    face = locate(TEN_OBSERVATIONS, SATELLITES)
    receivers = np.pad(face.coordinates, [(0, 0), (0, 1)])[:, : np.shape(satellites)[1]]
    return measured_distances(receivers, satellites, face.bias)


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
