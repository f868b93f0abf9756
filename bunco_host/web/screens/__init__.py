"""A blueprint for each screen, with its forms beside it."""

from bunco_host.web.screens import (
    blank_kit,
    board,
    demo,
    files,
    groups,
    guests,
    home,
    join,
    money,
    night,
    paper,
    phone,
    plan,
    prints,
    prizes,
    room,
    rounds,
    scorebook,
    season,
    seats,
    tablet,
    totals,
    tv,
    who_sat,
    who_sat_where,
)

BLUEPRINTS = (
    *(home.routes, join.routes, tablet.routes, demo.routes, plan.routes, night.routes, seats.routes),
    *(rounds.routes, scorebook.routes, guests.routes, prizes.routes, prints.routes),
    *(who_sat.routes, who_sat_where.routes, money.routes),
    *(room.routes, phone.routes, board.routes, groups.routes, season.routes, files.routes),
    *(paper.routes, totals.routes),
    *(tv.routes, tv.host_routes),
    blank_kit.routes,
)
