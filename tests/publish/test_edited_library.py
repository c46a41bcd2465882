import shutil
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "hwlib"


def test_editing_only_the_library_gives_fresh_results(report, hwlib, edit, tmp_path):
    library = shutil.copytree(PACKAGE, tmp_path / "library/hwlib")
    shutil.copytree(PACKAGE.parent / "_extensions", library.parent / "_extensions")
    (library / "weights.py").write_text("weight = 100\n")
    (report / "mine.py").write_text("from hwlib.weights import weight\n")
    env, page = {"PYTHONPATH": str(library.parent)}, report / "_site/problems/dice.html"
    hwlib(report, "build", env=env)
    assert "the total is 600" in page.read_text()
    edit(library / "weights.py", "100", "1111")
    hwlib(report, "build", env=env)
    assert "the total is 6666" in page.read_text()
