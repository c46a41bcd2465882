"""What the checks say of a reader's code, whatever the chapter."""

import numpy as np
import pytest

from hwlib.practice import attempt, expect, slopes, stubs, verdicts

SOURCE = """\
def f(x):
    y = (
        2 * x
    )  # twice x
    while y > 1:
        y = y / 2
    out.insert(0, y)
    return y
"""


def check_double(double):
    expect("double(2)", double(2), 4, {"That is 2 plus 1.": 3})


def check_quadruple(quadruple, double):
    expect("quadruple(1)", quadruple(1), double(double(1)))


CHECKS = {"check_double": check_double, "check_quadruple": check_quadruple}
RIGHT = "def double(x):\n    return x + x\ndef quadruple(x):\n    return 4 * x\n"


def told(code):
    messages = []
    has_passed = attempt.attempt(code, CHECKS, lambda *message: messages.append(message))
    return has_passed, messages


@pytest.mark.parametrize(
    ("key", "wanted"),
    [
        ("f.y", "    y = ...  # hint\n    while y > 1:\n        y = ...  # hint\n"),
        ("f.while", "    while ...:  # hint\n        y = y / 2\n"),
        ("f.out.insert", "    out.insert(0, ...)  # hint\n"),
        ("f.return", "    return ...  # hint\n"),
    ],
)
def test_a_key_line_is_cut_by_its_name(key, wanted):
    stub = stubs.with_gaps(SOURCE, {key: "hint"})
    assert wanted in stub
    assert ("twice" in stub) == (key != "f.y")


@pytest.mark.parametrize("key", ["g.y", "f.z", "f"])
def test_a_key_line_that_is_not_there_is_refused(key):
    with pytest.raises(ValueError, match="the solution has no"):
        stubs.with_gaps(SOURCE, {key: "hint"})


@pytest.mark.parametrize(
    ("got", "words"),
    [
        (None, "Is a return missing"),
        ("a", "should be numbers"),
        ([[1], [2]], r"shape \(2, 1\), but should be an array of shape \(2,\)"),
        ([-1, -2], "Check the sign"),
        ([3, 6], "3 times"),
        ([1, np.nan], "overflow"),
        ([0, 2], r"finite differences in the intercept\.$"),
    ],
)
def test_expect_says_how_a_value_differs(got, words):
    with pytest.raises(AssertionError, match=words):
        expect("g", got, [1, 2], by="finite differences", names=["the intercept", "the weight"])


def test_slopes_are_derivatives():
    x = np.array([[1.0, 2.0], [3.0, 4.0]])
    assert slopes(lambda x: np.sum(x**3), x) == pytest.approx(3 * x**2)


def test_output_comes_first_then_verdicts_then_the_main_block():
    has_passed, messages = told(f'if __name__ == "__main__":\n    print("b")\n{RIGHT}print("a")')
    assert has_passed
    assert [message[:2] for message in messages if message[1] != "\n"] == [
        ("output", "a"),
        ("verdict", "passed"),
        ("verdict", "passed"),
        ("numbers", "b"),
    ]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return x + 1", "double(2) is 3, but should be 4. That is 2 plus 1."),
        ("return ...  # a hint", "Line 2: This line is still to write"),
        ("return np.nothing", "Line 2: NameError"),
        ("raise SystemExit", "Line 2: SystemExit"),
        ("return input()", "Line 2: EOFError: nobody can answer"),
        ("while True: x += 1", "Line 2: Still running"),
        ("while True: pass", "Line 2: Still running"),
    ],
)
def test_a_fault_is_explained_and_holds_up_what_relies_on_it(body, why, monkeypatch):
    if "while" in body:
        monkeypatch.setattr(verdicts, "PATIENCE", 0.05)
    code = RIGHT.replace("return x + x", body) + 'if __name__ == "__main__":\n    print("b")'
    has_passed, (first, second) = told(code)
    assert not has_passed and first[1] == "failed" and first[3].startswith(why)
    assert second[1:3] == ("waiting", "quadruple")


def test_three_dots_in_an_index_are_no_gap():
    code = "import numpy as np\n" + RIGHT.replace("x + x", "np.array([2 * x])[0, ...]")
    assert told(code)[0]


def test_a_syntax_error_gives_its_line():
    assert told("x = 1\ndef f(:") == (False, [("error", "Line 2: SyntaxError: invalid syntax")])


def test_output_is_capped():
    _, messages = told("for i in range(10**5): print(i)")
    output = "".join(message[1] for message in messages if message[0] == "output")
    assert len(output) < attempt.MOST_OUTPUT + 50 and output.endswith("characters.]")
