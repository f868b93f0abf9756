"""Every screen, with awkward names: accessible, big enough to tap, and never wider than the device."""

from itertools import cycle

import pytest

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import awarding, booking, groups, planning, typing_in
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.values.booking import Booking
from tests.support.faults import faults, violations
from tests.support.files import take, there
from tests.support.party import DATE, LONG_NAME, MARKUP_NAME, names
from tests.support.touch import PHONE, PORTRAIT, TABLET, ZOOMED

GUESTS = [LONG_NAME, "W" * 60, MARKUP_NAME, "Jo Christopherson", "Priya Ramachandran", *names(11)[5:]]
PRIZES = [
    {"for": "most_wins", "cents": 2000},
    {"for": "most_losses", "gift": LONG_NAME},
    {"for": "last_bunco"},
    {"for": "most_minis"},
    {"for": "draw"},
]


@pytest.fixture
def screens(app, party):
    planned, blind = party(GUESTS), party(GUESTS)
    blind.do(planning.choose_draw, stars=True)
    sitting_down = party(GUESTS)
    sitting_down.do(
        planning.seat_stars, [sitting_down.id_of(name) for name in GUESTS[-4:]], ask_the_rest=True
    )
    playing = party(GUESTS, buy_in=500, prizes=PRIZES).play(6)
    playing.record(1, [12, 8], buncos=[1, 0, 0, 0])
    playing.record(2, [9, 9])
    finished = party(GUESTS, buy_in=500, prizes=PRIZES).play().finish()
    finished.do(awarding.settle_tie, 1, finished.book.awards[1].tied[:2])
    in_play = (
        "rounds/7 rounds/7/seats rounds/7/swap rounds/1 scorebook guests ghosts/1 more rules how-we-play"
    )
    moving = party(GUESTS, minutes=5).play()
    paper = party(GUESTS, entry="totals", seconds=90).start()
    paper.do(typing_in.type_totals, {player: {"wins": 12} for player in paper.seated})
    group = f"/groups/{finished.do(groups.group_from_night, LONG_NAME)}"
    return [
        *("/files", "/groups/new", f"{planned.url}/group"),
        *(group + page for page in ("", "/season", "/people", "/people/1", "/details", "/rules")),
        *(f"{group}/earlier", f"{group}/earlier/spreadsheet"),
        *(night.link(app, table) for night in (planned, playing, moving, finished) for table in (None, 1)),
        *(
            "/",
            "/tablet",
            "/tv",
            "/blank-kit",
            "/board/1/ended",
            "/nights/new",
            "/nights/999",
            planned.url,
            blind.url,
            f"{planned.url}/print",
        ),
        *(f"{playing.url}/{page}" for page in [*in_play.split(), "finish", "delete", "room?table=1"]),
        *(f"{playing.url}/rounds/7/who-sat{page}" for page in ("?table=2", "/1/1")),
        f"{playing.url}/guests/{playing.id_of(LONG_NAME)}",
        *(f"{paper.url}/{page}" for page in ("paper", "totals", "finish", "to-counting")),
        *(paper.link(app), paper.link(app, 1), f"{playing.url}/to-paper"),
        *(sitting_down.url, f"{sitting_down.url}/stars"),
        *(party(GUESTS, entry=entry).start().url for entry in ("winner_only", "player_points")),
        *(f"{finished.url}/{page}" for page in ("prizes", "reveal/0", "reveal/1", "reveal/3")),
    ]


@pytest.mark.parametrize("size", [TABLET, PHONE, PORTRAIT, ZOOMED], ids=str)
def test_every_screen(device, screens, size):
    host, stranger = (device(size, host=host, reduced_motion="reduce") for host in (True, False))
    with_axe = size in (TABLET, PHONE)
    found = {url: faults(host.open(url).page, with_axe) for url in screens}
    found["/join"] = faults(stranger.open("/join?pin=1").page, with_axe)
    assert {url: problems for url, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", [TABLET, PHONE, PORTRAIT, ZOOMED], ids=str)
def test_every_screen_on_paper(app, device, party, size):
    plain = party(GUESTS, entry="totals", seconds=90).start()
    five = party(GUESTS, entry="totals", prizes=[{"for": "most_minis"}, {"for": "most_points"}]).start()
    counts = ["Snake eyes", "W" * 16, "Oops"]
    most = [*({"for": "most", "count": count} for count in counts), {"for": "most_points"}, *PRIZES]
    gone_over = party([*GUESTS, *names(20)[12:]], counts=counts, prizes=most).play(2)
    gone_over.record(1, [21, 8])
    gone_over.do(typing_in.go_over_to_paper)
    on_break = party(GUESTS, break_after=1).play(6)
    for night in (plain, gone_over, on_break):
        night.do(typing_in.type_totals, {night.id_of(LONG_NAME): {"wins": 3, "losses": 9}})
    screens = [
        *(f"{plain.url}/{page}" for page in ("paper", "totals", "scorebook", "finish", "more")),
        *(f"{gone_over.url}/{page}" for page in ("paper", "totals", "scorebook", "to-counting", "rounds/3")),
        *(f"{on_break.url}/{page}" for page in ("rounds/7/seats", "to-paper", "totals", "totals/clear")),
        *(f"{five.url}/totals", party(GUESTS, entry="totals").url),
        *(plain.link(app), plain.link(app, 1), on_break.link(app)),
    ]
    host = device(size, reduced_motion="reduce")
    found = {url: faults(host.open(url).page, with_axe=size in (TABLET, PHONE)) for url in screens}
    assert {url: problems for url, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=str)
def test_screens_that_no_address_leads_to(app, device, party, size):
    night, host = party(GUESTS, wipeouts=True).start(), device(size, reduced_motion="reduce")
    older = {"name": "night.json", "mimeType": "", "buffer": write_file(night.do(export_night))}
    night.record(1, [21, 8])
    found = {}

    host.open("/files").page.set_input_files("[type=file]", older)
    host.go("Open the file")
    host.sees("Which copy is right?")
    found["import"] = faults(host.page, with_axe=True)

    host.open(night.link(app, 2)).tap("[value=tally]")
    host.tap(".roll--buncos")
    found["tally"] = faults(host.page, with_axe=True)

    host.open(night.url).tap("#table-1 summary")
    host.tap("text=Clear this table’s result")
    found["fix"] = faults(host.page, with_axe=True)
    assert {screen: problems for screen, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", [TABLET, PHONE, PORTRAIT, ZOOMED], ids=str)
def test_the_tick_list_and_its_question_in_every_form(device, party, size):
    replies = cycle(["Yes", "Maybe", "W" * 70, "No", "Yes +1", ""])
    rows = [f"{name}\t{next(replies)}\tYes\thalf" for name in GUESTS]
    text = "\n".join(["Bunco in March", "Name\tRSVP\tApril\tPaid", *rows])
    group = party().do(groups.group_from_night, "Maple")
    host, found = device(size, reduced_motion="reduce"), {}
    for url in ("/nights/new", "/groups/new", f"/groups/{group}/people"):
        file = {"name": "list.tsv", "mimeType": "", "buffer": text.encode()}
        host.open(url).page.set_input_files("#list_file", file)
        host.sees("One question about your list")
        found[url, "question"] = faults(host.page, with_axe=size == TABLET)
        host.settle().tap("[name=column]")
        host.sees("Check your list")
        found[url, "ticks"] = faults(host.page, with_axe=size in (TABLET, PHONE))
    assert {screen: problems for screen, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=str)
def test_the_questions_about_a_group_file(db, other_db, device, party, size):
    night, deleted = party(GUESTS).play(), party(GUESTS).play().finish()
    home = night.do(groups.group_from_night, "Maple Street")
    deleted.do(groups.add_night, home)
    away, twin, _ = (each.id for each in take(other_db, write_file(export_group(db, home))))
    groups.change_group(db, home, name="W" * 60, rules={"buy_in": 500, "prizes": PRIZES})
    groups.change_group(other_db, away, name=LONG_NAME, rules={"buy_in": 1000, "prizes": PRIZES[:1]})
    night.record(1, [8, 21], buncos=[0, 1, 0, 0])
    there(night, other_db, twin).play(2)
    deleted.do(planning.delete_night)
    booking.book(db, home, Booking(DATE.replace(day=1), place=LONG_NAME))
    booking.book(other_db, away, Booking(DATE))
    file = {"name": "group.json", "mimeType": "", "buffer": write_file(export_group(other_db, away))}
    host = device(size, reduced_motion="reduce")
    host.open("/files").page.set_input_files("[type=file]", file)
    host.go("Open the file")
    host.sees("6 things to settle")
    for choice in host.page.locator("input[value=file]").all():
        choice.check()
    assert faults(host.page, with_axe=True) == []
    host.go("Save my answers")
    host.sees("is up to date, with your answers")
    assert (groups.get_group(db, home).rules.buy_in, night.round.number) == (1000, 4)


def test_pages_printed_from_the_browser(tablet, party):
    night = party(GUESTS, buy_in=500, prizes=PRIZES).play().finish()
    for name in ("kit", "star-draw", "door-list", "results"):
        assert (name, violations(tablet.open(f"{night.url}/print/{name}.html?no_pango=1").page)) == (name, [])


def test_papers_out_of_date_and_a_pdf_that_fails(device, party):
    night, phone = party(4), device(PHONE)
    phone.open(f"{night.url}/print/kit.html")
    night.do(planning.change_rules, {"sets": 5})
    page = phone.open(night.url).page
    assert faults(page, with_axe=True) == []
    page.route("**/kit.pdf*", lambda route: route.fulfill(json={"failed": "The PDF could not be made."}))
    phone.tap("text=Print new ones")
    phone.settle().sees("The PDF was not made")
    assert violations(page) == []


def test_three_tables_fit_the_tablet_even_with_a_roll_off(tablet, party):
    night = party().start()
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    night.record(2, [9, 9])
    assert tablet.open(night.url).page.evaluate("document.documentElement.scrollHeight") <= 700


@pytest.mark.parametrize("size", [TABLET, PORTRAIT], ids=str)
@pytest.mark.parametrize("prizes", [["most_wins"], ["most_points", "most_minis", "most_wipeouts"]], ids=len)
def test_a_whole_set_of_the_scorebook_fits_a_tablet(device, party, size, prizes):
    night = party(GUESTS, wipeouts=len(prizes) > 1, prizes=[{"for": kind} for kind in prizes]).play(6)
    night.record(1, [321, 108], round_number=2, buncos=[12, 0, 0, 0])
    page = device(size).open(f"{night.url}/scorebook?set=1").page
    assert faults(page, with_axe=True) == []
    assert page.locator(".scroller").evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_four_tables_fit_the_move_screen(tablet, party):
    page = tablet.open(party([*names(14), *GUESTS[3:5]]).play().url).page
    last_table, buttons = (page.locator(part).last.bounding_box() for part in (".room > *", ".action-bar"))
    assert last_table["y"] + last_table["height"] <= buttons["y"]
    assert faults(page, with_axe=True) == []
