"""Alembic runs this, inside the transaction that `upgrade.prepare` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
