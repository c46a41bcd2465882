"""Finding or installing Quarto and KaTeX, and calling Quarto."""

import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from hwlib.fetch import conda_package
from hwlib.publish.quarto.styles import STYLES, keeping_styles
from hwlib.publish.workers import stoppable

QUARTO_VERSION = "1.9.38"
KATEX_VERSION = "0.16.9"

_SERIES = QUARTO_VERSION.rpartition(".")[0]
# What Quarto's own launchers give to deno.
_DENO_OPTIONS = [
    *("--unstable-ffi", "--unstable-kv", "--no-config", "--no-lock", "--no-check"),
    *("--cached-only", "--allow-all"),
    "--v8-flags=--enable-experimental-regexp-engine,--max-old-space-size=8192,--max-heap-size=8192",
]


@functools.cache
def installation() -> tuple[list[str], dict[str, str]]:
    """Quarto's command and its variables: the one on PATH if of the tested series, else ours."""
    if program := shutil.which("quarto"):
        version = subprocess.run([program, "--version"], capture_output=True).stdout
        if version.startswith(f"{_SERIES}.".encode()):
            return [program], {}
    prefix = conda_package(
        "quarto",
        QUARTO_VERSION,
        dependencies=True,
        remedy=f"Install Quarto {_SERIES} (quarto.org) on your PATH.",
    )
    return _without_launcher(prefix)


def _without_launcher(prefix: Path) -> tuple[list[str], dict[str, str]]:
    """Conda's activation scripts, and Quarto's launcher for Windows, break on a space in a path."""
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Library/bin", "Scripts"))
    tools = {"DENO": "deno", "PANDOC": "pandoc", "ESBUILD": "esbuild", "TYPST": "typst"}
    variables = {
        f"QUARTO_{name}": str(shutil.which(tool, path=folders))
        for name, tool in {**tools, "DART_SASS": "sass"}.items()
    }
    home = prefix / "Library" if (prefix / "Library/bin/quarto.js").is_file() else prefix
    variables |= {
        "QUARTO_BIN_PATH": str(home / "bin"),
        "QUARTO_SHARE_PATH": str(home / "share" / "quarto"),
        "DENO_DOM_PLUGIN": str(next(home.glob("*/deno_dom.*"))),
        "DENO_TLS_CA_STORE": "system,mozilla",
        "DENO_NO_UPDATE_CHECK": "1",
        "PATH": folders + os.pathsep + os.environ.get("PATH", ""),
    }
    script = keeping_styles(home / "bin" / "quarto.js")
    return [variables["QUARTO_DENO"], "run", *_DENO_OPTIONS, str(script)], variables


def quarto(*arguments: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """Run Quarto in `folder`. Its messages are in the result's `stderr`."""
    command, variables = installation()
    styles = folder.absolute() / STYLES
    own = {"HWLIB_STYLES": str(styles), "QUARTO_PYTHON": sys.executable, "NO_COLOR": "1"}
    process = subprocess.Popen(
        [*command, *arguments],
        cwd=folder,
        env={**os.environ, **variables, **own},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    with process, stoppable(process):
        printed = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, *printed)


def copy_katex(root: Path) -> None:
    """Put KaTeX in `root/assets/katex`, so that no page needs another host."""
    source = Path(
        os.environ.get("HWLIB_KATEX")
        or conda_package(
            "katex",
            KATEX_VERSION,
            remedy="Set HWLIB_KATEX to the `dist` folder of a KaTeX.",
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
    (target / "katex.min.css").write_text(styles, encoding="utf-8", newline="\n")
