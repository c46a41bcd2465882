"""hwlib's own wheel, which the site offers since no index has it. Making it needs no network."""

import shutil
import tomllib
from pathlib import Path

from hwlib import __version__
from hwlib.publish.files import digest, file_digest, files_under, scratch_folder
from hwlib.publish.source.book import PACKAGE, bundled_report

WHEEL = f"hwlib-{__version__}-py3-none-any.whl"


def write_wheel(folder: Path) -> None:
    """It holds the book that came with hwlib, and never a user's. Its bytes are reproducible."""
    from hatchling.builders.wheel import WheelBuilder

    with scratch_folder() as checkout:
        for name, file in _sources().items():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, checkout / name)
        list(WheelBuilder(str(checkout)).build(directory=str(folder), versions=["standard"]))


def sources_digest() -> str:
    return digest({name: file_digest(file) for name, file in _sources().items()})


def _sources() -> dict[str, Path]:
    """The files that pyproject.toml puts in a wheel, by their paths in a checkout."""
    report = bundled_report()
    project = tomllib.loads((report / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    sources = {name: report / name for name in wheel["force-include"]}
    for name in wheel["only-include"]:
        folder = PACKAGE if name == "hwlib" else report / name
        for file in files_under(folder):
            path = file.relative_to(folder)
            if not any(part in ("_report", "__pycache__") or part[0] == "." for part in path.parts):
                sources[f"{name}/{path.as_posix()}"] = file
    return sources
