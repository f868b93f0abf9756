"""A page makes the same queries however large the night or the season."""

import pytest
from sqlalchemy import event

from bunco_host.hosting import groups
from bunco_host.web.site import site_of


def queries(app, host, url):
    made, engine = [], site_of(app).db._engine

    def note(*details):
        made.append(details[2])

    event.listen(engine, "before_cursor_execute", note)
    assert host.open(url).url == url
    event.remove(engine, "before_cursor_execute", note)
    return len(made)


@pytest.mark.parametrize("page", ["rounds/2", "rounds/2/seats", "scorebook", "prizes"])
def test_at_12_and_120_players(app, host, party, page):
    nights = [party(players).play() for players in (12, 120)]
    small, large = (
        queries(app, host, f"{(n.finish() if page == 'prizes' else n).url}/{page}") for n in nights
    )
    assert small == large > 0


def test_a_season_of_12_and_120_nights(app, host, db, party):
    group, counts = groups.start_group(db, "Maple", ["Maria", "Joyce"], "key"), []
    for count in range(1, 121):
        party(2).start().fill().finish().do(groups.add_night, group)
        if count in (12, 120):
            counts.append(queries(app, host, f"/groups/{group}/season"))
            assert f"{count} nights" in host.text
    assert counts[0] == counts[1]
