"""What is kept from one request to the next, to save time, never changes an answer."""

import operator

import pytest
from flask import flash, get_flashed_messages

from bunco_host.app import create_app
from bunco_host.display import templating
from bunco_host.hosting import guests, moving, planning
from bunco_host.hosting.transfer import whole
from bunco_host.web.cookie import COOKIE_NAME
from bunco_host.web.site import site_of
from tests.support.clients import Browser
from tests.support.party import MARKUP_NAME, Party


@pytest.fixture
def cards(app, db):
    """A night's cards, on the tablet and a phone. They must be those of an app that remembers nothing."""
    forgetful = create_app(db.path.parent)
    forgetful.jinja_env.globals["remembered"] = operator.call

    def checked(night):
        polls = (f"{night.url}/rounds/{night.round.number}/changes", f"{night.link(app, 1)}/changes")
        ours, afresh = ([a.test_client().get(poll).json["cards"] for poll in polls] for a in (app, forgetful))
        assert ours == afresh
        return ours

    yield checked
    site_of(forgetful).db.close()


def test_a_card_follows_every_change_made_by_another_program(cards, party, tmp_path):
    night = party(7).start()
    whole.back_up(night.db, tmp_path / "copy")
    seen = [cards(night)]
    for change in (
        lambda: night.do(guests.edit_player, night.seated[0], name=MARKUP_NAME),
        lambda: night.do(guests.name_ghost, 1, "Casper"),
        lambda: night.do(planning.change_rules, {"counts": ["Snake eyes"]}),
        lambda: night.do(planning.change_rules, {"entry": "player_points"}),
        lambda: night.record(1, player_points=[20, 3, 1, 4], buncos=[1, 0, 0, 0]),
        lambda: night.record(1, player_points=[21, 3, 1, 4], buncos=[1, 0, 0, 1]),
        lambda: night.fill().do(moving.close_round, 1),
        lambda: [night.do(guests.arrive, name) for name in ("Late", "Later")],
        lambda: whole.restore(night.db, tmp_path / "copy"),
    ):
        change()
        seen.append(cards(night))
        assert seen[-1] != seen[-2]
        assert "<b>Dee" not in str(seen[-1])
    assert "&lt;b&gt;Dee" in str(seen[1])
    assert "&lt;b&gt;Dee" not in str(seen[-1])


def test_a_first_save_draws_no_piece_again(app, cards, party):
    night, remembered = party().start(), app.jinja_env.globals["remembered"]
    cards(night)
    before = remembered.cache_info()
    cards(night.fill())
    assert remembered.cache_info().misses == before.misses > 0


def test_only_so_many_pieces_are_kept(monkeypatch, request, db):
    monkeypatch.setattr(templating, "REMEMBERED_PIECES", 5)
    app, cards = map(request.getfixturevalue, ("app", "cards"))
    cards(Party(db).start())
    assert app.jinja_env.globals["remembered"].cache_info().currsize == 5


def test_the_same_cookie_holds_the_same_whatever_a_request_did_with_it(app):
    with (client := Browser(app).client).session_transaction() as session:
        session["_flashes"] = [("message", "Sent")]
    cookie = {"Cookie": f"{COOKIE_NAME}={client.get_cookie(COOKIE_NAME).value}"}
    for word in ("One", "Two"):
        with app.test_request_context(headers=cookie):
            flash(word)
            assert get_flashed_messages() == ["Sent", word]
