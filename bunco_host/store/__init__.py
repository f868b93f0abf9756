"""SQLite through SQLAlchemy: the only package that holds SQL."""
