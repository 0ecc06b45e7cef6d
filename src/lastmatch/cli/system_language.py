"""The language that the user's system is set to."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from lastmatch.core.languages import first_known

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_MAC_PREFERENCES = "~/Library/Preferences/.GlobalPreferences.plist"


def system_language() -> str:
    """The language of the locale or, with no locale, of the system's menus, if we speak it."""
    if locale := next(filter(None, map(os.environ.get, _VARIABLES)), None):
        return first_known(locale.split(":"))
    return first_known(_mac_languages() if sys.platform == "darwin" else _windows_languages())


def _windows_languages() -> list[str]:
    tags: list[str] = []
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        tags.append(windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return tags


def _mac_languages() -> list[str]:
    import plistlib

    try:
        preferences = plistlib.loads(Path(_MAC_PREFERENCES).expanduser().read_bytes())
        return [str(tag) for tag in preferences["AppleLanguages"]]
    except Exception:  # whatever is wrong with the file, English will do
        return []
