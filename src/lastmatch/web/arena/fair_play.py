"""No help for a player in a live rated game.

Every route that is given a game is guarded, unless it is listed as harmless. So a new route that
solves is safe without knowing of this.
"""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from starlette.requests import HTTPConnection, Request

from lastmatch.arena.errors import StorageError, StrangerError
from lastmatch.arena.players import accounts
from lastmatch.core.text.messages import say
from lastmatch.teach.lessons import PATH
from lastmatch.teach.lessons.steps import Lesson
from lastmatch.web import pool
from lastmatch.web.arena.identity import arena_of, tokens_of
from lastmatch.web.arena.kinship import is_akin
from lastmatch.web.requested_game import GameRef
from lastmatch.web.teach.jobs import Order

HARMLESS = {"/ui/view", "/ui/typed-move", "/ui/move-texts", "/api/v1/invitations"}
# The other routes give pages, which ask these for their answers.
ANSWERING = ("/api/", "/ui/", "/worksheets/")


async def refuse_help(connection: HTTPConnection, named: set[GameRef]) -> None:
    """Refuse an asker who is playing a rated game of a kind that is named."""
    if not named or not (tokens := tokens_of(connection)):
        return
    # With no database no game is being played, and solving needs none.
    with suppress(StorageError):
        for match in await accounts.live_rated_matches(arena_of(connection), tokens):
            ends = match.positions[0], match.positions[-1]
            if await pool.quick.run(is_akin, named, match.game, ends):
                raise StrangerError(
                    say("There is no help with this game until your rated game is over.")
                )


async def games_asked_about(connection: HTTPConnection) -> set[GameRef]:
    """The games with which the answer to this request could help."""
    path = connection.scope["path"]
    if not isinstance(connection, Request) or path in HARMLESS or not path.startswith(ANSWERING):
        return set()
    implied: dict[str, str] = {"game": Order.game} if "/worksheets/" in path else {}
    if lesson := PATH.get(path.removeprefix("/ui/lessons/")):
        return games_taught(lesson)
    return {
        *_games_in(implied | dict(connection.query_params)),
        *_games_in(await _body(connection)),
    }


def games_taught(lesson: Lesson) -> set[GameRef]:
    """A lesson gives away the game that it sends its learner to practise."""
    return set(_games_in(dict(parse_qsl(urlsplit(lesson.practice).query))))


async def _body(request: Request) -> object:
    try:
        return await request.json() if await request.body() else None
    except (ValueError, RecursionError):
        return None


def _games_in(fields: object, depth: int = 3) -> Iterator[GameRef]:
    """The games that these fields name, as in `{"game": ...}` or `{"drill": {"ref": {...}}}`."""
    if not isinstance(fields, dict) or not depth:
        return
    if isinstance(game := fields.get("game"), str):
        yield GameRef(game)
    if isinstance(rules := fields.get("rules"), str):
        yield GameRef("", rules=rules)
        if isinstance(parameters := fields.get("parameters"), str):
            yield GameRef("", rules=rules, parameters=parameters)
    for inner in fields.values():
        yield from _games_in(inner, depth - 1)
