"""The area of the assignment's region S, for more points than memory holds."""

from hwlib.montecarlo.estimate import count_hits
from hwlib.montecarlo.points import checked_size, first_points, uniform_points
from hwlib.solutions.monte_carlo_area import in_s


def find_area(B: float = 5000, seed: int = 10, make_plot: bool = False) -> float:
    """Estimate the area of S by the share of B uniform points that fall in it.

    S is the part of the unit square where x² + y² > 0.5², (x − 0.5)² + (y − 0.5)² < 0.5² and
    y > x − 0.5. The points are those of R after `set.seed(seed)`: B draws for x, then B for y.

    `make_plot` also draws the square, S and the points (at most the first million) as pyplot's
    current figure. A notebook shows it; a script calls `plt.show()` or `plt.savefig(…)`.

    Raises ValueError unless B is a whole number from 1 to 10⁹ and `seed` is a whole number.
    """
    B = checked_size(B)
    area = count_hits(in_s, uniform_points(B, seed)) / B
    if make_plot:
        from hwlib.plots.montecarlo import MAX_PLOTTED, scatter

        scatter(*first_points(uniform_points(B, seed), MAX_PLOTTED), B, area)
    return area
