"""The area of a shape, from the share of random points that land in it."""

import numpy as np

from hwlib.rrandom import RRandom


def in_s(x, y):
    """Whether each point (x, y) lies in S."""
    outside_corner = x**2 + y**2 > 0.5**2
    inside_circle = (x - 0.5) ** 2 + (y - 0.5) ** 2 < 0.5**2
    above_line = y > x - 0.5
    return outside_corner & inside_circle & above_line


def find_area(B=5000, seed=10, make_plot=False):
    """The share of B uniform points that fall in S."""
    stream = RRandom(seed)
    x = stream.runif(B)
    y = stream.runif(B)
    Z = in_s(x, y)
    if make_plot:
        plot_points(x, y, Z)
    return float(Z.mean())


def plot_points(x, y, Z, axes=None):
    """The square, the outline of S, and the points in two colours."""
    import matplotlib.pyplot as plt

    axes = axes or plt.figure(figsize=(4.4, 3.3), layout="constrained").gca()
    dots = {"ms": np.clip(170 / len(x) ** 0.5, 1, 5), "mew": 0, "rasterized": True}
    axes.plot(x[Z], y[Z], "o", color="#0072B2", label="in S", **dots)
    axes.plot(x[~Z], y[~Z], "^", color="#E69F00", label="outside", **dots)
    # The outline: the upper half circle, the corner's arc, then the line.
    t = np.linspace(0, np.pi, 100)
    edge_x = np.r_[1 + np.cos(t), np.sin(t / 2), 2] / 2
    edge_y = np.r_[1 + np.sin(t), np.cos(t / 2), 1] / 2
    axes.plot(edge_x, edge_y, "k", [0, 1, 1, 0, 0], [0, 0, 1, 1, 0], "k")
    axes.set(aspect="equal", xlabel="x", ylabel="y", title=f"B = {len(x):,}")
    axes.legend(loc=(1.02, 0.45), markerscale=6 / dots["ms"], frameon=False)


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    print("B = 5,000:", find_area())
    print("B = 1,000,000:", find_area(B=10**6, make_plot=True))
    print("Exact:", np.pi / 16 + 3 / 8)
    plt.show()
