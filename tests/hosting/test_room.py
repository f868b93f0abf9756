import datetime as dt

import pytest

from bunco_host.hosting import moving, room, scoring
from bunco_host.rules.errors import Conflict
from bunco_host.rules.results import decide


def report(night, seen, points, **more):
    """From a phone that last saw the table as `seen`."""
    result = decide(points, **more)
    return night.do(scoring.report, seen.round_number, seen.number, seen.revision, seen.seats, result).table


def test_a_phone_reports_and_may_correct_itself(party):
    night = party().start()
    blank = night.table(2)
    first = report(night, blank, [12, 7])
    assert report(night, blank, [12, 7]) == first
    assert report(night, first, [12, 17]).winner == 1


@pytest.mark.parametrize("up_to_date", [False, True])
def test_a_phone_never_overrules_the_host_and_nobody_moves_until_she_chooses(party, up_to_date):
    night = party().start()
    blank = night.table(2)
    table = report(night.fill(), night.table(2) if up_to_date else blank, [8, 21])
    assert (table.result.points, table.claim.points) == ((21, 8), (8, 21))
    night.do(scoring.record, 1, 2, blank.revision, decide([21, 8]))
    with pytest.raises(Conflict, match="phone at the middle table"):
        night.do(moving.close_round, 1)
    night.record(2, [21, 8])
    assert night.play().round.number == 2


def test_a_phone_may_add_the_roll_off_to_the_hosts_tie(party):
    night = party().start()
    table = report(night, night.record(2, [9, 9]).table, [9, 9], winner=1)
    assert (table.winner, table.claim) == (1, None)


def test_a_late_report_is_never_applied_but_a_late_resend_is_harmless(party):
    night = party().start()
    blank = night.table(2)
    before = night.play().book.rounds
    with pytest.raises(scoring.MovedOn):
        report(night, blank, [1, 2])
    assert report(night, blank, [21, 8]).round_number == 1
    assert night.book.rounds == before


def test_a_report_for_other_people_is_refused(party):
    night = party().start()
    seen = night.table(2)
    night.do(scoring.rearrange, 1, 2, seen.revision, seen.seats[::-1])
    with pytest.raises(scoring.Stale):
        report(night, seen, [1, 2])


def test_one_tables_result_does_not_wake_the_other_phones(party):
    night = party().start()
    marks = [night.do(room.pulse, table).table_mark for table in (1, 2)]
    night.record(1, [21, 8])
    assert [
        night.do(room.pulse, table).table_mark == mark for table, mark in zip((1, 2), marks, strict=True)
    ] == [False, True]


def test_two_ringing_together_ring_once(party):
    night = party().start()
    heard = night.book.night.room.bells
    assert [night.do(room.ring, heard) for _ in range(2)] == [heard + 1] * 2


def test_a_timed_round_counts_down_on_the_servers_clock(db, party):
    now = [dt.datetime(2026, 12, 18, 19)]
    db.now = lambda: now[0]
    night = party(minutes=5).start()
    now[0] += dt.timedelta(seconds=100)
    night.do(moving.start_round, 1)
    assert night.do(room.phone_view, 1).seconds_left == 200
    night.do(moving.start_round, 1, again=True)
    assert night.do(room.phone_view, 1).seconds_left == 300
    assert night.play().do(room.phone_view, 1).seconds_left is None
