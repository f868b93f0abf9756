"""The yardstick: Flask and SQLAlchemy committing one row, with the same server and SQLite settings.

It goes through a connection and ready-made statements, with no ORM session.
"""

import sys
import threading
from pathlib import Path

from flask import Flask, request
from sqlalchemy import Column, Integer, MetaData, Table, insert, select

from bunco_host.serving.connections import Http
from bunco_host.serving.ports import listen
from bunco_host.store.connections import connect

SCORE = Table("score", MetaData(), Column("id", Integer, primary_key=True), Column("points", Integer))
ADD, FIRST = insert(SCORE), select(SCORE).where(SCORE.c.id == 1)


def bare_app(folder):
    engine, turn, app = connect(folder / "bare.sqlite3", create=True), threading.Lock(), Flask(__name__)
    writer = engine.execution_options(writing=True)
    SCORE.create(engine)

    @app.post("/save")
    def save():
        with turn, writer.begin() as connection:
            connection.execute(ADD, {"points": int(request.form["points"])})
        return {"saved": True}

    @app.get("/poll")
    def poll():
        with engine.connect() as connection:
            connection.execute(FIRST).first()
        return "", 204

    return app


def serve(app, terms=None):
    listener = listen("127.0.0.1", 0)
    print(f"http://localhost:{listener.getsockname()[1]} Data folder", flush=True)
    Http(app, listener, terms).run()


if __name__ == "__main__":
    serve(bare_app(Path(sys.argv[-1])))
