"""Statements that go straight to SQLite behave as those that go through SQLAlchemy do."""

import datetime as dt

import pytest
from sqlalchemy import bindparam, select, update

from bunco_host.hosting import guests
from bunco_host.store.models import NightRow, PlayerRow, RoundRow, SeatRow, TableRow
from bunco_host.store.prepared import Prepared, any_of


@pytest.mark.parametrize("rows", [NightRow, PlayerRow, RoundRow, TableRow, SeatRow])
def test_every_column_is_read_as_sqlalchemy_reads_it(db, party, rows):
    party(11).play().record(1, [21, 8], buncos=[1, 0, 0, 0])
    query = select(*rows.__table__.columns)
    with db._engine.connect() as connection:
        ours, usual = Prepared(query).rows(connection), connection.execute(query).all()
    assert usual
    assert [list(map(repr, row)) for row in ours] == [list(map(repr, row)) for row in usual]


def test_values_are_written_as_sqlalchemy_writes_them(db, party):
    first, second = party().id, party().id
    facts = {"changed_at": dt.datetime(2026, 1, 2), "demo": True, "history": ["é"], "printed_seats": None}
    change = update(NightRow).where(NightRow.id == bindparam("night"))
    with db._writer.begin() as connection:
        Prepared(change, list(facts)).write(connection, [{"night": first, **facts}])
        connection.execute(change, {"night": second, **facts})
        ours, usual = connection.exec_driver_sql(f"SELECT {', '.join(facts)} FROM night").all()
    assert ours == usual == ("2026-01-02 00:00:00.000000", 1, '["\\u00e9"]', None)


@pytest.mark.parametrize(("ids", "found"), [([], []), ([2], [2]), ([5, 3, 3, 9, 99], [3, 5])])
def test_a_list_of_any_length_beside_a_constant(db, party, ids, found):
    party()
    query = select(PlayerRow.id).where(PlayerRow.id.in_(any_of("ids")), PlayerRow.id < 9)
    with db._engine.connect() as connection:
        assert [row[0] for row in Prepared(query.order_by(PlayerRow.id)).rows(connection, ids=ids)] == found


def test_a_reader_keeps_one_view_and_leaves_none_for_the_next(db, party):
    night = party().start()
    with db.reading() as work:
        before = work.nights.get(night.id)
        night.record(1, [21, 8])
        night.do(guests.edit_player, 1, name="Renamed")
        assert work.rounds.table(night.id, 1, 1).result is None
        assert work.players.roster(before)[1].name != "Renamed"
    for _ in range(db._engine.pool.checkedin()):
        with db.reading() as work:
            assert work.rounds.table(night.id, 1, 1).result.points == (21, 8)


def test_a_write_that_fails_leaves_nothing(db, party):
    night = party()

    def rename_and_fail():
        with db.writing() as work:
            work.nights.change(night.id, name="Half done")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rename_and_fail()
    assert night.book.night.name != "Half done"
