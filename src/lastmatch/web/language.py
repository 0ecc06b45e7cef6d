"""The language of a request."""

from functools import lru_cache
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from lastmatch.core.text.languages import first_known

LANGUAGE_COOKIE = "lang"
LONGEST = 500
# The headers of a response that is translated.
BY_LANGUAGE = {"Vary": "Accept-Language, Cookie"}


def language(connection: HTTPConnection) -> str:
    """From `?lang=`, else the language last chosen, else the browser's."""
    headers, query = connection.headers, connection.scope.get("query_string", b"")
    asked = connection.query_params.get("lang", "") if query else ""
    chosen = connection.cookies.get(LANGUAGE_COOKIE, "") if "cookie" in headers else ""
    return _first_known(
        asked[:LONGEST], chosen[:LONGEST], headers.get("accept-language", "")[:LONGEST]
    )


@lru_cache(maxsize=256)
def _first_known(asked: str, chosen: str, accepted: str) -> str:
    return first_known([asked, chosen, *accepted.split(",")])


async def _language(connection: HTTPConnection) -> str:
    # FastAPI would run a plain function in a thread.
    return language(connection)


Lang = Annotated[str, Depends(_language)]
