"""The data folder: SQLite through SQLAlchemy, and the backups. Values go in and values come out."""
