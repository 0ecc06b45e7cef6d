"""The built wheel works away from the checkout."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
from hatchling.builders.wheel import WheelBuilder

from tests.support.browser import serving

ROOT = Path(__file__).parent.parent


def test_the_wheel_carries_every_file_solves_and_serves(tmp_path, monkeypatch):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    source = [path for path in (ROOT / "src").rglob("*.*") if path.suffix not in (".pyc", ".mo")]
    assert [
        path for path in source if not (installed / path.relative_to(ROOT / "src")).exists()
    ] == []

    monkeypatch.setenv("PYTHONPATH", str(installed))

    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, text=True)

    assert str(installed) in python("-c", "import lastmatch; print(lastmatch.__file__)")
    assert json.loads(python("-m", "lastmatch", "solve", "nim", "3 4 5", "--json"))["grundy"] == 2
    russian = "from lastmatch.core.text.languages import *; print(ascii(translate('ru', 'Play')))"
    no_babel = "import sys; sys.modules['babel'] = None; "
    assert python("-c", no_babel + russian).strip() == ascii("Играть")
    with (
        serving(tmp_path) as address,
        httpx.Client(base_url=address, timeout=60, trust_env=False) as client,
    ):
        assert "Играть" in client.get("/play?lang=ru").text
        assert client.get("/static/play/play.js").status_code == 200
