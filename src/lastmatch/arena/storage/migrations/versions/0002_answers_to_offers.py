"""A match's state says what came of an offer, and a rating settles after a dozen games.

The new keys of `state` are false where they are missing, so they need no rewriting. A graph may not
have two names that look alike, so in a stored match the second of them gets a number.
"""

import json
import re
from itertools import count

import sqlalchemy as sa
from alembic import op

from lastmatch.games.graphs.names import look

revision = "0002"
down_revision = "0001"

THIRTY_DAYS_MS = 30 * 86_400_000


def upgrade() -> None:
    op.execute(
        sa.text(
            "UPDATE players SET settled_until = rated_at + :kept "
            "WHERE games > 12 AND settled_until < rated_at + :kept"
        ).bindparams(sa.bindparam("kept", THIRTY_DAYS_MS, sa.BigInteger))
    )
    connection = op.get_bind()
    on_graphs = "game IN ('grim', 'vertexnim') OR game LIKE 'convex%'"
    rows = connection.execute(sa.text(f"SELECT id, game, state FROM matches WHERE {on_graphs}"))
    for code, game, text in rows.all():
        state = json.loads(text)
        renamed, *positions = _told_apart([game, *state["positions"]])
        if (renamed, positions) != (game, state["positions"]):
            connection.execute(
                sa.text("UPDATE matches SET game = :game, state = :state WHERE id = :id"),
                {
                    "game": renamed,
                    "state": json.dumps(state | {"positions": positions}),
                    "id": code,
                },
            )


def _told_apart(texts: list[str]) -> list[str]:
    words = set(re.findall(r"\w+", " ".join(texts)))
    taken, seen, names = set(map(look, words)), set(), {}
    for word in sorted(words, key=lambda word: (not word.isascii(), word)):
        if look(word) in seen:
            numbered = (f"{word[:16]}_{number}" for number in count(2))
            names[word] = next(name for name in numbered if look(name) not in taken)
            taken.add(look(names[word]))
        seen.add(look(word))
    return [re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text) for text in texts]
