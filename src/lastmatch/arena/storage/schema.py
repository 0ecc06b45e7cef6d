"""The tables of this release. Each change to them needs a new file in `migrations/versions/`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

# A deleted player leaves a row with no name, for their opponents' games to point at.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("name_key", Text),
    Column("password_hash", Text),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("rated_at", BigInteger),
    Column("settled_until", BigInteger, nullable=False),
    Column("paired_match", Text),
    Index("players_by_name", "name_key", unique=True),
    Index("players_by_settled", "settled_until"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player", Text, ForeignKey("players.id"), nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("tokens_by_player", "player"),
)

# A match is one row, so a move is one write. `state` is JSON: see matches/match_rows.py.
matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("game", Text, nullable=False),
    Column("misere", Boolean, nullable=False),
    Column("seconds", Integer),
    Column("created_at", BigInteger, nullable=False),
    Column("first_player", Text, ForeignKey("players.id")),
    Column("second_player", Text, ForeignKey("players.id")),
    Column("version", Integer, nullable=False),
    Column("wake_at", BigInteger),
    Column("state", Text, nullable=False),
    Index("matches_by_first", "first_player", "created_at"),
    Index("matches_by_second", "second_player", "created_at"),
    Index("matches_by_wake", "wake_at"),
)

# A player's rating after their `number`th rated game.
ratings = Table(
    "ratings",
    metadata,
    Column("player", Text, ForeignKey("players.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match", Text, ForeignKey("matches.id"), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Index("ratings_once", "match", "player", unique=True),
)

seeks = Table(
    "seeks",
    metadata,
    Column("player", Text, ForeignKey("players.id"), primary_key=True),
    Column("rated", Boolean, nullable=False),
    Column("rating", Double, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("asked_at", BigInteger, nullable=False),
)

# One row: the last moment at which some server was known to be at work.
heartbeat = Table("heartbeat", metadata, Column("alive_at", BigInteger, nullable=False))
