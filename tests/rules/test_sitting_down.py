from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_host.rules.errors import Invalid
from bunco_host.rules.reseating import fit
from bunco_host.rules.room import Ghost, chairs, has_ghost_team, live, places, tables_for
from bunco_host.rules.seating import app_draw
from bunco_host.rules.sitting_down import SittingDown


def begun(head_count):
    return SittingDown.begun(app_draw(range(1, head_count + 1), Random(1)))


def assert_sound(sitting, players):
    assert sorted(live(chairs(sitting.seating))) == sorted(players)
    assert len(set(chairs(sitting.seating))) == 4 * tables_for(len(players))
    assert not any(map(has_ghost_team, sitting.seating))


def known(sitting):
    return {
        player: place
        for player, place in places(sitting.seating).items()
        if isinstance(player, int) and not sitting.is_open(place)
    }


@pytest.mark.parametrize("head_count", range(2, 9))
def test_with_two_tables_there_is_nothing_to_ask(head_count):
    assert (begun(head_count).asked, begun(head_count).last_answered) == (None, None)


def test_a_guest_is_followed_by_her_partner_and_the_low_table_fills_itself():
    sitting, asked = begun(16), []
    guests = sorted(sitting.waiting)
    for guest in guests[:8]:
        asked.append((sitting.asked.table, sitting.partner))
        sitting = sitting.answered(guest)
    a, b, c, d, e, f, g, h, *rest = guests
    assert asked == [(2, None), (2, a), (2, None), (2, c), (3, None), (3, e), (3, None), (3, g)]
    assert sitting.seating[1:3] == ((a, c, b, d), (e, g, f, h))
    assert (sitting.asked, sorted(sitting.seating[3])) == (None, rest)


def test_a_chair_is_left_empty_only_across_from_a_guest_and_while_ghosts_last():
    sitting = begun(15)
    with pytest.raises(Invalid):
        sitting.answered(None)
    sitting = sitting.answered(sitting.waiting[0]).answered(None)
    assert sitting.seating[1][2] == Ghost(1)
    assert not sitting.answered(sitting.waiting[0]).may_be_empty


@given(st.integers(9, 23), st.randoms())
def test_any_answers_are_kept_can_be_undone_and_survive_being_stored(head_count, luck):
    sitting = begun(head_count)
    while sitting.asked:
        answer = luck.choice([*sitting.waiting, *[None] * 9 * sitting.may_be_empty])
        after = sitting.answered(answer)
        assert_sound(after, range(1, head_count + 1))
        assert live([after.seating[sitting.asked.table - 1][sitting.asked.seat - 1]]) == live([answer])
        assert known(sitting).items() <= known(after).items()
        assert SittingDown.resumed(after.seating, after.waiting, after.seating) == after
        assert after.last_answered == sitting.asked
        assert (after.undone().open, known(after.undone())) == (sitting.open, known(sitting))
        sitting = after


@given(st.integers(9, 23), st.randoms())
def test_guests_may_come_and_go_between_answers(head_count, luck):
    sitting, players = begun(head_count), list(range(1, head_count + 1))
    for newcomer in range(100, 200):
        if not sitting.asked:
            break
        players = luck.sample(players, len(players) - luck.randrange(3)) + [newcomer] * luck.randrange(2)
        fitted = fit(sitting.seating, players)
        resumed = SittingDown.resumed(fitted, sitting.waiting, sitting.seating)
        assert_sound(resumed, players)
        unmoved = {(p, place) for p, place in known(sitting).items() if places(fitted).get(p) == place}
        assert unmoved <= known(resumed).items()
        assert_sound(resumed.undone(), players)
        if resumed.asked:
            resumed = resumed.answered(None if resumed.may_be_empty else resumed.waiting[-1])
        assert_sound(sitting := resumed, players)
