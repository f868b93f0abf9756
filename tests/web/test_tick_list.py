"""The verdicts on a guest list, in a browser with no scripts."""

import pytest

from bunco_host.hosting import groups, reading
from tests.support.clients import form_data, words
from tests.web.test_group_screens import box, only_night, upload

DRAW = "Draw the seats"
REPLIES = "Name,RSVP,Paid\nAna,Yes,x\nBo,Yes,\nCy,Maybe,x\nDi,No,\nEd,Yes,x"


def rows(host):
    return {words(row.strong): row.input for row in host.page.select(".verdict")}


def checked(host):
    return [name for name, tick in rows(host).items() if tick.has_attr("checked")]


def tap(host, *names):
    for name in names:
        tick = rows(host)[name]
        if tick.attrs.pop("checked", None) is None:
            tick["checked"] = ""
    return host


def saved(db):
    return {player.name: player.paid for player in only_night(db).roster.a_to_z if player.here}


def test_the_unsure_come_first_beside_their_rows_under_one_notice(host, db):
    host.open("/nights/new").press(DRAW, players=REPLIES)
    assert list(rows(host)) == ["Cy", "Ana", "Bo", "Ed", "Di", "Name · RSVP · Paid"]
    assert "Not sure Cy Has not said yes or no RSVP: Maybe" in host.text
    assert (checked(host), box(host), reading.all_nights(db)) == (["Ana", "Bo", "Ed"],) * 2 + ([],)
    assert len(host.page.select(".notice")) == 1


def test_taps_and_typing_both_count_and_paid_marks_follow_even_when_sent_twice(host, db):
    host.open("/nights/new").press(DRAW, players=REPLIES, buy_in="5")
    for page in (tap(host, "Cy", "Bo").tab(), host):
        page.press(DRAW, players="Ana\nBo\nEdd\nFlo")
    assert saved(db) == {"Ana": True, "Cy": True, "Edd": True, "Flo": False}


def test_her_taps_outlast_a_problem_elsewhere_and_can_be_taken_back(host, db):
    tap(host.open("/nights/new").press(DRAW, players=REPLIES), "Di", "Ana").press(DRAW, date="soon")
    assert checked(host) == ["Bo", "Ed", "Di"]
    tap(host, "Di").press(DRAW, date="2027-01-15")
    assert list(saved(db)) == ["Bo", "Ed"]


@pytest.mark.parametrize("how", ["file", "below", "above"])
def test_a_new_list_has_the_last_word_on_those_already_in_the_box(host, party, db, how):
    host.open(f"{party(['Ana', 'Di', 'Flo']).url}/plan")
    typed = {"below": f"Ana\nDi\nFlo\n{REPLIES}", "above": f"{REPLIES}\nAna\nDi\nFlo"}
    host.press("Save", **{"players": typed[how]} if how in typed else {"list_file": upload(REPLIES.encode())})
    assert box(host) == ["Ana", "Flo", "Bo", "Ed"]
    assert "Flo Already on your list" in host.text
    host.press("Save the plan")
    assert list(saved(db)) == ["Ana", "Bo", "Ed", "Flo"]


def test_a_file_is_matched_with_names_that_were_only_just_typed(host):
    host.open("/nights/new").press(DRAW, players="ana, Di and Flo", list_file=upload(REPLIES.encode()))
    assert box(host) == ["ana", "Flo", "Bo", "Ed"]


def test_a_heading_counts_for_names_that_she_has_seen(host, party):
    host.open(f"{party(['Ana', 'Bo', 'Di']).url}/plan").press("Save", players="Ana\nBo\nNot coming:\nDi")
    assert box(host) == ["Ana", "Bo"]


def test_a_new_line_in_the_middle_leaves_the_names_under_it_unread(host, party, db):
    names = ["Ana", "Jin No", "Al & Bo", "Bunco Queen"]
    host.open(f"{party(names).url}/plan").press("Save", players="\n".join(["Ana", "Flo and Gia", *names[1:]]))
    host.press("Save the plan")
    assert set(saved(db)) == {*names, "Flo", "Gia"}


def test_replies_typed_under_names_that_she_has_seen(host, party):
    host.open(f"{party(['Ana', 'Bo', 'Di']).url}/plan").press("Save", players="Ana\nNo\nBo\nYes\nDi\nYes")
    assert box(host) == ["Bo", "Di"]


def test_namesakes_in_the_box_are_pointed_out_and_not_lost(host):
    file = upload(b"Kim - yes\nDi - no")
    host.open("/nights/new").press(DRAW, players="Kim\nKim\nDi Fox", list_file=file)
    assert box(host) == ["Kim", "Kim", "Di Fox"]
    assert "Kim Your list has more people with this name" in host.text
    assert "Di Fox Already on your list, and may be Di" in host.text


def test_a_wrong_answer_about_columns_can_be_taken_back(host):
    file = upload(b"Name\tJan\tFeb\nAna\tyes\tno\nBo\tno\tyes\nCy\tyes\tyes")
    host.open("/nights/new").press(DRAW, players="Flo", list_file=file).press("Jan: yes")
    host.press("Choose a different column").press("Feb: no")
    assert box(host) == ["Flo", "Bo", "Cy"]


def test_a_file_can_be_taken_exactly_as_typed(host):
    host.open("/nights/new").press(DRAW, list_file=upload(b"Ana\nJin No")).press(DRAW, as_typed="y")
    assert box(host) == ["Ana", "Jin No"]


def test_a_blank_line_in_the_box_shows_a_heading(host):
    host.open("/nights/new").press(DRAW, players="Ana Roy\r\n\r\nFlorida\r\nBo Cho\r\nCy Li")
    assert box(host) == ["Ana Roy", "Bo Cho", "Cy Li"]
    assert "Florida May be a heading" in host.text


def test_a_sub_who_is_named_beside_a_regular_is_seated_with_a_tap(host, db):
    host.open("/nights/new").press(DRAW, players="Name,Coming,Sub\nAnn,no,Beth Ray\nBo,yes,")
    assert "Beth Ray Named as a sub for Ann" in host.text
    tap(host, "Beth Ray").press(DRAW)
    assert list(saved(db)) == ["Beth Ray", "Bo"]


def test_a_line_that_was_passed_over_comes_back_with_a_tap(host, db):
    tap(host.open("/nights/new").press(DRAW, players="Bunco Queen\nAna\nBo"), "Bunco Queen").press(DRAW)
    assert list(saved(db)) == ["Ana", "Bo", "Bunco Queen"]


def test_exactly_as_typed_brings_back_what_was_dropped_and_keeps_what_was_added(host, db):
    host.open("/nights/new").press(DRAW, players="Bunco Queen\nAna\nJin No")
    host.press(DRAW, players="Ana\nFlo", as_typed="y")
    assert (box(host), reading.all_nights(db)) == (["Bunco Queen", "Ana", "Jin No", "Flo"], [])
    host.press(DRAW)
    assert list(saved(db)) == ["Ana", "Bunco Queen", "Flo", "Jin No"]


def test_a_question_about_the_replies_waits_for_its_answer_even_if_the_file_is_opened_again(host):
    data = b"Name,Jan,Feb\nAna,yes,no\nBo,no,yes\nCy,yes,yes"
    host.open("/nights/new").press(DRAW, players="Flo", list_file=upload(data))
    host.press(DRAW, list_file=upload(data)).press("Feb: no, yes")
    assert (box(host), len(rows(host)), checked(host)) == (["Flo", "Bo", "Cy"], 5, ["Bo", "Cy", "Flo"])


def test_a_group_is_started_and_added_to_through_it(host, db):
    tap(host.open("/groups/new").press("Start the", name="Maple", players=REPLIES), "Di").press("Start the")
    host.follow("People").press("Add to the group", players="Flo - maybe\nGia\nHal", role="sub")
    tap(host, "Flo", "Hal").press("Add to the group")
    [group] = groups.all_groups(db)
    assert [member.name for member in group.members] == ["Ana", "Bo", "Di", "Ed", "Flo", "Gia"]


@pytest.mark.parametrize("junk", ["x", "é", "eJyLjgUAARUAuQ==", "eJyLjo6ONozVAcLoWB0gjgUAJrwEsQ=="])
def test_verdicts_that_are_not_ours_leave_the_box_as_it_is(host, db, junk):
    host.open("/nights/new").press(DRAW, players="Ana\nBo", verdicts=junk, tick=["0", "-1", "x"])
    assert list(saved(db)) == ["Ana", "Bo"]


def test_every_row_of_the_longest_list_can_be_checked(host):
    data = form_data(host.open("/nights/new").page.select_one("[data-live-form]"))
    data["players"] = "Name,RSVP\n" + "\n".join(f"Guest {n},{'no' if n else 'yes'}" for n in range(19_999))
    page = host.client.post("/nights/new", data=data).text
    assert page.count('name="tick"') == 20_000
    data["verdicts"] = page.partition('name="verdicts" type="hidden" value="')[2].partition('"')[0]
    data["players"] = data["seen"] = "Guest 0"
    data.setlist("tick", range(20_000))
    answer = host.client.post("/nights/new", data=data, content_type="multipart/form-data")
    assert (answer.status_code, "at most 1,000 players, and this is 20,000" in answer.text) == (422, True)


def test_a_group_of_a_thousand_can_all_be_checked(host, db):
    host.open("/groups/new").press("Start the", name="Big", players="\n".join(f"G {n}" for n in range(1000)))
    data = form_data(host.page.select_one("[data-live-form]"))
    data["preview"] = "1"
    assert "1,000 players" in host.client.post(host.url, data=data, content_type="multipart/form-data").text
