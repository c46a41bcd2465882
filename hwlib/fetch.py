"""The user's cache folder, and conda-forge packages installed into it on first use."""

import asyncio
import os
import platform
import shutil
import sys
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import platformdirs
from filelock import FileLock


class Unavailable(RuntimeError):
    """A program or data set could not be fetched. The message says how to supply it."""


def cache_folder() -> Path:
    """Where downloads are kept: `$HWLIB_CACHE`, or else the platform's cache folder."""
    return Path(os.environ.get("HWLIB_CACHE") or platformdirs.user_cache_dir("hwlib")).absolute()


def fill_once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Call `fill(folder)` unless an earlier call finished; safe against interrupts and rivals."""
    finished = folder / ".complete"
    if not finished.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                finished.touch()
    return folder


def conda_package(
    name: str, version: str, *, remedy: str, dependencies: bool = False, parent: Path | None = None
) -> Path:
    """The folder that holds a conda-forge package, installed if need be.

    `remedy` tells the user how to supply the package by hand, should the download fail.
    """

    def install(prefix: Path) -> None:
        from concurrent.futures import ThreadPoolExecutor

        from rattler.exceptions import SolverError

        print(f"Downloading {name} {version} into {prefix} (once only)", file=sys.__stderr__)
        try:
            # A thread of its own, because a notebook's thread already runs an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _install(name, version, prefix, dependencies)).result()
        except SolverError as error:
            raise Unavailable(
                f"conda-forge has no {name} {version} for this kind of computer "
                f"({platform.system()} on {platform.machine()}). {remedy}"
            ) from error
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            raise Unavailable(
                f"Could not download {name} {version} from conda-forge ({cause}). "
                f"Check your connection, or supply it by hand. {remedy}"
            ) from error

    return fill_once((parent or cache_folder()) / f"{name}-{version}", install)


async def _install(name: str, version: str, prefix: Path, dependencies: bool) -> None:
    import rattler

    spec, downloads = f"{name}=={version}", cache_folder() / "conda"
    gateway = rattler.Gateway(cache_dir=downloads / "index")
    system = rattler.Subdir.current()
    if str(system) == "win-arm64":  # it has few packages of its own, and runs Intel's
        system = rattler.Subdir("win-64")
    if dependencies:
        records = await rattler.solve(
            ["conda-forge"],
            [spec],
            gateway=gateway,
            platforms=[system, rattler.Subdir("noarch")],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
    else:
        # Only platform-independent files are wanted, so any platform's build serves.
        platforms = [rattler.Subdir("noarch"), rattler.Subdir("linux-64")]
        found = await gateway.query(["conda-forge"], platforms, [spec], recursive=False)
        records = [max(chain.from_iterable(found), key=lambda record: record.file_name)]
    await rattler.install(
        records,
        prefix,
        cache_dir=downloads / "packages",
        platform=system,
        show_progress=sys.stderr.isatty(),
    )
