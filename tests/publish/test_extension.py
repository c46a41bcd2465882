import pytest

from hwlib.publish import extension
from hwlib.publish.source.book import EXTENSION


@pytest.fixture
def renewed(tmp_path, monkeypatch):
    """Install a release with these files, and return the report's files after it has run."""

    def install(**files):
        release = tmp_path / f"release {len(list(tmp_path.iterdir()))}"
        (release / EXTENSION).mkdir(parents=True)
        for name, content in files.items():
            (release / EXTENSION / name).write_text(content)
        monkeypatch.setattr(extension, "bundled_report", lambda: release)
        extension.renew_extension(tmp_path / "report")
        return {f.name: f.read_text() for f in (tmp_path / "report" / EXTENSION).glob("[!.]*")}

    return install


def test_a_release_adds_replaces_and_removes_its_own_files(renewed):
    assert renewed(a="1", b="1") == {"a": "1", "b": "1"}
    assert renewed(a="2", c="2") == {"a": "2", "c": "2"}


def test_a_plain_copy_of_the_extension_is_not_taken_for_an_edit(renewed, tmp_path):
    (tmp_path / "report" / EXTENSION).mkdir(parents=True)
    (tmp_path / "report" / EXTENSION / "a").write_text("1")
    renewed(a="1")
    assert renewed(a="2") == {"a": "2"}


def test_a_users_edit_is_never_lost(renewed, tmp_path):
    renewed(cover="1", old="1")
    for name in ("cover", "old", "extra"):
        (tmp_path / "report" / EXTENSION / name).write_text(f"my {name}")
    mine = {"cover": "my cover", "old": "my old", "extra": "my extra"}
    assert renewed(cover="1", old="1") == renewed(cover="1") == mine
    later = renewed(cover="2")
    assert later["cover"] == "2" and set(mine.values()) < set(later.values())
