"""Hatch runs this to put compiled translations into a wheel, which may be installed read-only."""

from __future__ import annotations

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            return
        # The package cannot be imported here, where its dependencies are missing.
        languages = runpy.run_path(f"{self.root}/src/lastmatch/core/text/languages.py")
        for lang in sorted(languages["LANGUAGES"].keys() - {languages["ENGLISH"]}):
            file, name = Path(self._scratch.name, lang), languages["compiled_path"](lang).name
            file.write_bytes(languages["compiled"](lang))
            build_data["force_include"][str(file)] = f"lastmatch/locale/{lang}/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
