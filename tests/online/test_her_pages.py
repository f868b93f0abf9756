"""The first page, Your link, and the pages that turn someone away."""

from io import BytesIO
from urllib.parse import unquote

import pytest

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import groups
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.online import limits
from tests.support.online import Online
from tests.support.party import Party


def ways_back(browser):
    return [link["href"] for link in browser.open("/").page.select(".welcome a")]


def link_of(host):
    return host.page.select_one(".own-link").text


def test_she_sees_her_link_until_she_has_a_night_and_is_reminded_with_the_seats(online):
    host = online.browser().open("/").press("Plan a night")
    link = link_of(host)
    assert host.url.endswith("/nights/new")
    for way in ("mailto:", "sms:"):
        assert unquote(host.page.select_one(f"[href^='{way}']")["href"]).endswith(link)
    host.press("Draw the seats", players="Ann\nBea\nCy\nDi")
    assert link not in host.response.text
    assert link_of(host.follow("Your link")) == link
    assert link not in host.open(link).response.text


def test_an_invite_code_is_asked_for_only_where_one_is_needed(online, tmp_path):
    assert not online.browser().open("/").page.select("#invite")
    with Online(tmp_path / "private", invite_code="dice") as private:
        guest = private.browser().open("/").press("Plan a night", invite="cards")
        assert "not the invite code" in guest.text
        assert guest.press("Plan a night", invite="Dice").url.endswith("/nights/new")


def test_the_first_page_leads_back_to_where_this_browser_is_signed_in(online, club):
    other, host = online.club(), club.host()
    Party(club.db).do(groups.group_from_night, "Elm Street")
    assert ways_back(online.browser().open(f"{club.root}/host/{other.key}")) == []
    # One with nothing in it comes last, however lately it was opened.
    assert ways_back(host.open(other.link)) == [f"{club.root}/", f"{other.root}/"]
    Party(other.db)
    assert ways_back(host.open(other.link)) == [f"{other.root}/", f"{club.root}/"]
    assert "Elm Street" not in host.text
    online.service.open_clubs.delete(other.id)
    assert ways_back(host) == [f"{club.root}/"]

    club.host().follow("Your link").follow("Replace").press("Yes")
    assert "Your link was replaced" in host.open("/").follow("Back to your nights").text
    assert ways_back(host) == []


def test_a_device_that_was_signed_out_pastes_the_new_link(online, club):
    left_out, host = club.host(), club.host().follow("Your link").follow("Replace").press("Yes")
    new = link_of(host)
    assert "That link does not work" in left_out.open(club.link).text
    assert (
        "not a host’s link" in left_out.press("Open it", link=f"https://elsewhere.example{club.root}/").text
    )
    left_out.press("Open it", link=f"Here it is: {new[:-9]}\n{new[-9:]}.")
    assert link_of(left_out) == new
    assert link_of(online.browser().open("/").press("Open it", link=new)) == new


def test_a_device_that_is_signed_in_is_told_when_the_link_it_opened_is_dead(club):
    host = club.host().follow("Your link").follow("Replace").press("Yes")
    new = link_of(host)
    assert "old or incomplete" in host.open(club.link).text
    assert "old or incomplete" not in host.open(new).text


def test_a_link_or_the_tvs_address_survives_capitals_and_a_last_slash(online, club):
    assert "Your link" in online.browser().open(f"{club.root}/host/{club.key}/".upper()).page.nav.text
    assert online.browser().open(f"{club.root}/tv/".upper()).page.select("[data-code]")
    assert "The TV’s address is longer" in online.browser().open("/tv").text


def test_only_a_host_gets_the_manifest_and_its_icon_signs_her_in(online, club):
    host = club.host()
    address = host.page.select_one("[rel=manifest][crossorigin=use-credentials]")["href"]
    manifest = host.open(address).response
    assert manifest.cache_control.no_store
    assert "Your link" in online.browser().open(manifest.json["start_url"]).page.nav.text
    assert [host.open(icon["src"]).response.mimetype for icon in manifest.json["icons"]] == ["image/png"] * 2
    for path in (address, *(club.root + path for path in ("/", "/privacy", "/open", "/tv", "/nowhere"))):
        stranger = online.browser().open(path)
        assert club.key not in stranger.response.text
        assert not stranger.page.select("[rel=manifest]")


def test_deleting_needs_the_word_and_a_page_that_is_up_to_date(club):
    host = club.host().follow("Your link").follow("Delete")
    assert "type the word DELETE" in host.press("Delete everything", word="").text
    Party(club.db)
    assert "have changed since you looked" in host.press("Delete everything", word="DELETE").text
    assert "This deletes 1 night," in host.text
    assert club.folder.exists()

    old_page = host.tab()
    for page in (host, old_page):
        assert "Everything is deleted" in page.press("Delete everything", word=" delete").text
    assert not club.folder.exists()
    assert host.client.get_cookie("bunco_host", "bunco.example", club.root) is None
    assert host.client.get_cookie("bunco_been_here", "bunco.example") is None
    assert "Nothing here" in host.open(club.link).text


def test_deleting_warns_of_a_night_that_began_after_she_looked(club):
    night = Party(club.db)
    host = club.host().follow("Your link").follow("Delete")
    assert "is not finished" not in host.text
    night.start()
    assert f"{night.book.night.name} is not finished." in host.press("Delete everything", word="DELETE").text
    assert club.folder.exists()


@pytest.mark.parametrize("moves_to", ["nowhere", "another link", "a laptop"])
def test_table_signs_printed_before_a_move_are_known_to_be_dead(online, club, host, moves_to):
    night = Party(club.db)
    club.host().open(f"{club.root}{night.url}/print/table-signs.html")
    saved = whole.backup_bytes(club.db)
    there = {"nowhere": club, "another link": online.club()}.get(moves_to)
    host, root = (there.host(), there.root) if there else (host.open("/"), "")
    host.follow("Files").press("Open the file", file=(BytesIO(saved), "backup")).press("Yes, restore")
    said = host.open(f"{root}{night.url}/room").text
    assert ("printed for another address" in said) == (moves_to != "nowhere")


def test_she_takes_everything_to_another_link(online, club):
    Party(club.db).play()
    saved = club.host().follow("Your link").follow("Take everything").response.data
    other = online.club()
    host = other.host().follow("Your link").follow("Bring your nights in")
    host.press("Open the file", file=(BytesIO(saved), "backup")).press("Yes, restore")
    assert "round 2 of 24" in host.text


def test_a_laptops_backup_and_group_file_come_in(online, db, party):
    group = party().play().finish().do(groups.group_from_night, "Elm Street")
    for file in (whole.backup_bytes(db), write_file(export_group(db, group))):
        host = online.club().host().follow("Files").press("Open the file", file=(BytesIO(file), "file"))
        if whole.is_backup(file):
            host.press("Yes, restore")
        assert "Elm Street" in host.text


def test_the_privacy_page_gives_the_real_number_of_days(online):
    assert f"after {limits.EMPTY_DAYS} days" in online.browser().open("/").follow("What is kept").text
