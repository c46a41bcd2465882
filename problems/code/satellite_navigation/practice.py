"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import satellite_navigation
from problems.code.satellite_navigation import practice_checks

panel = Panel(
    satellite_navigation,
    practice_checks,
    gaps={
        "f.return": "a squared bracket for each row of S, summed",
        "get_position.rows": "a matrix, even for one observation",
        "get_position.return": "a Position, from each row's estimate",
    },
    wrong=[
        ("f.return", "np.sum((np.sum((S - p) ** 2, 1) - (d + epsilon) ** 2) ** 2)", "sign of ε"),
        ("f.return", "np.sum(np.sum((S - p) ** 2, 1) - (d - epsilon) ** 2)", "Square each"),
        ("get_position.return", "Position(np.array([estimate(rows[0])]))", "For two rows"),
    ],
    omit=["estimate", "plot", "both_zeros"],
    extra='''
        from hwlib.practice import slopes  # derivatives, by finite differences


        def estimate(d):
            """The minimum of f. A browser has no SciPy, so this takes Newton's steps."""

            def g(theta):
                return slopes(lambda t: f(t, d), theta, h=0.001)

            theta = start(d)
            for _ in range(20):
                step = np.linalg.solve(slopes(g, theta, h=0.001), g(theta))
                theta = theta - step
                if np.abs(step).max() < 1e-4:
                    break
            return theta
    ''',
    main="""
        print(get_position([453.2136, 288.8427, 418.3106]).summary())
        position = get_position(np.loadtxt("distances.csv", delimiter=",", skiprows=1))
        print(position.summary())
        print("Clock errors:", position.theta[:, 2].round(3))
    """,
)
