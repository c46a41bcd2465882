"""Finding or installing Quarto and KaTeX, and calling Quarto."""

import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from hwlib.fetch import conda_package

QUARTO_VERSION = "1.9.38"
KATEX_VERSION = "0.16.9"

_SERIES = QUARTO_VERSION.rpartition(".")[0]


@functools.cache
def installation() -> tuple[str, dict[str, str]]:
    """Quarto's program and its variables: the one on PATH if of the tested series, else ours."""
    if program := shutil.which("quarto"):
        version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if version.startswith(f"{_SERIES}."):
            return program, {}
    prefix = conda_package(
        "quarto",
        QUARTO_VERSION,
        dependencies=True,
        remedy=f"Connect to the internet, or install Quarto {_SERIES} (quarto.org) on your PATH.",
    )
    # These are set here because conda's activation scripts break on a path with a space.
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Library/bin", "Scripts"))
    tools = {"DENO": "deno", "PANDOC": "pandoc", "ESBUILD": "esbuild", "TYPST": "typst"}
    variables = {
        f"QUARTO_{name}": str(shutil.which(tool, path=folders))
        for name, tool in {**tools, "DART_SASS": "sass"}.items()
    }
    home = Path(variables["QUARTO_PANDOC"]).parents[1]
    variables["QUARTO_SHARE_PATH"] = str(home / "share" / "quarto")
    variables["QUARTO_DENO_DOM"] = str(next(home.glob("*/deno_dom.*")))
    variables["PATH"] = folders + os.pathsep + os.environ.get("PATH", "")
    return str(shutil.which("quarto", path=folders)), variables


def quarto(*arguments: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """Run Quarto in `folder`. Its messages are in the result's `stderr`."""
    program, variables = installation()
    return subprocess.run(
        [program, *arguments],
        cwd=folder,
        env={**os.environ, **variables, "QUARTO_PYTHON": sys.executable, "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def copy_katex(root: Path) -> None:
    """Put KaTeX in `root/assets/katex`, so that no page needs another host."""
    source = Path(
        os.environ.get("HWLIB_KATEX")
        or conda_package(
            "katex",
            KATEX_VERSION,
            remedy="Connect to the internet, or set HWLIB_KATEX to the `dist` folder of a KaTeX.",
        )
        / "lib/node_modules/katex/dist"
    )
    target = root / "assets" / "katex"
    (target / "fonts").mkdir(parents=True, exist_ok=True)
    for file in [source / "katex.min.js", *source.glob("fonts/*.woff2")]:
        shutil.copyfile(file, target / file.relative_to(source))
    # Every current browser reads WOFF2; the two older formats would triple the weight.
    styles = (source / "katex.min.css").read_text(encoding="utf-8")
    styles = re.sub(r",url\([^)]*\.(woff|ttf)\) format\([^)]*\)", "", styles)
    (target / "katex.min.css").write_text(styles, encoding="utf-8")
