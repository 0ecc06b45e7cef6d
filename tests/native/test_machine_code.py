import gc

import pytest
from llvmlite import binding as llvm

from lastmatch.native.machine_code import ENTRY, CodeFile, foreign_symbols, link, target_machine

DOUBLING = f"""
define i32 @{ENTRY}(ptr %result, ptr %exception, i64 %n) {{
  %twice = add i64 %n, %n
  store i64 %twice, ptr %result
  ret i32 0
}}
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    for setting in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"):
        monkeypatch.delenv(setting, raising=False)
    path = tmp_path / "kernel.py"
    path.write_text("one")
    return path


def test_kept_code_is_linked_and_called(source):
    CodeFile("double", [source]).write(target_machine().emit_object(llvm.parse_assembly(DOUBLING)))
    double = link(CodeFile("double", [source]).read())
    gc.collect()
    assert double(21) == 42


def test_damaged_code_is_never_read(source):
    file = CodeFile("kernel", [source])
    assert file.read() is None
    file.write(b"some code")
    assert file.read() == b"some code"
    file.path.write_bytes(file.path.read_bytes()[:-1])
    assert file.read() is None


def test_whatever_changes_the_code_changes_the_file(source, monkeypatch):
    paths = [CodeFile("kernel", [source]).path, CodeFile("kernel", [source], "wide").path]
    source.write_text("two")
    paths.append(CodeFile("kernel", [source]).path)
    for setting, value in (("NUMBA_CPU_FEATURES", "+sse2"), ("NUMBA_CPU_NAME", "another")):
        monkeypatch.setenv(setting, value)
        paths.append(CodeFile("kernel", [source]).path)
    assert len(set(paths)) == 5


def test_a_cache_that_cannot_be_written_is_no_error(source, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(source / "inside a file"))
    file = CodeFile("kernel", [source])
    file.write(b"some code")
    assert file.read() is None


def test_only_calls_to_the_outside_are_foreign():
    declared = "declare i64 @llvm.ctpop.i64(i64)\ndeclare void @NRT_incref()"
    assert foreign_symbols(llvm.parse_assembly(DOUBLING + declared)) == ["NRT_incref"]
