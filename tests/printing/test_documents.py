from contextlib import closing
from itertools import combinations

import pytest

from bunco_host.hosting import awarding, guests, money, planning
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.blank_kit import BlankKit
from bunco_host.printing.documents import Printout
from bunco_host.printing.press import Press
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.room import live, places, table_name
from bunco_host.values.stationery import Stationery
from scripts.system import chromium
from tests.support import worst_case
from tests.support.party import DATE, LONG_NAME, MARKUP_NAME, names
from tests.support.pdfs import is_star, pages, sheets, squeezed, stars, text_of

AWKWARD = [LONG_NAME, "W" * 60, MARKUP_NAME, "Zoë Müller-Ødegård"]
#: Most printers cannot reach the last 5 mm.
MARGIN = 14
#: Unless a test is about a theme, since artwork is slow to read back from a PDF.
PLAIN = {"theme": "ink_saver"}


@pytest.fixture(scope="module", params=["weasyprint", "browser"])
def printed(request):
    """From each maker in turn. One worker makes them all, so no night may leave a trace in the next."""

    def printed(night, name, **stationery):
        source = night
        if not isinstance(night, BlankKit):
            book, first = night.do(book_and_round, 1)
            source = Printout(book, first, book.night.stationery.changed(PLAIN | stationery))
        result = press.print(source, name)
        assert (result.warnings, result.missing) == ([], [])
        assert (b"Skia/PDF" in result.pdf) == (request.param == "browser")
        return result.pdf

    with (
        closing(Press(idle_seconds=600, makers=[request.param])) as press,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("BUNCO_HOST_BROWSER", chromium())
        yield printed


def assert_tidy(area):
    """Every letter is inked, well inside the area, and no line of text runs into another."""
    left, top, right, bottom = area.bbox
    picture = area.to_image().original.convert("L")
    for letter in area.chars:
        box = (
            letter["x0"] - left - 1,
            letter["top"] - top - 1,
            letter["x1"] - left + 1,
            letter["bottom"] - top + 1,
        )
        assert not letter["text"].isalnum() or picture.crop(box).getextrema()[0] < 200, letter["text"]
        assert left + MARGIN <= letter["x0"] <= letter["x1"] <= right - MARGIN, letter["text"]
        assert top + MARGIN <= letter["top"] <= letter["bottom"] <= bottom - MARGIN, letter["text"]
    right_way_up = area.filter(lambda mark: mark["object_type"] == "char" and mark["matrix"][0] > 0)
    words = right_way_up.extract_words(use_text_flow=True, y_tolerance=0.5)
    for a, b in combinations(words, 2):
        across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across < 2 or down < 2, (a["text"], b["text"])


@pytest.mark.parametrize(
    ("stationery", "rules", "size", "count"),
    [
        ({}, {}, (612, 792), 4),
        ({"paper": "a4", "title": "W" * 30}, {"sets": 10}, (595, 842), 4),
        ({"per_page": 2}, {"sets": 1}, (792, 612), 7),
        ({"per_page": 2, "paper": "a4"}, {"sets": 6, "keys": "2-6"}, (842, 595), 7),
    ],
)
def test_named_sheets(printed, party, stationery, rules, size, count):
    night = party([*AWKWARD, *names(13)[4:]], **rules)
    pdf = printed(night, "score-sheets", **stationery)
    assert [(round(page.width), round(page.height)) for page in pages(pdf)] == [size] * count
    head, sets = night.table(1).seats, night.book.night.rules.sets
    for player, sheet in zip(night.book.roster.a_to_z, sheets(pdf), strict=True):
        text = text_of(sheet)
        assert text.count(squeezed(player.name)) == 1
        assert stars(sheet) == text.count("Headtable") == (player.id in head)
        assert (text.count("Points"), text.count("W/L"), text.count("Buncotally")) == (sets, sets, 1)
        assert_tidy(sheet)


def test_each_sheet_has_its_border_in_color(printed, party):
    [page] = pages(printed(party(4), "score-sheets", theme="valentine"))
    picture = page.to_image().original.convert("RGB")
    # A little way into the top left corner of each, where the box of chocolates is.
    for spot in [(x + 42, y + 55) for x in (0, 306) for y in (0, 396)]:
        red, green, _ = picture.getpixel(spot)
        assert red > green + 80


@pytest.mark.parametrize(("players", "starred"), [(5, 3), (22, 4)])
def test_the_star_draw_stays_secret(printed, party, players, starred):
    night = party(players)
    blind = sheets(printed(night, "star-draw"))
    assert len(blind) == players
    assert sum(map(stars, blind)) == starred == len(live(night.table(1).seats))
    assert all(stars(sheet) == text_of(sheet).count("Headtable") for sheet in blind)
    shapes = [
        sum(curve["height"] > 1 < curve["width"] and not is_star(curve) for curve in sheet.curves)
        for sheet in blind
    ]
    notes = ["Headtable" if stars(sheet) else squeezed("Sit at any table without a star") for sheet in blind]
    assert all(text_of(sheet).endswith(note) for sheet, note in zip(blind, notes, strict=True))
    rest = (text_of(sheet).removesuffix(note) for sheet, note in zip(blind, notes, strict=True))
    assert len(set(zip(rest, shapes, strict=True))) == 1


def test_the_stars_are_shuffled_in_and_a_reprint_agrees(host, party):
    def order(night):
        return tuple(
            bool(sheet.select(".star"))
            for sheet in host.open(f"{night.url}/print/star-draw.html").page.select(".sheet")
            if "Name" in sheet.text
        )

    nights = [party(40) for _ in range(3)]
    assert len(set(map(order, nights))) == 3
    assert order(nights[0]) == order(nights[0])


def test_sheets_follow_the_rules_and_spares_come_last(printed, party):
    prizes = [{"for": "most_minis"}, {"for": "most_wipeouts"}]
    found = sheets(
        printed(party(4, entry="winner_only", wipeouts=True, prizes=prizes), "score-sheets", spares=2)
    )
    assert [("Spare" in text_of(sheet), stars(sheet)) for sheet in found] == [(False, 1)] * 4 + [
        (True, 0)
    ] * 2
    assert "BuncotallyMinitallyWipeouttally" in text_of(found[0])
    assert "Points" not in text_of(found[0])


def test_the_kit_has_all_that_a_night_on_paper_needs(printed, party):
    prizes = [{"for": "draw", "title": "W" * 60, "gift": LONG_NAME}] * 9
    night = party(
        [*AWKWARD, *names(19)[4:]], movement="circle", sets=5, target=25, wipeouts=True, prizes=prizes
    )
    found = pages(printed(night, "kit"))
    rules, chart, a_to_z, *rest = map(text_of, found)
    signs, tallies, named = rest[:5], rest[5:15], rest[15:]
    assert "has25points" in rules
    for player in night.book.roster.a_to_z:
        assert [text.count(squeezed(player.name)) for text in (chart, a_to_z, "".join(named))] == [1, 1, 1]
    ways = ["stayheregototable2", "gototable3stayhere", "gototable4stayhere", "gotothelowtablestayhere"]
    assert [
        sign.count(way) for sign, way in zip(signs, [*ways, "gototheheadtablestayhere"], strict=True)
    ] == [2] * 5
    assert ["Set5" in text for text in tallies] == [False, True] * 5
    for page in found:
        assert_tidy(page)


def test_before_a_star_draw_the_kit_names_nobody(host, party):
    night = party()
    night.do(planning.choose_draw, stars=True)
    text = host.open(f"{night.url}/print/kit.html").text
    assert "Bunco tally" in text
    assert "Maria" not in text


def test_the_blank_kit(printed):
    pdf = printed(BlankKit(5, HouseRules(sets=2, prizes=()), Stationery().changed(PLAIN), DATE), "kit")
    card, head, low, *_ = found = pages(pdf)
    assert len(found) == 1 + 2 + 2 + 2
    assert text_of(card).startswith("HowweplayBunco!Saywearerolling")
    assert "Weplay2sets" in text_of(card)
    assert (text_of(head).count("gotothelowtable"), text_of(low).count("gototheheadtable")) == (2, 2)
    assert sorted(map(stars, sheets(pdf)[-5:])) == [0, 0, 1, 1, 1]
    for page in found:
        assert_tidy(page)


def test_the_door_list(printed, party):
    night = party([*AWKWARD, *names(30)[4:]], buy_in=500)
    for name in (LONG_NAME, "Bev", "Walt"):
        night.do(guests.edit_player, night.id_of(name), paid=True)
    found = pages(printed(night, "door-list"))
    text, seats = "".join(map(text_of, found)), places(night.round.seating)
    lines = [squeezed(p.name + table_name(seats[p.id].table, 8)) for p in night.book.roster.a_to_z]
    assert "".join(lines[:24]) + "30guestsexpected·Buy-in:$5Page1of2" in text
    assert "".join(lines[24:]) + "Walk-in" * 8 in text
    for page in found:
        assert_tidy(page)


def test_results(printed, party):
    prizes = [{"for": "most_buncos", "gift": LONG_NAME}, {"for": "most_wins", "cents": 1001}]
    night = party(AWKWARD, sets=10, buy_in=500, prizes=prizes).start()
    with pytest.raises(Conflict, match="once the night is finished"):
        printed(night, "results")
    roller = night.record(1, [999, 8], buncos=[2, 0, 0, 0]).table.seats[0]
    night.finish().do(awarding.settle_tie, 1, night.book.awards[1].tied)
    pdf = printed(night, "results")
    summary, _, *certificates, _ = found = pages(pdf)
    assert "$20pot:$10.01paidout,$9.99leftover" in text_of(summary)
    assert squeezed(night.name(roller) + LONG_NAME) + "2Buncos" in text_of(certificates[0])
    assert [text_of(page).rpartition("$")[2] for page in certificates[1:]] == ["5.011win", "51win"]
    filled = sheets(pdf)[-4:]
    [own] = [text_of(sheet) for sheet in filled if squeezed(night.name(roller)) in text_of(sheet)]
    assert own.endswith("999WII102")
    for area in (*found, *filled):
        assert_tidy(area)


@pytest.mark.parametrize("own_rules", [worst_case.OWN_RULES, "W" * 400], ids=["words", "widest"])
def test_the_fullest_rule_card(printed, party, own_rules):
    [card] = pages(printed(party(**worst_case.RULES | {"own_rules": own_rules}), "rules"))
    for words in (
        own_rules,
        "2 minutes 30 seconds",
        "break after set 4",
        "an Itty-bitty Bunco",
        "10% is kept",
    ):
        assert squeezed(words) in text_of(card)
    assert text_of(card).endswith("and1moreprize")
    assert max(letter["bottom"] for letter in card.chars) < (279.4 + 255) / 2 * 72 / 25.4 + 2
    assert_tidy(card)


def test_the_fullest_sheets_and_results(printed, party):
    night, snakes = party([LONG_NAME, "שרה כהן", "Bev", "Dee"], **worst_case.RULES), worst_case.COUNTS[0]
    night.start().record(1, player_points=[999, 3, 0, 5], minis=[3, 0, 0, 0], counts={snakes: [12, 0, 0, 0]})
    night.finish().do(money.keep_line, MoneyLine("a", "הגרלה", 1250))
    pdf = printed(night, "results")
    summary, ledger, *_ = found = pages(pdf)
    assert squeezed(f"{snakes} × 12") in text_of(summary)
    amounts = [word for word in ledger.extract_words() if word["text"] == "$12.50"]
    assert [round(word["x1"] * 25.4 / 72) for word in amounts[-2:]] == [199, 199]
    labels = squeezed("Buncos Itty-bitty Buncos Wipeouts" + "".join(worst_case.COUNTS))
    for sheet in sheets(pdf)[-4:]:
        assert (labels in text_of(sheet), "Set4,thenbreak" in text_of(sheet)) == (True, True)
    for area in (*found, *sheets(pdf)[-4:]):
        assert_tidy(area)


def test_the_ink_saver_is_black_and_white(printed, party):
    for page in pages(printed(party(4), "kit", theme="ink_saver")):
        for mark in (*page.chars, *page.curves, *page.rects):
            assert len(set(mark["non_stroking_color"] or [0])) == len(set(mark["stroking_color"] or [0])) == 1


def test_a_signs_number_is_in_the_plain_face_where_3_cannot_pass_for_5(printed, party):
    letters = pages(printed(party(16), "table-signs"))[2].chars
    faces = {letter["text"]: letter["fontname"] for letter in letters if letter["size"] > 50}
    # WeasyPrint calls a font by our name for it, and a browser by its own.
    plain = {letter: "Figures" in faces[letter] or "Atkinson" in faces[letter] for letter in "3T"}
    assert plain == {"3": True, "T": False}


@pytest.mark.parametrize("name", ["rules", "table-signs"])
def test_the_longest_words_about_partners_fit(printed, party, name):
    printout = pages(printed(party(movement="circle", head_partners_stay=True, buy_in=500), name))
    assert "staypartners" in text_of(printout[-1])
    for page in printout:
        assert_tidy(page)
