"""What differs on Windows, imitated."""

import _pyio
import io
from pathlib import Path

import pytest

from hwlib.publish.files import write_whole
from hwlib.publish.quarto import program


def test_quarto_renders_from_a_folder_with_a_space_and_without_its_launcher(tmp_path, monkeypatch):
    command, variables = program.installation()
    if len(command) == 1:
        pytest.skip("needs the Quarto that hwlib installs, and not one on PATH")
    installed, prefix = Path(variables["QUARTO_BIN_PATH"]).parent, tmp_path / "Ann Lee & co"
    (prefix / "Library/bin").mkdir(parents=True)
    for file in [installed / "lib", installed / "share", *installed.glob("bin/*")]:
        if file.name != "quarto":
            (prefix / "Library" / file.relative_to(installed)).symlink_to(file)
    monkeypatch.setattr(program, "installation", lambda: program._without_launcher(prefix))
    (prefix / "my page.qmd").write_text("Words")
    result = program.quarto("render", "my page.qmd", "--to", "typst", folder=prefix)
    assert result.args[0] == str(prefix / "Library/bin/deno")
    assert (prefix / "my page.pdf").read_bytes().startswith(b"%PDF"), result.stderr


def test_a_file_has_the_same_bytes_on_every_system(tmp_path, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(io, "open", _pyio.open)  # the one that asks `os` for the line end
        windows.setattr("os.linesep", "\r\n")
        write_whole(tmp_path / "a", "é\nb\r\n")
    assert (tmp_path / "a").read_bytes() == "é\nb\r\n".encode()
