import subprocess
import sys

import pytest
import rattler

from hwlib import fetch


def test_a_cut_download_is_started_afresh_and_a_whole_one_is_kept(tmp_path):
    def cut(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch.fill_once(tmp_path / "tool", cut)
    fetch.fill_once(tmp_path / "tool", lambda folder: (folder / "whole").touch())
    fetch.fill_once(tmp_path / "tool", cut)
    assert [file.name for file in (tmp_path / "tool").glob("[!.]*")] == ["whole"]


def test_a_failed_download_says_what_was_wanted_and_how_to_supply_it(tmp_path, monkeypatch):
    async def offline(*_):
        raise OSError("no route")

    monkeypatch.setenv("HWLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(fetch, "_install", offline)
    with pytest.raises(fetch.Unavailable, match=r"katex 1\.0 .*no route.* Set HWLIB_KATEX"):
        fetch.conda_package("katex", "1.0", remedy="Set HWLIB_KATEX.")


@pytest.mark.parametrize(
    ("system", "asked_for"), [("linux-aarch64", "linux-aarch64"), ("win-arm64", "win-64")]
)
def test_a_computer_that_has_no_package_is_told_so(tmp_path, monkeypatch, system, asked_for):
    async def solve(*_, platforms, **__):
        assert str(platforms[0]) == asked_for
        raise rattler.exceptions.SolverError("No candidates were found for quarto")

    monkeypatch.setenv("HWLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(rattler.Subdir, "current", lambda: rattler.Subdir(system))
    monkeypatch.setattr(rattler, "solve", solve)
    with pytest.raises(fetch.Unavailable, match=r"^conda-forge has no quarto 1 for .*\. Do so\.$"):
        fetch.conda_package("quarto", "1", dependencies=True, remedy="Do so.")


def test_the_command_line_loads_no_mathematics():
    code = "import sys, hwlib.publish.cli; print({'numpy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
