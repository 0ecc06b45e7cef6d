"""The language of a request."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from lastmatch.core.text.languages import first_known

LANGUAGE_COOKIE = "lang"
# The headers of a response that is translated.
BY_LANGUAGE = {"Vary": "Accept-Language, Cookie"}


def language(connection: HTTPConnection) -> str:
    """From `?lang=`, else the language last chosen, else the browser's."""
    chosen = [connection.query_params.get("lang", ""), connection.cookies.get(LANGUAGE_COOKIE, "")]
    return first_known([*chosen, *connection.headers.get("accept-language", "").split(",")])


async def _language(connection: HTTPConnection) -> str:
    # FastAPI would run a plain function in a thread.
    return language(connection)


Lang = Annotated[str, Depends(_language)]
