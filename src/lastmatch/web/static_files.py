"""Scripts, styles and pictures, with media types of our own."""

from __future__ import annotations

from pathlib import PurePath

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# The system's table is not asked: Windows often calls a script plain text, which no browser runs.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class TypedStaticFiles(StaticFiles):
    """Serves each file with the type that MEDIA_TYPES gives its ending."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        ending = PurePath(path).suffix.lower()
        response.headers["Content-Type"] = MEDIA_TYPES.get(ending, "application/octet-stream")
        return response
