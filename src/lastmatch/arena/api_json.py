"""Players and matches as the HTTP API gives them."""

from lastmatch.arena.matches import match_rows
from lastmatch.arena.matches.match import BOT_PREFIX, Kind, Match, Status
from lastmatch.arena.players import player_rows, ratings
from lastmatch.arena.players.player_rows import PlayerRow
from lastmatch.arena.storage.database import Transaction
from lastmatch.core.verdict import Json

MATCHES_A_PAGE = 20
RATINGS_SHOWN = 500
LEADERS = 100


def player_json(player: PlayerRow, now: int) -> Json:
    """What anyone may know of a player."""
    return {
        "id": player.id,
        "name": player.name,
        "rating": round(player.rating.value),
        "games": player.games,
        "provisional": now >= player.settled_until,
        "guest": player.password_hash is None,
        "bot": player.id.startswith(BOT_PREFIX),
    }


def match_json(match: Match, now: int) -> Json:
    """The whole match, with its clocks as they stand at this moment."""
    # Every move pays for this, so nothing is worked out twice.
    one, other = match.seats
    ply, playing, clock_runs = match.ply, match.status is Status.PLAYING, match.clock_runs
    players, clocks = [one.player, other.player], [one.clock.left_ms, other.clock.left_ms]
    if clock_runs:
        clocks[ply % 2] = match.time_left(ply % 2, now)
    hurried = playing and not clock_runs and match.kind is Kind.QUEUE
    return {
        "id": match.id,
        "version": match.version,
        "ply": ply,
        "status": str(match.status),
        "kind": str(match.kind),
        "rated": match.rated,
        "game": match.game,
        "misere": match.misere,
        "position": match.positions[-1],
        "positions": match.positions,
        "players": players,
        "turn": players[ply % 2] if playing else None,
        "seconds": match.seconds,
        "clocks_ms": match.seconds and clocks,
        "clock_runs": clock_runs,
        "first_move_ms": max(0, match.deadline - now) if hurried else None,
        "claim_ms": [
            one.claimable_at and max(0, one.claimable_at - now),
            other.claimable_at and max(0, other.claimable_at - now),
        ],
        "offers": [one.offering, other.offering],
        "declined": [one.declined, other.declined],
        "rematch_seen": match.rematch_seen,
        "undos": match.undos,
        "winner": None if match.winner is None else players[match.winner],
        "reason": match.reason,
        "ratings": [one.rating, other.rating],
        "rating_changes": [one.rating_change, other.rating_change],
        "rematch": match.rematch,
        "created_at": match.created_at,
    }


def names_in(tx: Transaction, matches: list[Match]) -> dict[str, str]:
    """The name of each player of these matches, by id. The deleted have none."""
    everyone = player_rows.load_many(tx, {player for match in matches for player in match.players})
    return {player.id: player.name for player in everyone.values()}


def past_matches(tx: Transaction, player: str, before: str | None) -> Json:
    """A page of a player's matches, with everyone's names and where the next page begins."""
    found = match_rows.played(tx, player_rows.load(tx, player).id, before, MATCHES_A_PAGE + 1)
    page = found[:MATCHES_A_PAGE]
    return {
        "matches": [match_json(match, tx.now) for match in page],
        "names": names_in(tx, page),
        "next": page[-1].id if len(found) > len(page) else None,
    }


def past_ratings(tx: Transaction, player: str) -> Json:
    """A player's latest ratings."""
    return {"ratings": ratings.history(tx, player_rows.load(tx, player).id, RATINGS_SHOWN)}


def leaderboard(tx: Transaction) -> Json:
    """The settled ratings, highest first."""
    return {"players": [player_json(player, tx.now) for player in player_rows.leaders(tx, LEADERS)]}
