"""The yardstick: Flask and SQLAlchemy committing one row, with the same server and SQLite settings."""

import sys
from pathlib import Path

from flask import Flask, request
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from bunco_host.serving.server import listen, run
from bunco_host.store.database import Database


class Base(DeclarativeBase):
    pass


class Score(Base):
    __tablename__ = "score"
    id: Mapped[int] = mapped_column(primary_key=True)
    points: Mapped[int]


def bare_app(folder):
    db, app = Database(folder / "bare.sqlite3"), Flask(__name__)
    Base.metadata.create_all(db.engine)

    @app.post("/save")
    def save():
        with db.writing() as session:
            session.add(Score(points=int(request.form["points"])))
        return {"saved": True}

    @app.get("/poll")
    def poll():
        with db.reading() as session:
            session.get(Score, 1)
        return "", 204

    return app


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    app = bare_app(Path(sys.argv[-1]))
    print(f"http://localhost:{listener.getsockname()[1]} Data folder", flush=True)
    run(app, listener)
