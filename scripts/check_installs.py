"""Check that lastmatch installs where we say that it does. Both checks use the package index.

wheels    every pin has a wheel for each system and each Python
lowest    the lowest versions that pyproject.toml allows pass smoke.py
"""

from __future__ import annotations

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.start import NEWEST_ON_INTEL_MACS, ROOT, UV

INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    INTEL_MAC,
    "aarch64-apple-darwin",
    "aarch64-manylinux_2_28",
    "x86_64-manylinux_2_28",
)
OLDEST_MACOS = "12.0"


def pythons() -> list[tuple[int, ...]]:
    """The versions that pyproject.toml names, oldest first."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    named = (line.rpartition("Python :: ")[2] for line in project["classifiers"])
    return sorted(tuple(map(int, name.split("."))) for name in named if name.startswith("3."))


def wheels() -> bool:
    """Whether the pins resolve everywhere with nothing to build."""
    targets = [
        (system, ".".join(map(str, python)))
        for system in SYSTEMS
        for python in pythons()
        if system != INTEL_MAC or python <= NEWEST_ON_INTEL_MACS
    ]
    with ThreadPoolExecutor(4) as threads:
        passed = list(threads.map(_resolves, *zip(*targets, strict=True)))
    return bool(passed) and all(passed)


def _resolves(system: str, python: str) -> bool:
    pinned = ("pyproject.toml", "--all-extras", "--constraint", "constraints.txt")
    target = ("--only-binary", ":all:", "--python-platform", system, "--python-version", python)
    if _uv("pip", "compile", *pinned, *target):
        return True
    print(f"The pins do not resolve for {system} with Python {python}.")
    return False


def lowest() -> bool:
    """Whether a wheel of this checkout works with the oldest of all that it names."""
    with TemporaryDirectory() as folder:
        python = Path(folder) / ("Scripts" if os.name == "nt" else "bin") / "python"
        oldest = ("--resolution", "lowest-direct", "--only-binary", ":all:")
        extras = ("--extra", "cluster", "--extra", "postgres")
        install = ("pip", "install", "--python", folder)
        return (
            _uv("venv", "--python", sys.executable, folder)
            and _uv(*install, *oldest, "--requirements", "pyproject.toml", *extras)
            and _uv(*install, "--no-deps", "--refresh-package", "lastmatch", ".")
            and not subprocess.call([python, ROOT / "scripts" / "smoke.py"])
        )


def _uv(*arguments: str) -> bool:
    settings = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    settings.pop("UV_COMPILE_BYTECODE", None)  # most of what is installed is never imported
    command = [UV, "--quiet", "--no-python-downloads", *arguments]
    return not subprocess.call(command, cwd=ROOT, env=settings, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    checks = {check.__name__: check for check in (wheels, lowest)}
    failed = [name for name in sys.argv[1:] or checks if not checks[name]()]
    sys.exit(f"Failed: {', '.join(failed)}." if failed else 0)
