"""A score counts once, and never replaces one that its device has not seen."""

import datetime as dt

import pytest

from bunco_host.hosting import guests, moving, scoring, slips
from bunco_host.hosting.transfer import whole
from bunco_host.rules.errors import Conflict
from tests.support.devices import Device, buncos, phone


def points(night, table=2):
    table = night.table(table)
    return tuple(result and result.points for result in (table.result, table.claim))


def test_a_resent_score_does_not_undo_its_correction(party):
    night = party().start()
    tablet = Device(night, 2)
    first = tablet.hand_in([12, 3], key="first")
    Device(night, 2).hand_in([10, 13])
    assert tablet.hand_in([12, 3], key="first") == first
    assert points(night) == ((10, 13), None)


def test_the_host_is_shown_a_score_that_she_has_not_seen(party):
    night = party().start()
    tablet = Device(night, 2)
    phone(night, 2).hand_in([26, 9])
    with pytest.raises(slips.GotThereFirst) as caught:
        tablet.hand_in([1, 4], key="hers")
    assert caught.value.current.table.result.points == (26, 9)
    assert not tablet.hand_in([26, 9]).disputed
    tablet.look().hand_in([1, 4], key="hers")
    assert points(night) == ((1, 4), None)


@pytest.mark.parametrize("choice", ["keep", "accept", "clear"])
def test_a_second_phone_disputes_and_is_told_what_the_host_chose(party, choice):
    night = party().start()
    one, other = phone(night, 2), phone(night, 2)
    her = one.tap()
    one.hand_in([26, 9])
    assert [other.hand_in([1, 4], key="b").disputed for _ in range(2)] == [True, True]
    assert points(night) == ((26, 9), (1, 4))
    Device(night, 2).send(slips.settle, choice)
    if choice == "accept":
        assert not other.hand_in([1, 4], key="b").disputed
    else:
        with pytest.raises(Conflict, match="stands at 26–9" if choice == "keep" else "turned it down"):
            other.hand_in([1, 4], key="b")
    assert points(night) == ({"keep": (26, 9), "accept": (1, 4), "clear": None}[choice], None)
    assert buncos(night) == {her: 1}


def test_a_phone_corrects_a_phones_score_but_never_the_hosts(party):
    night = party().start()
    table = phone(night, 2)
    table.hand_in([12, 3])
    assert not table.look().hand_in([10, 13]).disputed
    Device(night, 2).hand_in([11, 13])
    assert table.look().hand_in([10, 13]).disputed
    assert not table.look().hand_in([11, 13]).disputed
    assert points(night) == ((11, 13), None)


def test_a_choice_is_not_made_between_scores_that_the_host_has_not_seen(party):
    night = party().start().fill()
    phone(night, 2).hand_in([1, 4])
    tablet = Device(night, 2)
    phone(night, 2).hand_in([2, 5])
    with pytest.raises(scoring.Stale):
        tablet.send(slips.settle, "accept")
    assert points(night) == ((21, 8), (2, 5))


def test_a_restored_score_is_one_that_no_device_has_seen(db, party, tmp_path):
    night = party().start().fill()
    whole.back_up(db, backup := tmp_path / "backup")
    Device(night, 2).send(slips.settle, "clear")
    tablet = Device(night, 2)
    whole.restore(db, backup)
    with pytest.raises(slips.GotThereFirst):
        tablet.hand_in([1, 4])


TOO_LATE = {
    "night has finished": lambda night: night.finish(),
    "moved on from round 2": lambda night: night.play(),
    "taken back": lambda night: night.do(moving.take_back_move, 1),
    "no longer in use": lambda night: night.do(guests.leave, night.seated[0]),
    "seats at that table changed": lambda night: night.do(guests.arrive, "Zoë"),
}


@pytest.mark.parametrize("reason", TOO_LATE)
def test_a_score_that_comes_too_late_is_refused_with_its_reason(party, reason):
    night = party(13).play().roll()
    table = phone(night, 4)
    TOO_LATE[reason](night)
    before = night.book.rounds
    with pytest.raises(Conflict, match=reason):
        table.hand_in([3, 17])
    assert night.book.rounds == before


def test_a_phone_is_told_when_the_night_ends_over_its_dispute(party):
    night = party().start().fill()
    table = phone(night, 2)
    table.hand_in([1, 4], key="b")
    night.finish()
    with pytest.raises(Conflict, match="finished before the host chose"):
        table.hand_in([1, 4], key="b")


def test_last_rounds_score_typed_after_the_move_is_doubted(party):
    night = party().play()
    table = phone(night, 2)
    with pytest.raises(slips.Doubted, match="Round 2 has not been started"):
        table.hand_in([21, 8])
    night.do(moving.take_back_move, 1)
    table = phone(night.play().roll(), 2)
    with pytest.raises(slips.Doubted, match="already entered that for round 1"):
        table.hand_in([21, 8], key="same")
    assert not night.round.has_results
    table.hand_in([21, 8], key="same", sure=True)
    phone(night, 3).hand_in([21, 9])
    assert (points(night, 2), points(night, 3)) == (((21, 8), None), ((21, 9), None))


def test_the_same_winners_again_are_doubted_only_at_first(db, party):
    now = [dt.datetime(2026, 12, 18, 19)]
    db.now = lambda: now[0]
    night = party(4, entry="winner_only").start()
    Device(night, 1).hand_in(winner=0)
    table = phone(night.play().roll(), 1)
    with pytest.raises(slips.Doubted):
        table.hand_in(winner=0)
    now[0] += dt.timedelta(minutes=2)
    table.hand_in(winner=0)
    assert night.table(1).winner == 0


def test_a_table_that_gave_only_its_winners_cannot_win_fewest_points(party):
    night = party(8, prizes=[{"for": "fewest_points"}, {"for": "most_points"}]).start()
    forgot = night.table(2).seats
    Device(night, 2).tap()
    night.record(1, [21, 8])
    assert not any(totals.points_missing for totals in night.book.totals.values())
    phone(night, 2).hand_in(winner=1)
    assert [night.book.totals[player].wins for player in forgot] == [0, 1, 0, 1]
    book = night.play(2).finish().book
    assert {player for player, totals in book.totals.items() if totals.points_missing} == set(forgot)
    fewest = min(totals.points for player, totals in book.totals.items() if player not in forgot)
    assert (book.awards[0].score, book.awards[1].score) == (fewest, 42)
    assert fewest > min(book.totals[player].points for player in forgot)
    Device(night, 2, round_number=1).hand_in([0, 1])
    assert set(night.book.awards[0].leaders) <= set(forgot)


def test_a_round_with_no_points_at_any_table_rules_nobody_out(party):
    night = party(4, prizes=[{"for": "fewest_points"}]).start()
    Device(night, 1).hand_in(winner=0)
    assert night.play(2).finish().book.awards[0].score == 8
