import io

import pytest

from hwlib.progress import track


@pytest.mark.parametrize(
    ("terminal", "delay", "shown"), [(True, 0, True), (True, 1e6, False), (False, 0, False)]
)
def test_only_long_work_at_a_terminal_gets_a_bar(monkeypatch, terminal, delay, shown):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    assert list(track(iter("abc"), "Counting", total=3, delay=delay)) == [*"abc"]
    assert ("Counting" in stream.getvalue()) == shown
