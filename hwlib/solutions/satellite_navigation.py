"""A receiver's position and clock error, from its distances to three satellites."""

import numpy as np

S = np.array([[-300.0, 300.0], [300.0, 300.0], [0.0, -300.0]])
EARTH_RADIUS = 200.0


def f(theta, d):
    """The objective at theta = (x, y, epsilon), for measured distances d."""
    p, epsilon = theta[:2], theta[2]
    return np.sum((np.sum((S - p) ** 2, axis=1) - (d - epsilon) ** 2) ** 2)


def start(d):
    """The earth's centre, with the clock error that suits it on average."""
    return np.array([0, 0, np.mean(d - np.linalg.norm(S, axis=1))])


def estimate(d):
    """The zero of f that has no negative range."""
    from scipy.optimize import minimize

    first = start(d)
    simplex = [first, *(first + 50 * np.eye(3))]
    options = {"initial_simplex": simplex, "xatol": 1e-8, "maxiter": 2000}
    theta = minimize(f, first, args=(d,), method="Nelder-Mead", options=options).x
    if not (f(theta, d) < 1e-4 and np.all(d - theta[2] >= 0)):
        raise ValueError(f"Found no position that fits the distances {d}.")
    return theta


class Position:
    """Estimates, with one row (x, y, epsilon) for each observation."""

    def __init__(self, theta):
        self.theta = theta

    def summary(self):
        gap = "\n" if len(self.theta) == 1 else ", "
        places = [f"X = {x:z.4f}{gap}Y = {y:z.4f}" for x, y, _ in self.theta]
        return "\n".join(["The estimated position is:", *places])

    def plot(self):
        import matplotlib.pyplot as plt

        axes = plt.figure(figsize=(4.8, 3.2), layout="constrained").gca()
        green = ("#009E73", 0.2)
        axes.add_patch(plt.Circle((0, 0), EARTH_RADIUS, color=green, label="earth"))
        axes.plot(*S.T, "k^", markersize=9, label="satellite")
        axes.plot(*self.theta.T[:2], "o", color="#0072B2", label="position")
        axes.set(aspect="equal", xlabel="X", ylabel="Y")
        axes.legend(loc=(1.02, 0.45), frameon=False)


def get_position(distances):
    """The position behind three distances, or behind each row of a matrix."""
    rows = np.atleast_2d(np.asarray(distances, dtype=float))
    return Position(np.array([estimate(d) for d in rows]))


def both_zeros(d):
    """A check that needs no search: both zeros of f, the lower epsilon first."""
    q = np.sum(S**2, axis=1) - d**2
    A = 2 * (S[1:] - S[0])
    u = np.linalg.solve(A, q[1:] - q[0])
    v = np.linalg.solve(A, 2 * (d[1:] - d[0]))
    w = u - S[0]
    roots = np.roots([v @ v - 1, 2 * (w @ v + d[0]), w @ w - d[0] ** 2])
    return np.array([[*(u + v * epsilon), epsilon] for epsilon in np.sort(roots)])


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    print(get_position([453.2136, 288.8427, 418.3106]).summary())
    position = get_position(np.loadtxt("distances.csv", delimiter=",", skiprows=1))
    print(position.summary())
    print("Clock errors:", position.theta[:, 2].round(3))
    position.plot()
    plt.show()
