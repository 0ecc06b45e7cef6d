"""Rating a finished match, in the transaction that finishes it."""

from sqlalchemy import insert, select

from lastmatch.arena.matches.clocks import DAY_MS
from lastmatch.arena.matches.match import Match
from lastmatch.arena.players import player_rows
from lastmatch.arena.players.glicko import periods_until, rate
from lastmatch.arena.players.player_rows import PlayerRow
from lastmatch.arena.storage import schema
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.core.verdict import Json

PROVISIONAL_FROM = 110.0
PERIOD_MS = 5 * DAY_MS
# One-sided results hardly lower the deviation, so the number of games settles a rating too.
MOST_PROVISIONAL_GAMES = 12
SETTLED_BY_GAMES_MS = 30 * DAY_MS

_ADD = Prepared(insert(schema.ratings))


def record(tx: Transaction, match: Match, pair: list[PlayerRow]) -> None:
    """Rate and free both players, who are locked and in seat order, by their ratings before."""
    for seat, (player, opponent) in enumerate(zip(pair, reversed(pair), strict=True)):
        score = 0.5 if match.winner is None else float(match.winner == seat)
        idle_ms = 0 if player.rated_at is None else max(0, tx.now - player.rated_at)
        rating = rate(player.rating, [(opponent.rating, score)], periods=idle_ms / PERIOD_MS)
        settled_ms = int(periods_until(rating, PROVISIONAL_FROM) * PERIOD_MS)
        columns, number = player_rows.rating_columns(rating), player.games + 1
        if number > MOST_PROVISIONAL_GAMES:
            settled_ms = max(settled_ms, SETTLED_BY_GAMES_MS)
        player_rows.change(
            tx,
            player.id,
            paired_match=None,
            games=number,
            rated_at=tx.now,
            settled_until=tx.now + settled_ms if settled_ms else 0,
            **columns,
        )
        entry = {"player": player.id, "number": number, "match": match.id, "at": tx.now}
        tx.run(_ADD, **entry, **columns)
        before = round(player.rating.value)
        match.seats[seat].rating = before
        match.seats[seat].rating_change = round(rating.value) - before


def history(tx: Transaction, player: str, most: int | None = None) -> list[Json]:
    """A player's rating after each of their latest rated games, oldest first."""
    table = schema.ratings
    query = select(table).where(table.c.player == player).order_by(table.c.number.desc())
    shown = ("number", "match", "at", "rating", "deviation", "volatility")
    rows = tx.execute(query.limit(most)).mappings().all()
    return [{name: row[name] for name in shown} for row in reversed(rows)]
