from concurrent.futures import ThreadPoolExecutor

import pytest

from bunco_host.hosting import awarding, demo, moving, planning, scoring
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import NeedsRollOff, decide
from bunco_host.rules.room import places
from tests.support.party import DATE


def test_the_same_result_twice_changes_nothing(party):
    night = party().start()
    revision = night.table(1).revision
    first, second = (night.do(scoring.record, 1, 1, revision, decide([21, 8])) for _ in range(2))
    assert first.table == second.table
    assert sum(totals.wins for totals in night.book.totals.values()) == 2


def test_another_result_against_an_old_revision_is_stale(party):
    night = party().start()
    revision = night.table(1).revision
    night.record(1, [21, 8])
    with pytest.raises(scoring.Stale) as caught:
        night.do(scoring.record, 1, 1, revision, decide([8, 21]))
    assert caught.value.current.table.result.points == (21, 8)


def test_tables_report_at_once_and_everyone_moves_once(party):
    night = party(80).start()
    with ThreadPoolExecutor(8) as pool:
        tables = night.round.tables * 2
        list(pool.map(lambda t: night.do(scoring.record, 1, t.number, t.revision, decide([21, 3])), tables))
        list(pool.map(lambda _: night.do(moving.close_round, 1), range(8)))
    assert night.round.number == 2
    assert {totals.played for totals in night.book.totals.values()} == {1}


def test_nobody_moves_while_a_table_owes(party):
    night = party().start()
    night.record(1, [21, 8])
    night.record(2, [9, 9])
    with pytest.raises(Conflict, match="the middle table’s roll-off and the low table’s points"):
        night.do(moving.close_round, 1)


def test_a_correction_changes_totals_and_no_seats(party):
    night = party().play(3)
    before, loser = night.book, night.table(2, 1).seats[1]
    night.record(2, [8, 21], round_number=1)
    assert [r.seating for r in night.book.rounds] == [r.seating for r in before.rounds]
    assert night.book.totals[loser].wins == before.totals[loser].wins + 1


def test_a_past_round_cannot_be_left_undecided(party):
    night = party().play()
    with pytest.raises(NeedsRollOff):
        night.record(1, [21, 21], round_number=1)
    with pytest.raises(Conflict, match="not cleared"):
        night.do(scoring.record, 1, 1, night.table(1, 1).revision, None)
    assert night.record(1, [21, 21], round_number=1, winner=1).table.winner == 1


def test_taking_back_and_moving_again_gives_the_same_seats_under_new_revisions(party):
    night = party(14).play(5)
    before = night.round
    for _ in range(2):
        night.do(moving.take_back_move, 5)
    night.record(1, [30, 2])
    night.do(moving.close_round, 5)
    assert night.round.seating == before.seating
    assert night.table(1).revision > before.tables[0].revision


def test_a_move_cannot_be_taken_back_over_results(party):
    night = party().play()
    night.record(3, [1, 2])
    with pytest.raises(Conflict, match="already has results"):
        night.do(moving.take_back_move, 1)


def test_finishing_early_leaves_out_a_half_entered_round_but_keeps_it(party):
    night = party().play(2)
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    assert {(t.played, t.buncos) for t in night.finish().book.totals.values()} == {(2, 0)}
    with pytest.raises(Conflict, match="left out"):
        night.record(2, [3, 4])
    night.do(moving.reopen)
    assert night.table(1).result.points == (21, 8)


def test_finishing_early_counts_a_round_that_is_all_in(party):
    assert len(party().play(2).fill().finish().book.counted) == 3


def test_a_set_can_be_added_to_a_finished_night_once(party):
    night = party(sets=1).play(6)
    assert night.book.night.finished
    for _ in range(2):
        night.do(moving.extend, 2)
    assert {totals.played for totals in night.play(6).book.totals.values()} == {12}
    assert night.book.night.finished


def test_swapping_twice_swaps_once(party):
    night = party().start()
    one, other = night.table(1).seats[0], night.table(3).seats[2]
    seen = {player: places(night.round.seating)[player] for player in (one, other)}
    for _ in range(2):
        night.do(scoring.swap_players, 1, seen)
    assert (night.table(1).seats[0], night.table(3).seats[2]) == (other, one)


def test_nobody_swaps_out_of_a_table_with_a_result(party):
    night = party().start()
    night.record(1, [21, 8])
    with pytest.raises(Conflict, match="already has a result"):
        night.do(scoring.swap_players, 1, dict(list(places(night.round.seating).items())[3:5]))


def test_a_past_table_can_be_marked_as_partnered_the_other_way(party):
    night = party().play(2)
    table, later = night.table(1, 1), night.book.rounds[1:]
    a, b, c, d = table.seats
    for _ in range(2):
        night.do(scoring.rearrange, 1, 1, table.revision, (a, b, d, c))
    assert [night.book.sheets[player][1].won for player in (a, b, c, d)] == [True, False, False, True]
    assert night.book.rounds[1:] == later


def test_changing_the_entry_leaves_played_rounds_as_they_are(party):
    night = party().play()
    assert night.record(1, winner=0).table.entry(night.book.night.rules) == "team_points"
    night.do(planning.change_rules, {"entry": "winner_only", "movement": "climb"})
    assert night.record(1, winner=1).table.winner == 1
    assert night.table(1, 1).entry(night.book.night.rules) == "team_points"


@pytest.mark.parametrize(
    "settings", [{"keys": "2-6"}, {"target": 25}, {"ghost_buncos": "nobody"}, {"sets": 1}]
)
def test_what_would_rewrite_played_rounds_cannot_change(party, settings):
    with pytest.raises(Conflict):
        party(4).play(6).do(planning.change_rules, settings)


def test_a_correction_after_the_prizes_reopens_only_a_tie_that_it_changes(party):
    night = party(4, prizes=[{"for": "most_wins", "cents": 1000}]).play().finish()
    a, b, _, d = night.table(1, 1).seats
    night.do(awarding.settle_tie, 0, [a])
    night.record(1, [25, 8], round_number=1)
    assert night.book.awards[0].winners == (a,)
    night.record(1, [8, 25], round_number=1)
    assert (set(night.book.awards[0].tied), night.book.pot.paid) == ({b, d}, 0)
    with pytest.raises(Invalid, match="those who tied"):
        night.do(awarding.settle_tie, 0, [a])


def test_a_lucky_draw_waits_for_the_ties_and_then_stays_drawn(party):
    night = party(prizes=[{"for": "most_wins"}, {"for": "draw"}]).play().finish()
    assert night.book.awards[1].waiting
    tied = night.book.awards[0].tied
    night.do(awarding.settle_tie, 0, tied)
    [lucky] = night.book.awards[1].winners
    for winner in tied:
        night.do(awarding.settle_tie, 0, [winner])
        assert night.book.awards[1].winners == (lucky,)


def test_a_deleted_night_is_gone_and_its_id_is_not_reused(party):
    night = party().play().finish()
    night.do(awarding.settle_tie, 1, night.book.awards[1].tied)
    night.do(planning.delete_night)
    with pytest.raises(NotFound):
        night.do(scorebook)
    assert party().id > night.id


def test_a_demo_is_repeatable_and_stops_where_asked(db):
    def play(key, rounds):
        book = scorebook(db, demo.demo_night(db, DATE, 7, key, 13, HouseRules(), rounds))
        return book.night, list(book.totals.values())

    (night, totals), (_, again), (partial, _) = play("a", None), play("b", None), play("c", 9)
    assert (night.finished, night.demo, partial.round_number) == (True, True, 10)
    assert totals == again
    assert {own.played for own in totals} == {24}


def test_a_real_night_is_never_played_by_simulated_dice(party):
    with pytest.raises(Conflict, match="Only a demo"):
        party().start().do(demo.play_out)
