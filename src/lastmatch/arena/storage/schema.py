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
# `watchers` is the ids of the servers that have had a socket on it, with spaces between.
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
    Column("watchers", Text, nullable=False, server_default=""),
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

# Each server process's last report: see serving/peers.py. `stalls` is JSON.
servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("heard_until", BigInteger, nullable=False),
    Column("stalls", Text, nullable=False),
)

# On SQLite, the matches that a server has yet to look at again.
notices = Table(
    "notices",
    metadata,
    Column("server", Text, primary_key=True),
    Column("match", Text, primary_key=True),
)

# The limits on rate that several servers share: when each will allow a whole burst again.
rates = Table(
    "rates",
    metadata,
    Column("key", Text, primary_key=True),
    Column("full_at", Double, nullable=False),
)

# Every row about a class hangs from this one, and goes when it goes.
# `version` counts the changes that pupils see, and `teacher_version` all of them.
classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("invitation", Text, nullable=False),
    Column("door_open", Boolean, nullable=False),
    Column("stage", Text, nullable=False),
    Column("address", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("teacher_version", Integer, nullable=False),
    Index("classes_by_code", "code", unique=True),
    Index("classes_by_invitation", "invitation", unique=True),
)

# A pupil is not one of `players`, and so is on no public page. A removed one has no name.
pupils = Table(
    "pupils",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("name", Text),
    Column("card", Text),
    Column("joined_at", BigInteger),
    Column("joined_through", Text),
    Column("free_until", BigInteger, nullable=False),
    Column("here_until", BigInteger, nullable=False),
    Column("removed_at", BigInteger),
    # Counts the changes that this pupil alone must hear of at once.
    Column("version", Integer, nullable=False, default=0),
    Index("pupils_by_class", "class_id"),
    Index("pupils_by_card", "card", unique=True),
)

# A key with no pupil is the teacher's. One with no class is a ticket: see classroom/keys.py.
class_keys = Table(
    "class_keys",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE")),
    Column("pupil", Text, ForeignKey("pupils.id", ondelete="CASCADE")),
    Column("attempt", Text),
    Column("created_at", BigInteger, nullable=False),
    Index("class_keys_by_class", "class_id"),
    Index("class_keys_by_pupil", "pupil"),
)

# A lesson, a drill or a bot to beat. `task` and `shown`, which is on the projector, are JSON.
class_assignments = Table(
    "class_assignments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("task", Text, nullable=False),
    Column("shown", Text),
    Index("class_assignments_by_class", "class_id"),
)

# Where a pupil is in an assignment. `state` is JSON.
class_progress = Table(
    "class_progress",
    metadata,
    Column(
        "assignment_id",
        Text,
        ForeignKey("class_assignments.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    Column("pupil_id", Text, ForeignKey("pupils.id", ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("active_at", BigInteger, nullable=False),
    Column("reached", Integer, nullable=False),
    Column("setbacks", Integer, nullable=False),
    Column("understanding", Text, nullable=False),
    Column("state", Text, nullable=False),
)

# Each judged answer, under the turn at which it was given.
class_answers = Table(
    "class_answers",
    metadata,
    Column(
        "assignment_id",
        Text,
        ForeignKey("class_assignments.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    Column("pupil_id", Text, ForeignKey("pupils.id", ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("spot", Text, nullable=False),
    Column("is_right", Boolean, nullable=False),
    Column("fresh", Boolean, nullable=False),
    Column("chance", Double, nullable=False),
    Column("level", Integer, nullable=False),
)

# A tournament, or the class's game against the bot. `state` is JSON, and holds no name.
class_contests = Table(
    "class_contests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("live", Boolean, nullable=False),
    Column("wake_at", BigInteger),
    Column("state", Text, nullable=False),
    Index("class_contests_by_class", "class_id", "created_at"),
    Index("class_contests_by_wake", "wake_at"),
)
