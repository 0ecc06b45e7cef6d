"""Sharing out the rows whose `wake_at` has come, so that each is dealt with by one server.

To claim a row is to put its `wake_at` off. If the server then dies, the row falls due again.
"""

from sqlalchemy import Table, bindparam, select, update

from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared

CLAIM_MS = 4000
MOST_CLAIMED = 100


class Alarms:
    """The `wake_at` of a table's rows."""

    def __init__(self, table: Table) -> None:
        due = select(table.c.id).where(table.c.wake_at <= bindparam("now"))
        due = due.order_by(table.c.wake_at)
        self._any = Prepared(due.limit(1))
        self._free = Prepared(
            due.limit(MOST_CLAIMED).with_for_update(key_share=True, skip_locked=True)
        )
        self._set = Prepared(update(table).where(table.c.id == bindparam("row")))

    def any_rings(self, tx: Transaction) -> bool:
        return bool(tx.rows(self._any, now=tx.now))

    def claim(self, tx: Transaction) -> list[str]:
        """The ids of rows that are due, longest overdue first. No other server gets them."""
        claimed = [row for (row,) in tx.rows(self._free, now=tx.now)]
        for row in claimed:
            self.set(tx, row, tx.now + CLAIM_MS)
        return claimed

    def set(self, tx: Transaction, row: str, at: int | None) -> None:
        tx.run(self._set, row=row, wake_at=at)
