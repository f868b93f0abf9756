"""Which seatings are lawful. The app picks among them, and each `check` here judges its pick."""

from collections import Counter
from itertools import permutations
from math import ceil

#: Stands for whichever ghost the app puts in a seat.
A_GHOST = 0

#: Where the head table's winners and losers go, and then any other table's.
MOVEMENTS = {
    "ladder": ("stay", "down", "up", "down"),
    "circle": ("stay", "down", "onward", "stay"),
    "climb": ("stay", "low", "up", "stay"),
    "losers_move": ("stay", "low", "stay", "up"),
    "winners_move": ("low", "stay", "up", "stay"),
}


def is_person(sitter):
    return isinstance(sitter, str)


def people(*tables):
    return {sitter for seats in tables for sitter in seats if is_person(sitter)}


def teams(seats):
    return (seats[0], seats[2]), (seats[1], seats[3])


def partners(seating):
    return {sitter: seats[(seat + 2) % 4] for seats in seating for seat, sitter in enumerate(seats)}


def ghost_teams(*tables):
    return sum(not people(team) for seats in tables for team in teams(seats))


def handed_over(seating, playing, heirs):
    """The seat of anyone who is not playing goes to her heir, or else to a ghost."""
    return [
        tuple(heirs.get(s, A_GHOST) if is_person(s) and s not in playing else s for s in seats)
        for seats in seating
    ]


def any_ghosts(seating):
    """For comparing seats, whichever ghosts are in them."""
    return [tuple(sitter if is_person(sitter) else A_GHOST for sitter in seats) for seats in seating]


def check_room(playing, seating):
    """Just these people, at the fewest tables, and each ghost with someone to roll for it."""
    assert people(*seating) == playing, f"{sorted(playing)} should be seated, not {seating}"
    assert len(seating) == ceil(len(playing) / 4), f"The wrong number of tables: {seating}"
    assert not ghost_teams(*seating), f"Two ghosts are partners: {seating}"


def check_fitted(ways, kept, playing, seating):
    """`ways` is how each table may sit, were it not for latecomers and a low table added or dropped.

    Whoever has no seat takes a ghost's. Anyone else shifts only to part two ghosts that they leave together,
    and is not one of the head table's `kept` winners while there is anybody else.
    """
    check_room(playing, seating)
    empty = [(A_GHOST,) * 4]
    ways = [*ways, *[empty] * len(seating)][: len(seating)]
    planned = [options[0] for options in ways]
    may_shift = max(ghost_teams(*planned) - len(playing - people(*planned)), 0)
    shifted = sum(
        min(len(_displaced(way, seats)) for way in options)
        for options, seats in zip(ways, seating, strict=True)
    )
    assert shifted <= may_shift, f"{seating} is too far from {planned}"
    if set(kept.values()) != playing:
        assert kept.items() <= dict(enumerate(seating[0])).items(), f"{kept} should stay put: {seating}"


def check_one_of(seatings, seating):
    assert any_ghosts(seating) in map(any_ghosts, seatings), f"{seating} is none of {seatings}"


def check_squeezed_in(planned, open_tables, playing, on_call, seating):
    """Once a table has reported, a latecomer needs a ghost's seat at one that has not.

    Nobody shifts, except one chair at her own table to part two ghosts, or so that nobody is left alone.
    """
    assert len(seating) == len(planned), "A table came or went in mid-round"
    assert not ghost_teams(*filter(people, seating)), f"Two ghosts are partners: {seating}"
    sizes = [len(people(planned[index])) for index in open_tables]
    expected = playing if min(sizes, default=4) < 4 else people(*planned)
    rolling = expected - people(*(seats for index, seats in enumerate(planned) if index not in open_tables))
    if len(rolling) == 1:
        # She sits out, unless one of those waiting can be called in to play her.
        lawful = [expected | {name} for name in on_call] or [expected - rolling]
        assert people(*seating) in lawful, f"{rolling} has nobody to play but {on_call}, yet {seating}"
        return
    assert people(*seating) == expected, f"{sorted(expected)} should be seated, not {seating}"
    tables = list(zip(planned, seating, strict=True))
    if min(sizes, default=4) < 2:
        shifted = [name for was, now in tables for name in _displaced(was, now)]
        assert len(shifted) <= 1, f"{seating} shifts {shifted} from {planned}"
        return
    for was, now in tables:
        kept_close = people(was) <= people(now) and len(_displaced(was, now)) <= ghost_teams(was)
        assert kept_close, f"{seating} shifts someone from {planned}"


def check_moved_again(check_the_move, as_left, playing, seating):
    """The move has changed since it was taken back, so the host's own seats may hold at only some tables."""
    if any(was == now for was, now in zip(any_ghosts(as_left), any_ghosts(seating), strict=False)):
        check_room(playing, seating)
    else:
        check_the_move(seating)


def _displaced(planned, seats):
    return [was for was, now in zip(planned, seats, strict=True) if is_person(was) and was != now]


def check_move(seating, winners, rules, earlier_tables, playing, moved):
    """`seating` is the round just played, with substitutes or ghosts in the seats of those who have gone."""
    together = Counter(frozenset(people(team)) for seats in earlier_tables for team in teams(seats))
    kept = kept_together(seating[0], winners[0], rules)
    ways = []
    for index, (one, other) in enumerate(_teams_received(winners, rules["movement"])):
        if kept and index == 0:
            orders = [order for order in permutations(one + other) if _keep_their_chairs(order)]
        else:
            orders = [order for order in permutations(one + other) if _splits(order, one, other, index)]
        options = [tuple(seating[table][seat] for table, seat in order) for order in orders]
        ways.append(_least_repeated(options, together))
    check_fitted(ways, kept, playing, moved)


def _teams_received(winners, movement):
    """For each table, two teams. A team is its two old chairs, and a chair is a table and a seat, from 0."""
    last = len(winners) - 1
    received = [[] for _ in winners]
    for index, winner in enumerate(winners):
        to = {
            "stay": index,
            "up": index - 1,
            "down": min(index + 1, last),
            "onward": 0 if index == last else index + 1,
            "low": last,
        }
        steps = MOVEMENTS[movement][2:] if index else MOVEMENTS[movement][:2]
        for side, step in zip((winner, 1 - winner), steps, strict=True):
            received[to[step]].append([(index, side), (index, side + 2)])
    return received


def kept_together(head_table, winner, rules):
    """By seat, the winners who are to stay as they are."""
    if not rules["head_partners_stay"] or MOVEMENTS[rules["movement"]][0] != "stay":
        return {}
    return {seat: head_table[seat] for seat in (winner, winner + 2) if is_person(head_table[seat])}


def _keep_their_chairs(order):
    return all(seat == new_seat for new_seat, (table, seat) in enumerate(order) if table == 0)


def _splits(order, one, other, table):
    """Whether these old chairs, in this order, part both teams as the manual says."""
    if set(one) in map(set, teams(order)):
        return False
    staying = [team for team in (one, other) if team[0][0] == table]
    steps = [{(order.index(chair) - chair[1]) % 4 for chair in team} for team in staying]
    # One keeps her chair and one moves left. In a room of one table, only one team can do that.
    return not staying or {0, 1} in steps


def _least_repeated(options, together):
    """The manual does not weigh one old pair against two, so only a plainly worse pairing is ruled out."""

    def repeats(seats):
        return sorted(together[frozenset(people(team))] for team in teams(seats))

    def plainly_better(one, other):
        return one != other and one[0] <= other[0] and one[1] <= other[1]

    fewest = min(map(ghost_teams, options))
    counts = {seats: repeats(seats) for seats in options if ghost_teams(seats) == fewest}
    return [
        s for s, own in counts.items() if not any(plainly_better(rival, own) for rival in counts.values())
    ]
