"""The plan's question, and the rules and prizes as a host types them."""

import pytest

from bunco_host.hosting import planning
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.house_rules import Entry, HouseRules
from bunco_host.rules.money import Share
from bunco_host.web.screens import prize_editor


def saved(host, night, **typed):
    host.open(f"{night.url}/rules").press("Save the changes", **typed)
    assert not host.page.select("#problems"), host.text
    return night.book.night.rules


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ({}, Entry.TEAM_POINTS),
        ({"entry": "winner_only"}, Entry.WINNER_ONLY),
        ({"entry": "totals"}, Entry.TOTALS),
        ({"by_player": "y"}, Entry.PLAYER_POINTS),
        ({"entry": "totals", "by_player": "y"}, Entry.TOTALS),
    ],
)
def test_the_plan_asks_how_score_is_kept(host, db, typed, entry):
    question = host.open("/nights/new").page.select_one("#entry")
    assert question.find_parent("details") is None
    assert (
        question.get_text(" ", strip=True)
        == "How will you keep score? Points each round Just the winners On paper"
    )
    host.press("Draw the seats", players="Ann\nBev", **typed)
    assert all_nights(db)[0][0].rules.entry is entry


def test_points_by_player_can_be_unticked(host, party):
    night = party(entry="player_points")
    assert saved(host, night).entry is Entry.PLAYER_POINTS
    assert saved(host, night, by_player=[]).entry is Entry.TEAM_POINTS


@pytest.mark.parametrize(
    ("worth", "read"),
    [
        *(
            (text, {"cents": 1000})
            for text in ("$10 cash", "10 dollars cash", "Cash $10", "$10 bill", "USD 10")
        ),
        *((text, {"percent": 45}) for text in ("45 percent", "45 %", "45 per cent", "45% of the pot", "%45")),
        *(
            (text, {"gift": text})
            for text in ("$10 gift card", "Cash", "10% off coupon", "2 candles", "150¢")
        ),
        *((text, {"cents": cents}) for text, cents in (("50¢", 50), ("5 cents", 5))),
    ],
)
def test_what_a_prize_is_worth(host, party, worth, read):
    assert saved(host, party(), prizes__0__worth=worth).prizes[0].to_json() == {"for": "most_buncos", **read}


def test_a_gift_is_called_one(host, party):
    night = party(prizes=[{"for": "draw", "gift": "$10 gift card"}])
    assert "$10 gift card (a gift, which takes nothing from the pot)" in host.open(f"{night.url}/rules").text


@pytest.mark.parametrize("currency", ["CHF", "kr"])
def test_money_stays_money_when_the_currency_changes(host, party, currency):
    night = party(
        currency=currency, buy_in=500, prizes=[{"for": "draw", "cents": 2000}], kept_back={"cents": 100}
    )
    rules = saved(host, night, currency="$", prizes__0__title="Door prize")
    assert (rules.buy_in, rules.prizes[0].cents, rules.kept_back) == (500, 2000, Share(100))


def test_rounding_is_explained(host, party):
    halves = [{"for": "most_wins", "percent": 50}, {"for": "most_losses", "percent": 50}]
    text = host.open(f"{party(11, buy_in=500, prizes=halves).url}/rules").text
    assert "$28 (50% of the pot). 50% is $27.50, rounded up" in text
    assert "$27 (50% of the pot). 50% is $27.50, rounded down" in text


def test_ten_more_door_prizes_up_to_two_hundred(host, party):
    night = party(prizes=[{"for": "draw", "title": "Door prize", "gift": "A plant"}])
    host.open(f"{night.url}/rules").press("Ten more like this").press("Ten more like this").press(
        "Save the changes"
    )
    prizes = night.book.night.rules.prizes
    assert [prize.title for prize in prizes] == ["Door prize", *(f"Door prize {n}" for n in range(2, 22))]
    assert {prize.gift for prize in prizes} == {"A plant"}
    night = party(prizes=[{"for": "draw"}] * 195)
    host.open(f"{night.url}/plan").press("Ten more like this")
    assert "Ten more" not in host.text
    assert host.page.select_one("#add-prize").has_attr("disabled")
    host.press("Save the plan")
    assert night.book.night.rules.prize_titles[-1] == "Lucky draw 200"


@pytest.mark.parametrize(
    ("title", "next_one"), [("Gift card $25", "Gift card $25 2"), ("50/50", "50/50 2"), ("Mug #3", "Mug 4")]
)
def test_only_a_number_of_its_own_is_counted_on(title, next_one):
    rows = prize_editor.edited([{"category": "draw", "title": title, "worth": ""}], "more-0", HouseRules())
    assert rows[1]["title"] == next_one


def test_a_count_gets_a_prize_and_keeps_it_through_a_respelling(host, party):
    night = party(4, prizes=[]).start()
    host.open(f"{night.url}/rules").press("Add a prize", counts="Snake eys").press("Save the changes")
    night.record(1, [21, 8], counts={"Snake eys": [0, 2, 0, 0]})
    assert saved(host, night, counts="Snake eyes, Straights").prize_titles == ["Most Snake eyes"]
    [award] = night.finish().book.awards
    assert (award.winners, award.score) == ((night.table(1).seats[1],), 2)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"counts": ""}, "needs “Snake eyes” among the things that you count"),
        ({"counts": "Snake eyes, a, b, c"}, "at most 3 names"),
        ({"counts": "Snake eyes, Buncos"}, "own use for “Buncos”"),
        ({"counts": "Snake eyes, snake EYES"}, "listed twice"),
        ({"kept_back": "a bit"}, "Type an amount such as 10, or a share such as 20%"),
        ({"kept_back": "120%"}, "from 0 to 100"),
        ({"own_rules": "x" * 401}, "at most 400 characters"),
    ],
)
def test_what_cannot_be_is_refused_by_name(host, party, typed, words):
    night = party(counts=["Snake eyes"], prizes=[{"for": "last", "count": "Snake eyes"}])
    before = night.book.night.rules
    host.open(f"{night.url}/rules").press("Save the changes", **typed)
    assert words in host.page.select_one("#problems").get_text()
    assert night.book.night.rules == before


def test_an_old_page_does_not_undo_another_change_unasked(host, party):
    night = party()
    host.open(f"{night.url}/rules")
    night.do(planning.change_rules, {"buy_in": 500})
    assert "changed on another screen" in host.press("Save the changes", sets="2").text
    assert night.book.night.rules.buy_in == 500


@pytest.mark.parametrize(
    ("category", "rules"), [("most_minis", {}), ("most_points", {"entry": "winner_only"})]
)
def test_a_prize_added_in_mid_night_is_warned_of(host, party, category, rules):
    night = party(4, **rules).start()
    for _ in range(2):
        night.record(1, None if rules else [21, 8], winner=0)
        night.play()
    saved(host, night, entry="team_points", prizes__0__category=category)
    assert "judged on only part of the night: 2 rounds went by" in host.text
    assert "only part of the night" in host.open(night.finish().url).text


def test_the_groups_own_words_are_used(host, party):
    own = {
        "mini_name": "Funco",
        "own_rules": "Dice on the <b>floor</b> don’t count.",
        "seconds": 90,
        "break_after": 2,
    }
    night = party(prizes=[{"for": "most_minis"}], counts=["Snake eyes"], **own).start()
    text = host.open(f"{night.url}/how-we-play").text
    for words in (
        "are a Funco",
        own["own_rules"],
        "after 90 seconds",
        "break after set 2",
        "Most Funcos",
        "Snake eyes",
    ):
        assert words in text
    assert "mini" not in (text + host.open(night.url).text).lower()


@pytest.mark.parametrize("name", ["seats", "winner", 'a "b" & c', "constructor"])
def test_a_count_may_be_called_anything(host, party, name):
    night = party(4, counts=[name]).start()
    host.open(night.url).press("Save", t1__points=["21", "8"], **{f"t1-own-{name}": ["0", "3", "0", "0"]})
    assert (night.table(1).winner, night.table(1).tally(name)) == (0, (0, 3, 0, 0))


def test_a_paid_column_marks_those_who_have_paid_even_if_respelled(host, db):
    host.open("/nights/new").press(
        "Draw the seats", players="Name,Paid\nAnn,yes\nBev,\nCara,$5\nDee,no", buy_in="5"
    )
    host.press("Draw the seats", players="Anne\nBev\nDee")
    assert "Ann is now Anne, and is still marked as paid." in host.text
    assert "Paid in your list, but taken off it: Cara." in host.text
    assert [player.name for player in scorebook(db, all_nights(db)[0][0].id).unpaid] == ["Bev", "Dee"]
