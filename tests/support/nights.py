"""Eventful nights, and what they come to in terms that do not depend on the database's ids."""

from random import Random

from bunco_host.hosting import awarding, guests, moving
from tests.support.party import Party

PRIZES = [
    {"for": "most_buncos", "cents": 1001},
    {"for": "most_wins", "percent": 50, "title": "Top roller"},
    {"for": "most_minis", "gift": "A candle"},
    {"for": "draw"},
]


def eventful_night(db, seed, players=11, rounds=6):
    """With a named ghost, ties, a substitute, a latecomer and a correction. Six rounds finish it."""
    rng = Random(seed)
    night = Party(db, players, seed, sets=1, buy_in=500, prizes=PRIZES, entry="player_points")
    if players % 4:
        night.do(guests.name_ghost, 1, "Casper")
    night.do(guests.edit_player, night.seated[0], paid=True)

    def record(table, number):
        tallies = {name: rng.choices([0, 1], [5, 1], k=4) for name in ("buncos", "minis")}
        points = rng.choices([0, 11, 21], k=4)
        winner = rng.randrange(2) if sum(points[::2]) == sum(points[1::2]) else None
        night.record(table, round_number=number, player_points=points, winner=winner, **tallies)

    for number in range(1, rounds + 1):
        for table in night.start().round.tables:
            record(table.number, number)
        if number == 2:
            night.do(guests.substitute, night.seated[0], "Zoë")
        if number == 3:
            night.do(guests.arrive, "=1+1")
            record(1, 1)
        night.do(moving.close_round, number)
    while tied := [(index, award.tied) for index, award in enumerate(night.book.awards) if award.tied]:
        night.do(awarding.settle_tie, tied[0][0], tied[0][1][: rng.randint(1, 2)])
    return night


def summary(book):
    name = book.roster.name
    return {
        "night": [book.night.name, str(book.night.date), book.night.status, book.night.round_number],
        "totals": {name(p): [t.wins, t.losses, t.buncos, t.minis, t.points] for p, t in book.totals.items()},
        "awards": [[award.title, list(map(name, award.winners)), list(award.cents)] for award in book.awards],
        "pot": [book.pot.total, book.pot.left_over],
        "unpaid": [player.name for player in book.unpaid],
        "seats": [
            " / ".join(", ".join(map(name, seats)) for seats in round_.seating) for round_ in book.rounds
        ],
    }


def summary_with_money(book):
    """With what format 2 added to a night."""
    name, jar = book.roster.name, book.jar
    return summary(book) | {
        "rules": book.night.rules.to_json(),
        "stationery": book.night.stationery.to_json(),
        "own counts": {
            name(player): dict(totals.counts) for player, totals in book.totals.items() if totals.counts
        },
        "jar": [jar.money_in, jar.owed, jar.money_out, jar.left, jar.kept_back],
        "lines": [[line.label, line.cents, line.pot] for line in jar.lines],
    }
