"""Servers know of each other, tell only those who watch a match, and share their limits on rate."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("watchers", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "servers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("heard_until", sa.BigInteger, nullable=False),
        sa.Column("stalls", sa.Text, nullable=False),
    )
    op.create_table(
        "notices",
        sa.Column("server", sa.Text, primary_key=True),
        sa.Column("match", sa.Text, primary_key=True),
    )
    op.create_table(
        "rates",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("full_at", sa.Double, nullable=False),
    )
