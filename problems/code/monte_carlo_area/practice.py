"""The chapter's panel."""

from hwlib.report import Panel
from hwlib.solutions import monte_carlo_area
from problems.code.monte_carlo_area import practice_checks

panel = Panel(
    monte_carlo_area,
    practice_checks,
    gaps={
        "in_s.outside_corner": "far enough from the origin?",
        "in_s.inside_circle": "near enough to the centre?",
        "in_s.above_line": "on the right side of the line?",
        "find_area.x": "B uniform numbers from the stream",
        "find_area.y": "the next B",
        "find_area.return": "the estimate",
    },
    wrong=[
        ("in_s.outside_corner", "x**2 + y**2 > 0.5", "just over 0.5 from the origin"),
        ("in_s.above_line", "y > x", "above the line"),
        ("find_area.y", "RRandom(seed).runif(B)", "one stream"),
        ("find_area.return", "Z.sum()", "Return their share"),
    ],
    omit=["plot_points"],
    main="""
        print("B = 5,000:", find_area(5000, seed))
        print(f"B = {B:,}:", find_area(B, seed))
        print("Exact:", np.pi / 16 + 3 / 8)
    """,
)
