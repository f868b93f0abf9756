from io import BytesIO

import pytest

from bunco_host.hosting import demo, groups, planning, reading
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.contact import dialed
from bunco_host.rules.house_rules import HouseRules
from tests.support.circle import Circle, played, today
from tests.support.clients import words
from tests.support.party import NAMES


def upload(data, name="file"):
    return BytesIO(data), name


def only_night(db):
    [(night, _)] = reading.all_nights(db)
    return scorebook(db, night.id)


def box(host):
    return host.page.select_one("#players").text.split("\n")[1:]


def test_a_messy_list_is_previewed_and_can_be_fixed_before_it_is_saved(host, db):
    host.open("/nights/new").press("Draw the seats", players="Coming: Ana, Bo and Cy\nRegrets: Di")
    assert (box(host), reading.all_nights(db)) == (["Ana", "Bo", "Cy"], [])
    assert "Not coming Di Said no Regrets" in host.text
    host.press("Draw the seats", players="Ana\nBo\nDi")
    assert [player.name for player in only_night(db).roster.a_to_z] == ["Ana", "Bo", "Di"]


def test_a_name_that_looks_like_a_list_can_be_insisted_on_and_survives_editing(host, db):
    host.open("/nights/new").press("Draw the seats", players="Ana\nBo & Cy")
    host.press("Draw the seats", players="Ana\nBo & Cy", as_typed="y").follow("Edit plan").press(
        "Save the plan"
    )
    assert "Start rolling" in host.text
    assert [player.name for player in only_night(db).roster.a_to_z] == ["Ana", "Bo & Cy"]


def test_an_upload_with_an_unclear_column_asks_and_keeps_only_names(host, db):
    data = b"Dish,Cook,Email\nPie,Ana,a@example.com\nDip,Bo,b@example.com"
    host.open("/nights/new").press("Draw the seats", list_file=upload(data)).press("Cook: Ana, Bo")
    assert (box(host), reading.all_nights(db)) == (["Ana", "Bo"], [])
    assert "example.com" not in host.response.text
    assert "2 players" in host.press("Draw the seats").text


def test_next_month_is_one_tap_with_the_groups_rules_and_theme(host, db):
    host.open("/").follow("Start a group").press(
        "Start the group", name="Maple", players="\n".join(NAMES[:4])
    )
    host.follow("People").press("Add to the group", players="Zoë", role="sub").follow("Back to the group")
    host.follow("Rules and prizes").press("Save the changes", movement="climb")
    host.follow("Next host").press("Save", next_host="1", theme="winter")
    assert "Maria hosts next" in host.open("/").text
    host.follow("Plan the next night").tab().press("Draw the seats")
    assert "4 players" in host.press("Draw the seats").text
    night = only_night(db).night
    assert (night.rules.movement, night.stationery.theme, night.group_id) == ("climb", "winter", 1)


def test_a_past_night_plays_again_and_becomes_a_group_with_a_season(host, db, party):
    night = party(5, sets=2).play().finish()
    night.do(planning.change_stationery, {"theme": "garden"})
    host.open(night.url).follow("Make this a group").press("Start the group", name="Maple").follow("Season")
    assert (len(host.page.select("tbody tr")), len(host.page.select("polyline"))) == (5, 5)
    assert "5 players" in host.open(night.url).follow("Play again").press("Draw the seats").text
    again = reading.get_night(db, night.id + 1)
    assert (again.rules.sets, again.stationery.theme, again.group_id) == (2, "garden", 1)


def test_two_entries_are_merged_from_the_screen(host, db):
    group = groups.start_group(db, "Maple", ["Kim", "Kimmy"], "key")
    host.open(f"/groups/{group}/people").follow("Kimmy").press("Yes, merge them")
    assert "Choose the entry to keep" in host.text
    assert "now count as Kim’s" in host.press("Yes, merge them", kept="1").text


def test_an_older_file_asks_before_it_replaces_anything(host, party):
    night = party().play()
    data = host.open(f"{night.url}/more").follow("Save the night file").response.data
    assert "was already here" in host.open("/files").press("Open the file", file=upload(data)).text
    night.play()
    assert "newer on this computer" in host.open("/files").press("Open the file", file=upload(data)).text
    assert night.round.number == 3
    assert "has been replaced" in host.press("Replace it").text
    assert night.round.number == 2
    assert "cut short" in host.open("/files").press("Open the file", file=upload(data[:99])).text


def test_backing_up_and_restoring_from_the_screens(host, db, party):
    night = party().play().finish()
    data = host.open("/files").follow("Save a backup").response.data
    night.do(planning.delete_night)
    host.open("/files").press("Open the file", file=upload(data))
    assert not reading.all_nights(db)
    assert "December Bunco" in host.press("Yes, restore").text
    assert "The backup is restored" in host.open("/files").press("Yes, restore").text
    assert not reading.all_nights(db)


@pytest.mark.parametrize(
    ("phone", "digits"), [("+44 20 7946 0000", "+442079460000"), ("h 555.0100, cell 555.0199", "5550100")]
)
def test_the_number_that_a_link_dials(phone, digits):
    assert dialed(phone) == digits


def test_numbers_and_addresses_are_checked_and_never_printed(host, db):
    circle = Circle(db, 4)
    host.open(f"{circle.url}/people").follow("Dee")
    assert "too few digits" in host.tab().press("Save", phone="555").text
    assert "is not an email address" in host.tab().press("Save", email="dee@example").text
    host.press("Save", phone="555-010-0199", email="dee@example.com")
    assert "555-010-0199 · dee@example.com" in host.text
    night = played(circle)
    public = [night.link(host.client.application, table) for table in (None, 1)]
    for url in (*public, *(f"{night.url}/{page}" for page in ("recap", "print/kit.html", "results.csv"))):
        page = host.open(url).response
        assert (page.status_code, "010-0199" in page.text, "dee@example" in page.text) == (200, False, False)


def test_an_unfinished_demo_leaves_the_home_page_to_the_real_thing(host, db):
    demo.demo_night(db, today(), 1, "demo", 4, HouseRules(sets=1), 1)
    assert words(host.open("/").page.select_one(".button--go")) == "Plan a night"
    assert len(host.page.select(".links a[href='/nights/1']")) == 1
