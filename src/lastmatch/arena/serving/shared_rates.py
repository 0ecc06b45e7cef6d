"""The token buckets that several servers share. One is stored as the moment when it is full."""

from sqlalchemy import bindparam, select, text, update

from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import rates

#: A moment has too few digits to hold a third of a millisecond exactly.
ROUNDING = 0.001

_ROW = rates.c.key == bindparam("bucket")
_HOLD = Prepared(
    text(
        "INSERT INTO rates VALUES (:bucket, 0) "
        "ON CONFLICT (key) DO UPDATE SET full_at = rates.full_at"
    )
)
_READ = Prepared(select(rates.c.full_at).where(_ROW))
_WRITE = Prepared(update(rates).where(_ROW))


def settle(
    tx: Transaction, key: str, burst: float, per_second: float, owed: int, since: int
) -> tuple[bool, float]:
    """Charge what was spent on trust, and ask for one more: the answer, and how many are left."""
    tx.run(_HOLD, bucket=key)
    [(full_at,)] = tx.rows(_READ, bucket=key)
    each_ms = 1000 / per_second
    full_at = max(max(full_at, since) + owed * each_ms, tx.now)
    left = burst - (full_at - tx.now) / each_ms + ROUNDING
    granted = left >= 1
    tx.run(_WRITE, bucket=key, full_at=float(full_at + granted * each_ms))
    return granted, left - granted
