"""The screens as they work without JavaScript."""

from bunco_host.hosting import planning, reading
from tests.support.party import MARKUP_NAME, NAMES, names

ROUND = {"t1__points": ["21", "8"], "t2__points": ["12", "7"], "t3__points": ["0", "26"]}


def test_pasting_names_plans_one_night_however_often_it_is_sent(host, db):
    host.open("/").follow("Plan a night")
    for tab in (host.tab(), host):
        tab.press("Draw the seats", players="\r\n".join(NAMES[:10]) + "\r\n\r\n")
    assert "10 players: 3 tables, 2 ghosts" in host.text
    assert len(reading.all_nights(db)) == 1


def test_problems_in_a_plan_are_shown_beside_what_was_typed(host):
    typed = {"players": "Kim\nBev\nkim", "target": "1_0", "buy_in": "five", "date": "soon"}
    host.open("/nights/new").press("Draw the seats", **typed, prizes__0__worth="70%", prizes__1__worth="40 %")
    problems = {p["id"].removesuffix("-problem"): p.text for p in host.page.select(".problem") if p.text}
    assert problems.keys() == {*typed, "prizes-1-worth"}
    assert "add up to 110%" in problems["prizes-1-worth"]
    assert "“Kim” is on the list more than once" in problems["players"]
    assert host.page.select_one("details[open] #target")["value"] == "1_0"


def test_the_prize_editor(host, party):
    night = party(11)
    host.open(f"{night.url}/rules").press("Add a prize", buy_in="5,00", prizes__0__worth="$10")
    host.press("Up prize 4", prizes__3__worth="A candle").press("Remove prize 4")
    host.press("Figure the payouts", prizes__1__worth="60%", prizes__1__title="Top roller")
    assert "Top roller: $27" in host.text
    assert "$55 pot. The prizes pay $37, so it has $18 left over" in host.text
    host.press("Save the changes")
    assert night.book.night.rules.to_json()["prizes"] == [
        {"for": "most_buncos", "cents": 1000},
        {"for": "most_wins", "title": "Top roller", "percent": 60},
        {"for": "last_bunco", "gift": "A candle"},
    ]


def test_every_prize_can_be_removed(host, party):
    night = party(prizes=[{"for": "most_wins"}])
    host.open(f"{night.url}/rules").press("Remove prize 1").press("Save the changes")
    assert night.book.night.rules.prizes == ()


def test_saving_the_rules_unchanged_changes_none(host, party):
    night = party(minutes=5, wipeouts=True, mini_points=0, buy_in=123456, currency="kr", one_prize_each=True)
    rules = night.book.night.rules
    host.open(f"{night.url}/plan").press("Save the plan")
    assert "are saved" in host.open(f"{night.start().url}/rules").press("Save the changes").text
    assert night.book.night.rules == rules


def test_a_points_prize_with_no_points_entered_is_explained(host, party):
    host.open(f"{party().start().url}/rules")
    host.press("Save the changes", entry="winner_only", prizes__2__category="fewest_points")
    assert "needs points" in host.page.select_one("#prizes-2-category-problem").text


def test_a_star_draw(host, party):
    night = party()
    starred = [str(night.id_of(name)) for name in NAMES[:4]]
    host.open(night.url).press("Hold a star draw").press("Seat the stars", stars=starred[:3])
    assert "Choose the 4 guests" in host.text
    assert len(host.page.select("[name=stars][checked]")) == 3
    host.press("Seat the stars", stars=starred).press("Let the app seat the rest").press("Start rolling")
    assert set(map(night.name, night.table(1).seats)) == set(NAMES[:4])


def test_after_printing_the_screen_says_whose_seat_changed(host, party):
    night = party(13)
    host.open(f"{night.url}/print/score-sheets.html")
    displaced = night.name(night.table(4).seats[0])
    host.open(f"{night.url}/guests/{night.table(1).seats[0]}").press("Mark as not coming")
    assert "The room now has 3 tables" in host.text
    assert f"{displaced} now sits at the head table, seat 1." in host.open(night.url).text


def test_sending_a_round_twice_moves_once(host, party):
    night = party().start()
    host.open(night.url)
    for tab in (host.tab(), host):
        assert "Find your seat" in tab.press("See who moves", **ROUND).text
    assert (night.round.number, {own.played for own in night.book.totals.values()}) == (2, {1})


def test_refused_points_are_kept_and_the_other_tables_saved(host, party):
    night = party().start()
    host.open(night.url).press("See who moves", **ROUND | {"t2__points": ["1_2", "7"]})
    assert "whole number from 0 to 999" in host.page.select_one("#table-2").text
    assert host.page.select_one("[name=t2-points]")["value"] == "1_2"
    assert [table.owes for table in night.round.tables] == [False, True, False]


def test_a_doubtful_result_is_saved_and_questioned_before_anyone_moves(host, party):
    night = party().start()
    host.open(night.url).press("See who moves", **ROUND | {"t1__points": ["12", "8"]})
    assert "Neither team reached 21" in host.text
    assert (night.round.number, night.round.complete) == (1, True)
    assert "Find your seat" in host.press("See who moves").text


def test_a_stale_tab_sees_both_versions_and_chooses(host, party):
    night = party().start()
    host.open(night.url)
    night.record(1, [30, 2])
    assert "got there first: 30–2" in host.press("Save", t1__points=["21", "8"]).text
    host.tab().press("Keep theirs")
    assert night.table(1).result.points == (30, 2)
    host.press("Use mine")
    assert night.table(1).result.points == (21, 8)


def test_points_typed_for_other_people_are_never_applied(host, party):
    night = party().start()
    host.open(night.url).tab().press("They partnered like this", within="#table-1")
    assert "“21–8” was not saved. The seats at that" in host.press("Save", t1__points=["21", "8"]).text
    assert night.table(1).result is None


def test_a_correction_that_levels_the_points_asks_for_the_roll_off(host, party):
    night = party().play(2)
    host.open(f"{night.url}/scorebook").follow("Round 1").press("Done", t2__points=["8", "8"])
    assert night.table(2, 1).result.points == (21, 8)
    host.press(night.book.roster.team_names(night.table(2, 1).seats)[1], within="#table-2 .card__note")
    assert (night.table(2, 1).result.points, night.table(2, 1).winner) == ((8, 8), 1)


def test_other_partners_who_would_have_tied_are_asked_for_the_roll_off(host, party):
    night = party(4, entry="player_points").start()
    a, b, c, d = night.record(1, player_points=[21, 4, 21, 4]).table.seats
    host.open(f"{night.play().url}/rounds/1").press("They partnered like this")
    assert night.table(1, 1).seats == (a, b, c, d)
    host.press(f"{night.name(b)} & {night.name(c)}")
    assert (night.table(1, 1).seats, night.table(1, 1).result.points) == ((a, b, d, c), (25, 25))
    assert night.table(1, 1).winner == 1


def test_a_correction_keeps_counts_that_are_no_longer_asked_for(host, party):
    night = party(prizes=[{"for": "most_minis"}]).start()
    host.open(night.url).press("Save", t1__points=["21", "8"], t1__minis=["0", "1", "0", "0"])
    night.do(planning.change_rules, {"prizes": []})
    host.open(night.url).press("Save", t1__points=["22", "8"])
    assert (night.table(1).result.points, night.table(1).result.minis) == ((22, 8), (0, 1, 0, 0))


def test_a_stale_button_explains_itself_where_the_night_now_is(host, party):
    night = party().play()
    host.open(night.url)
    night.record(1, [21, 8])
    assert "cannot be taken back" in host.press("Back to round 1").text
    assert host.url.endswith("/rounds/2")


def test_the_end_of_a_set_is_announced(host, party):
    assert "That’s the end of set 1!" in host.open(party(4).play(6).url).text


def test_with_many_tables_those_that_owe_come_first(host, party):
    night = party(24).start()
    night.record(1, [21, 8])
    assert [card["data-table"] for card in host.open(night.url).page.select(".card")] == list("234561")


def test_the_traveling_die_follows_the_last_bunco(host, party):
    night = party(prizes=[{"for": "last_bunco"}]).start()
    roller = night.record(2, [30, 2], buncos=[0, 0, 1, 0]).table.seats[2]
    host.open(f"{night.play(2).url}/rounds/3")
    assert f"Traveling die: {night.name(roller)}" in host.text


def test_finishing_asks_first_and_says_what_is_left_out(host, party):
    night = party().play(2)
    night.record(1, [21, 8])
    assert "Round 3 is only half entered" in host.open(f"{night.url}/more").follow("Finish early").text
    assert "2 rounds" in host.press("Finish and see").text


def test_prizes_are_shared_and_the_unpaid_named(host, party):
    night = party(4, buy_in=500, prizes=[{"for": "most_wins", "cents": 2500}]).play().finish()
    host.open(f"{night.url}/guests").press("Mark paid Dee")
    host.open(night.url).press("Share, $12.50 each")
    assert "$20 pot: $25 paid out, $5 short" in host.text
    assert "Not marked as paid: Joyce, Maria and Priya" in host.text
    assert "Roll off and tap the winner" in host.press("Undo").text


def test_the_reveal_gives_nothing_away_early(host, party):
    night = party().start()
    roller = night.name(night.record(1, [21, 8], buncos=[1, 0, 0, 0]).table.seats[0])
    host.open(night.fill().finish().url).press("Reveal the winners")
    assert not [name for name in NAMES if name in host.response.text]
    host.press("And the winner is")
    assert [name for name in NAMES if name in host.response.text] == [roller]


def test_deleting_asks_first(host, party, db):
    host.open(f"{party().url}/more").follow("Delete this night")
    assert reading.all_nights(db)
    host.press("Yes, delete it")
    assert not reading.all_nights(db)


def test_the_demo_is_one_click_and_plays_itself_out(host):
    assert "Find your seat" in host.open("/").press("Try a demo").text
    assert "Waiting for points" not in host.press("Roll this round").text
    assert len(host.page.select(".card[data-state=tied]")) == 1
    assert "24 rounds" in host.press("Skip to the prizes").text
    assert "$60" in host.text
    assert "Everyone has paid." in host.text


def test_names_stay_text(host, party):
    night = party([MARKUP_NAME, *names(3)]).play()
    for page in ("rounds/1", "rounds/2/seats", "rounds/2/swap", "scorebook", "guests", "print/kit.html"):
        assert not host.open(f"{night.url}/{page}").page.select("b")
        assert "<b>Dee</b>" in host.text


def test_a_points_prize_says_whose_points_are_not_known(host, party):
    night = party(8, prizes=[{"for": "fewest_points"}, {"for": "most_wins"}]).start()
    four = night.book.roster.names(sorted(night.record(2, winner=0).table.seats))
    host.open(night.fill().finish().url).press("Show me the winners")
    assert f"not known for {four}, so they cannot win this." in host.text
    assert host.text.count("not known") == 1
