"""A blueprint for each screen, with its forms beside it."""

from bunco_host.web.screens import (
    demo,
    guests,
    home,
    join,
    night,
    plan,
    prints,
    prizes,
    rounds,
    scorebook,
    seats,
)

BLUEPRINTS = (
    *(home.routes, join.routes, join.tablet, demo.routes, plan.routes, night.routes, seats.routes),
    *(rounds.routes, scorebook.routes, guests.routes, prizes.routes, prints.routes),
)
