"""Putting a round into states that the board shows, without the screens that lead there."""

from bunco_host.hosting.night import changing


def roll_buncos(night, number, by_seat):
    with changing(night.db, night.id) as opened:
        table = opened.table(opened.round_number, number)
        opened.put([table.tallied({"buncos": tuple(by_seat)})], one_table=True, same_score=True)


def set_room(night, **changes):
    with changing(night.db, night.id) as opened:
        opened.set_room(**changes)
    return night
