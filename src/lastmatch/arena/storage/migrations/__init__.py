"""Alembic's folder. Revisions are numbered from 0001, and never edited once released."""
