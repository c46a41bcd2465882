import os
import signal
from pathlib import Path

import pytest

from hwlib.publish.deliver import check_free, deliver


@pytest.fixture
def send(tmp_path_factory, tmp_path):
    def send(files, **options):
        finished = tmp_path_factory.mktemp("finished")
        for name, content in files.items():
            (finished / name).write_text(content)
        deliver(finished, tmp_path, **options)

    return send


def contents(folder):
    return {file.name: file.read_text() for file in folder.glob("[!.]*")}


def test_our_old_files_go_and_the_users_stay(send, tmp_path):
    (tmp_path / "theirs").write_text("mine")
    send({"a": "1", "b": "1", "c": "1"}, group="site")
    send({"other": "1"})
    (tmp_path / "c").write_text("edited")
    send({"a": "2"}, group="site")
    assert contents(tmp_path) == {"theirs": "mine", "a": "2", "c": "edited", "other": "1"}


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_users_file_in_the_way_stops_everything(send, tmp_path, was_ours):
    if was_ours:
        send({"b": "1"})
    (tmp_path / "b").write_text("mine")
    with pytest.raises(ValueError, match=r"b is not as hwlib wrote it.*--out"):
        send({"a": "2", "b": "2"})
    assert contents(tmp_path) == {"b": "mine"}


def test_ctrl_c_while_renaming_leaves_one_whole_version(send, tmp_path, monkeypatch):
    send({"a": "1", "b": "1"})
    rename = Path.replace

    def interrupted(self, target):
        os.kill(os.getpid(), signal.SIGINT)
        return rename(self, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        send({"a": "2", "b": "2"})
    assert contents(tmp_path) == {"a": "2", "b": "2"}


def test_a_place_that_cannot_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(ValueError, match="file is not a folder"):
        check_free(tmp_path / "file/new", ["a"])
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind the superuser
    with pytest.raises(ValueError, match="that you can write in"):
        check_free(tmp_path / "new", ["a"])


@pytest.mark.parametrize("locked", ["m.pdf", "old.pdf"])
def test_a_pdf_that_is_open_in_a_viewer_leaves_nothing_half_done(
    send, tmp_path, monkeypatch, snapshot, locked
):
    send({"a.zip": "1", "m.pdf": "1", "old.pdf": "1", "z": "1"}, group="g")
    before, files = snapshot(tmp_path), {"a.zip": "2", "b": "2", "m.pdf": "2", "z": "2"}

    def as_on_windows(change):
        def refuse(*paths, **options):
            if tmp_path / locked in map(Path, paths):
                raise PermissionError(13, "Access is denied")
            return change(*paths, **options)

        return refuse

    with monkeypatch.context() as viewer:
        for name in ("replace", "unlink"):
            viewer.setattr(os, name, as_on_windows(getattr(os, name)))
        with pytest.raises(ValueError, match=f"{locked} is open in another .* Close the PDF"):
            send(files, group="g")
    assert snapshot(tmp_path) == before
    send(files, group="g")
    assert contents(tmp_path) == files


def test_an_open_pdf_is_noticed_before_the_work(send, tmp_path, monkeypatch):
    send({"a.pdf": "1"})
    opens = Path.open

    def as_on_windows(file, mode="r", *arguments, **options):
        if "+" in mode:
            raise PermissionError(13, "Permission denied")
        return opens(file, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    with pytest.raises(ValueError, match="Close the PDF"):
        check_free(tmp_path, ["a.pdf"])
