"""Other systems and older installs, as far as this one can stand in for them."""

import ast
import ctypes
import plistlib
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from lastmatch.cli.main import cli
from lastmatch.cli.streams import system_language
from scripts import start

ROOT = Path(__file__).parent.parent


@pytest.fixture
def no_locale(monkeypatch, tmp_path):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("number", "lang"), [(0x419, "ru"), (0x425, "et"), (0x407, "en"), (0, "en")]
)
def test_windows_gives_its_language(no_locale, monkeypatch, number, lang):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == lang
    monkeypatch.setenv("LANG", "C")
    assert system_language() == "en"


def test_macos_gives_its_language(no_locale, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == "en"
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    chosen = {"AppleLanguages": ["fi-FI", "et-EE", "en-GB"]}
    path.write_bytes(plistlib.dumps(chosen, fmt=plistlib.FMT_BINARY))
    assert system_language() == "et"


def help_lines(command):
    yield from (command.help or "").splitlines()
    yield from (getattr(each, "help", None) or "" for each in command.params)
    for name in command.list_commands(None) if isinstance(command, click.Group) else []:
        yield from help_lines(command.get_command(None, name))


def test_examples_mean_the_same_to_cmd_exe():
    """It drops a caret outside double quotes, and takes single quotes for letters."""
    helps = list(help_lines(cli))
    manual = "\n".join(
        page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*/*.md")]
    )
    shown = r"(?m)(?:^[ $]*|`)(lastmatch \w+ [^`#\n]*)"
    commands = re.findall(shown, "\n".join([manual, *helps]))
    flags = re.findall(r"(?m)^\| `--.*", manual)
    assert len(commands) > 100

    def unquoted(lines, sign):
        return [line for line in lines if sign in re.sub(r'"[^"]*"', "", line)]

    assert unquoted([*helps, *commands, *flags], "^") + unquoted(commands, " '") == []


def test_kernels_and_matplotlibs_figures_are_made_in_one_place_each():
    def files_with(pattern):
        sources = (ROOT / "src").rglob("*.py")
        return [path.name for path in sources if re.search(pattern, path.read_text("utf-8"))]

    assert files_with(r"\b(n?jit|cfunc)\(|@.*jit") == ["compiling.py"]
    assert files_with(r"\bFigure\(|pyplot") == ["plotting.py"]


@pytest.fixture
def steps(monkeypatch, tmp_path):
    """The programs that an install runs, for a `.venv` whose Python is this one."""
    run = []
    for name, value in {
        "VENV": tmp_path,
        "STAMP": tmp_path / "ready",
        "UV": Path(__file__),
    }.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.setattr(start, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(start, "_run", lambda *words: run.append(" ".join(map(str, words))))
    return run


@pytest.mark.parametrize(
    ("system", "version", "need"),
    [("linux", (3, 9), "3.11 or later"), ("darwin", (3, 14), "3.11 to 3.13")],
)
def test_a_python_that_will_not_do_is_told_before_anything_is_made(
    steps, monkeypatch, tmp_path, system, version, need
):
    monkeypatch.setattr(start, "PYTHON", tmp_path / "missing")
    monkeypatch.setattr(start.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(start, "sys", SimpleNamespace(**vars(sys)))
    start.sys.platform, start.sys.version_info = system, version
    with pytest.raises(SystemExit, match=f"needs Python {need}"):
        start.install()
    assert (steps, list(tmp_path.iterdir())) == ([], [])


def test_the_installer_can_be_read_by_an_old_python():
    tree = ast.parse(Path(start.__file__).read_text("utf-8"), feature_version=(3, 6))
    assert "__future__" not in ast.dump(tree)


@pytest.mark.parametrize("fault", ["moved", "old python", "no python"])
def test_a_sound_venv_is_kept_and_a_broken_one_is_made_afresh(steps, monkeypatch, tmp_path, fault):
    start.install()
    start.install()
    assert [("--editable" in step) for step in steps] == [True, False]
    if fault == "moved":
        start.STAMP.write_text(f"/elsewhere{start.STAMP.read_text()}")
    elif fault == "old python":
        (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 0)")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    else:
        monkeypatch.setattr(start, "PYTHON", tmp_path / "gone")
    start.install()
    assert "venv --clear" in steps[2]


def test_a_background_job_can_still_send_ctrl_c():
    ignoring = "import signal; signal.signal(2, signal.SIG_IGN); import tests.conftest"
    child = "import signal; print(signal.getsignal(2) != signal.SIG_IGN)"
    launch = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    program = f"{ignoring}; {launch}"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"True"
