"""A match's state says what came of an offer, and a rating settles after a dozen games.

The new keys of `state` are false where they are missing, so no match is rewritten.
"""

import sqlalchemy as sa
from alembic import op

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
