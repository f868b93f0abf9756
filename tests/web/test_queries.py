"""A page makes the same queries however large the night or the season."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from bunco_host.hosting import groups
from bunco_host.web.site import site_of
from tests.support.clients import form_data


@contextmanager
def statements(app):
    """As SQLite sees them, since not all go through SQLAlchemy."""
    made, engine = [], site_of(app).db._engine

    def trace(connection, *_):
        connection.set_trace_callback(made.append)

    event.listen(engine, "checkout", trace)
    yield made
    event.remove(engine, "checkout", trace)
    engine.dispose()


def queries(app, host, url):
    with statements(app) as made:
        assert host.open(url).url == url
    return len(made)


def test_a_save_reads_one_table_and_leaves_its_seats_alone(app, host, party):
    night = party(120).play().roll()
    form = form_data(host.open(night.url).page.select_one("#round"))
    form.setlist("t2-points", [21, 8])
    form["t2-key"] = "once"
    with statements(app) as made:
        assert host.client.post(f"{night.url}/rounds/2/tables/2", data=form).json["verdict"] == "saved"
    written = [sql.split(" (")[0].split(" SET")[0] for sql in made if not sql.startswith("SELECT")]
    assert written == [
        "BEGIN IMMEDIATE",
        "UPDATE night",
        "UPDATE round_table",
        "INSERT INTO receipt",
        "COMMIT",
    ]
    assert len(made) - len(written) <= 7


@pytest.mark.parametrize("page", ["rounds/2", "rounds/2/seats", "scorebook", "prizes"])
def test_at_12_and_120_players(app, host, party, page):
    nights = [party(players).play() for players in (12, 120)]
    small, large = (
        queries(app, host, f"{(n.finish() if page == 'prizes' else n).url}/{page}") for n in nights
    )
    assert small == large > 0


def test_a_season_of_12_and_120_nights(app, host, db, party):
    group, counts = groups.start_group(db, "Maple", ["Maria", "Joyce"], "key"), []
    for count in range(1, 121):
        party(2).start().fill().finish().do(groups.add_night, group)
        if count in (12, 120):
            counts.append(queries(app, host, f"/groups/{group}/season"))
            assert f"{count} nights" in host.text
    assert counts[0] == counts[1]
