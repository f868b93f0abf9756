"""A blueprint for each screen, with its forms beside it."""

from bunco_host.web.screens import (
    board,
    demo,
    guests,
    home,
    join,
    night,
    phone,
    plan,
    prints,
    prizes,
    room,
    rounds,
    scorebook,
    seats,
)

BLUEPRINTS = (
    *(home.routes, join.routes, join.tablet, demo.routes, plan.routes, night.routes, seats.routes),
    *(rounds.routes, scorebook.routes, guests.routes, prizes.routes, prints.routes),
    *(room.routes, phone.routes, board.routes),
)
