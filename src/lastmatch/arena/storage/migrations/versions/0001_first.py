"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_players()
    _create_matches()
    heartbeat = op.create_table("heartbeat", sa.Column("alive_at", sa.BigInteger, nullable=False))
    op.bulk_insert(heartbeat, [{"alive_at": 0}])


def _create_players() -> None:
    players = op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text) for name in ("name", "name_key", "password_hash")),
        *_rating_columns(),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("rated_at", sa.BigInteger),
        sa.Column("settled_until", sa.BigInteger, nullable=False),
        sa.Column("paired_match", sa.Text),
    )
    op.create_index("players_by_name", "players", ["name_key"], unique=True)
    op.create_index("players_by_settled", "players", ["settled_until"])
    unrated = {"rating": 1500, "deviation": 350, "volatility": 0.06, "games": 0, "settled_until": 0}
    bots = {"bot-easy": "Easy bot", "bot-medium": "Medium bot", "bot-hard": "Hard bot"}
    op.bulk_insert(
        players,
        [
            {"id": bot, "name": name, "name_key": name.lower(), **unrated}
            for bot, name in bots.items()
        ],
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("tokens_by_player", "tokens", ["player"])
    op.create_table(
        "seeks",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("since", "asked_at")),
    )


def _create_matches() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "game")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("rated", "misere")),
        sa.Column("seconds", sa.Integer),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("first_player", sa.Text, sa.ForeignKey("players.id")),
        sa.Column("second_player", sa.Text, sa.ForeignKey("players.id")),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("wake_at", sa.BigInteger),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_index("matches_by_first", "matches", ["first_player", "created_at"])
    op.create_index("matches_by_second", "matches", ["second_player", "created_at"])
    op.create_index("matches_by_wake", "matches", ["wake_at"])
    op.create_table(
        "ratings",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("match", sa.Text, sa.ForeignKey("matches.id"), nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        *_rating_columns(),
    )
    op.create_index("ratings_once", "ratings", ["match", "player"], unique=True)


def _rating_columns() -> list[sa.Column[float]]:
    names = ("rating", "deviation", "volatility")
    return [sa.Column(name, sa.Double, nullable=False) for name in names]
