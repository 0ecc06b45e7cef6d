"""Standard streams that are files or pipes, in a real process."""

import os
import subprocess
import sys

import pytest

LONG = ("table", "nim", "--to", "100000", "--bfile")


def lastmatch(*arguments, start="pass", **settings):
    program = f"import sys; {start}; from lastmatch.cli.main import main; main()"
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    return subprocess.run([sys.executable, "-c", program, *arguments], **settings)


@pytest.fixture
def full():
    if not os.path.exists("/dev/full"):  # noqa: PTH110
        pytest.skip("needs /dev/full")
    with open("/dev/full", "wb") as file:  # noqa: PTH123
        yield file


@pytest.mark.parametrize("arguments", [("--version",), ("solve", "21"), LONG])
def test_a_full_disk_is_one_line(full, arguments):
    ended = lastmatch(*arguments, stdout=full)
    assert ended.stderr == b"Error: Cannot print the answer: the disk is full.\n"
    assert ended.returncode == 1


@pytest.mark.parametrize("arguments", [("solve", "21", "--json"), LONG])
def test_a_closed_pipe_is_silent(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    ended = lastmatch(*arguments, stdout=writing)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (1, b"")


def test_a_closed_output_is_no_success():
    ended = lastmatch("solve", "21", preexec_fn=lambda: os.close(1))
    assert (ended.returncode, ended.stderr.count(b"\n")) == (1, 1)


def test_an_error_that_cannot_be_told_keeps_its_exit_code(full):
    assert lastmatch("solve", "nim", "x", stderr=full).returncode == 2


def test_output_is_utf_8_with_lf_where_the_system_would_have_it_otherwise():
    as_on_windows = "sys.stdout.reconfigure(encoding='cp1252', newline='\\r\\n')"
    printed = lastmatch("solve", "21", "--lang", "ru", start=as_on_windows).stdout
    assert ("ход" in printed.decode(), b"\r" in printed) == (True, False)


def test_a_redirection_counts_as_an_input_or_an_output(tmp_path):
    (path := tmp_path / "games").write_text("3 4 5\n")
    with path.open("rb") as source, path.open("ab") as target:
        both = lastmatch("solve", "nim", "--batch", stdin=source, stdout=target, timeout=60)
        twice = lastmatch("worksheet", "21", "--out", path, stdout=target)
        read = lastmatch("solve", path, stdout=target)
    assert b"are the same file" in both.stderr
    assert b"named twice" in twice.stderr
    assert b"named twice" in read.stderr
    assert path.read_text() == "3 4 5\n"
