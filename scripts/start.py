"""Install lastmatch into `.venv` if need be, and run it. It needs Python and nothing else.

    python scripts/start.py                  start the web app
    python scripts/start.py solve nim 3 4    run any command
    python scripts/start.py --install        only install

Python 3.6 can run this file, so that an old Python is told what is needed.
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
NEWEST_ON_INTEL_MACS = (3, 13)  # Numba has no later wheels for them

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS, ENDING = (VENV / "Scripts", ".exe") if os.name == "nt" else (VENV / "bin", "")
PYTHON, UV = PROGRAMS / f"python{ENDING}", PROGRAMS / f"uv{ENDING}"
# The folder that it was installed for, and a digest of what was asked for.
STAMP = VENV / "ready"


def unmet_need() -> str:
    """The Python that lastmatch needs, or nothing if this one will do."""
    version = sys.version_info[:2]
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        fits = OLDEST <= version <= NEWEST_ON_INTEL_MACS
        return "" if fits else "Python {}.{} to {}.{}".format(*OLDEST, *NEWEST_ON_INTEL_MACS)
    if sys.maxsize < 2**32:
        return "a 64-bit Python"
    return "" if version >= OLDEST else "Python {}.{} or later".format(*OLDEST)


def is_sound(stamp: str) -> bool:
    """Whether `.venv` was made for this folder, with a Python that is still there and will do."""
    if stamp and not stamp.startswith(f"{ROOT}\n"):
        return False
    probe = "import runpy, sys; sys.exit(bool(runpy.run_path(sys.argv[1])['unmet_need']()))"
    try:
        return not subprocess.call([str(PYTHON), "-c", probe, __file__], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def install() -> None:
    """Bring `.venv` up to date. One that is broken is made afresh."""
    asked = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = f"{ROOT}\n{hashlib.sha256(asked).hexdigest()}\n"
    stamp = STAMP.read_text("utf-8") if STAMP.exists() else ""
    sound = is_sound(stamp)
    if sound and stamp == wanted:
        return
    if not (sound and UV.exists()):
        if unmet_need():
            sys.exit(
                f"lastmatch needs {unmet_need()}, but {sys.executable} is Python "
                f"{platform.python_version()}.\nInstall one from python.org. If it has another "
                "name, use that: make run PYTHON=python3.13, or py -3.13 scripts/start.py"
            )
        print(f"Installing into {VENV}. This is done only once.", file=sys.stderr)
        _run(sys.executable, "-m", "venv", *["--clear"] * (not sound), VENV)
        _run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    pinned = ("--constraint", "constraints.txt", "--editable", ".[dev]")
    _run(UV, "pip", "install", "--quiet", "--python", PYTHON, *pinned)
    # uv makes no bytecode, and Numba's would add seconds to the first command that compiles.
    _run(PYTHON, "-c", "import numba; numba.njit(lambda: 0)()")
    STAMP.write_text(wanted, "utf-8")


def _run(*command: object) -> None:
    if subprocess.call([str(word) for word in command], cwd=str(ROOT)):
        sys.exit("The install failed, for the reason above. The same command tries again.")


def main() -> None:
    """Install, then hand over to lastmatch."""
    try:
        install()
    except KeyboardInterrupt:
        sys.exit(130)
    if sys.argv[1:] == ["--install"]:
        return
    command = [str(PYTHON), "-P", "-m", "lastmatch", *(sys.argv[1:] or ["serve"])]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for lastmatch
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
