"""The host's link: the one way in, online."""

import re

import pytest

from bunco_host.web.keys import Keys
from tests.support.online import ADDRESS, Online

SCRIPT = {"X-Requested-With": "bunco-host"}


def signed_in(browser, club):
    return browser.open(f"{club.root}/").response.status_code == 200


def link_now(club):
    return f"{ADDRESS}{club.root}/host/{Keys(club.folder).link_key}"


def replace(browser, club, key="a" * 32):
    token = browser.open(f"{club.root}/nights/new").token
    return browser.client.post(f"{club.root}/link/replace", data={"csrf_token": token, "key": key})


def test_the_key_has_128_bits_and_is_each_clubs_own(online, club):
    assert re.fullmatch("[0-9a-f]{32}", club.key)
    assert club.link == f"{ADDRESS}/c/{club.id}/host/{club.key}"
    assert online.club().key != club.key


def test_the_key_is_exchanged_for_a_cookie_and_dropped_from_the_address(online, club):
    answer = online.test_client().get(club.link)
    assert (answer.status_code, answer.location) == (303, f"{club.root}/")
    cookie = answer.headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Lax", f"Path={club.root}"} <= set(cookie.split("; "))
    assert club.key not in cookie
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    assert "no-store" in answer.headers["Cache-Control"]


def test_a_trial_on_plain_http_has_a_cookie_that_browsers_keep(tmp_path):
    with Online(tmp_path, address="http://localhost:8021") as trial:
        assert "Secure" not in trial.test_client().get(trial.club().link).headers["Set-Cookie"]


def test_a_chat_apps_preview_changes_nothing(online, club):
    def stored():
        online.service.open_clubs.close_idle(0)
        return {path: path.read_bytes() for path in club.folder.rglob("*") if path.is_file()}

    before = stored()
    assert [signed_in(club.host(), club) for _ in range(3)] == [True] * 3
    assert stored() == before


@pytest.mark.parametrize("spoil", [lambda key: f"{key}.", lambda key: f"{key})", str.upper])
def test_a_link_as_a_chat_app_leaves_it(online, club, spoil):
    assert signed_in(online.browser().open(club.link.replace(club.key, spoil(club.key))), club)


@pytest.mark.parametrize("spoil", [lambda key: key[:-1], lambda key: key[::-1], lambda _: "é", lambda _: "0"])
def test_a_wrong_key_opens_nothing(online, club, spoil):
    stranger = online.browser().open(club.link.replace(club.key, spoil(club.key)))
    assert stranger.response.status_code == 403
    assert not signed_in(stranger, club)


@pytest.mark.parametrize("wanted", ["https://elsewhere.example", "//elsewhere.example", "/../../c/x"])
def test_a_link_leads_only_to_its_own_screens(online, club, wanted):
    assert online.test_client().get(f"{club.link}?next={wanted}").location == f"{club.root}/"


def test_the_pin_in_the_folder_opens_nothing(online, club):
    pin, stranger = Keys(club.folder).pin, online.browser("127.0.0.1")
    assert stranger.open(f"{club.root}/join?pin={pin}").response.status_code == 404
    asked = stranger.open(f"{club.root}/api/nights", headers={"Authorization": f"Bearer {pin}"})
    assert asked.response.status_code == 401
    assert not signed_in(stranger, club)


def test_replacing_the_link_shuts_out_every_other_device_and_program(online, club):
    host, other = club.host(), club.host()
    replace(host, club)
    assert (signed_in(host, club), signed_in(other, club), signed_in(club.host(), club)) == (
        True,
        False,
        False,
    )
    assert other.open(f"{club.root}/", headers=SCRIPT).response.status_code == 401
    club.api("GET", status=401)
    assert signed_in(other.open(link_now(club)), club)


def test_an_old_bookmark_still_takes_a_signed_in_host_home(club):
    replace(host := club.host(), club)
    assert host.open(club.link).url == f"{club.root}/"


def test_a_double_tap_replaces_it_once_and_a_later_page_again(club):
    host, links = club.host(), []
    for key in ("a" * 32, "a" * 32, "b" * 32, "a" * 32):
        replace(host, club, key)
        links.append(link_now(club))
    assert links[0] == links[1]
    assert len({club.link, *links}) == 4


def test_whoever_replaced_it_is_not_locked_out_by_missing_the_answer(online, club):
    host = club.host().open(f"{club.root}/nights/new")
    before = host.client.get_cookie("bunco_host", "bunco.example", club.root).value
    replace(host, club)
    host.client.set_cookie("bunco_host", before, domain="bunco.example", path=club.root)
    online.service.open_clubs.close_idle(0)
    assert signed_in(host, club)

    replace(online.browser().open(link_now(club)), club)
    assert not signed_in(host, club)


def test_of_two_hosts_replacing_it_the_second_is_too_late(club):
    first, second = club.host(), club.host()
    token = second.open(f"{club.root}/nights/new").token
    replace(first, club)
    link = link_now(club)
    assert second.client.post(f"{club.root}/link/replace", data={"csrf_token": token}).status_code == 401
    assert (link_now(club), signed_in(first, club)) == (link, True)


def test_a_form_needs_its_token_but_no_referer(club):
    host = club.host()
    assert host.client.post(f"{club.root}/link/replace").status_code == 400
    assert link_now(club) == club.link
    assert replace(host, club).status_code == 303
