"""Alembic's entry point. `schema.upgrade` supplies the connection and owns the transaction."""

from alembic import context

from bunco_host.store.models import Base

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
context.run_migrations()
