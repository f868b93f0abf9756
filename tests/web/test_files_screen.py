import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import booking, groups, kitty, planning, reading, replies
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.store import uploads
from bunco_host.store.backups import backups
from bunco_host.store.folder import open_database
from bunco_host.values.booking import Booking
from bunco_host.values.kitty_line import KittyLine
from bunco_host.web.site import site_of
from tests.support.clients import Browser, words
from tests.support.files import file_of, take
from tests.support.party import DATE, MARKUP_NAME, names
from tests.support.sql import wreck_one_table

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "bunco.sqlite3"


def send(browser, data):
    return browser.open("/files").press("Open the file", file=(BytesIO(data), "file"))


def named(party, name):
    night = party(4)
    night.do(planning.edit_plan, planning.read_plan(names(4), DATE, name))
    return night


def said(element):
    return [words(part) for part in element.select(".held p, .held li")]


def test_a_backup_says_what_it_holds_and_what_restoring_it_would_do(host, db, party):
    named(party, "Untouched")
    played, deleted = named(party, "Played on").play(), named(party, MARKUP_NAME).play().finish()
    group = groups.start_group(db, "Maple", ["Kim", "Bev"], "key")
    deleted.do(planning.delete_night)
    played.play(2)
    named(party, "Planned since")
    groups.add_members(db, group, ["Zoë"], "sub")
    expected = [
        *("Restoring it brings back", f"{MARKUP_NAME} December 18, 2026, finished"),
        *("Restoring it removes", "Planned since December 18, 2026, not started"),
        *("Restoring it replaces your copy of", "Maple the group’s people, rules, schedule and kitty"),
        "Played on December 18, 2026, at round 2 (now at round 4)",
    ]
    newest = host.open("/files").page.select_one(".backup")
    assert f"3 nights: {MARKUP_NAME}, Played on and Untouched · 1 group" in words(newest.summary)
    assert f"Has what is missing here: {MARKUP_NAME}" in words(newest.summary)
    assert said(newest) == expected
    assert said(send(host, backups(db)[0].path.read_bytes()).page) == expected


def test_a_backup_of_many_nights_names_the_latest_and_folds_the_rest_away(host, party):
    nights = [named(party, f"Night {number}") for number in range(1, 10)]
    for night in nights:
        night.do(planning.delete_night)
    oldest = host.open("/files").page.select(".backup")[-1]
    assert "9 nights: Night 9, Night 8, Night 7 and 6 earlier" in words(oldest.summary)
    assert words(oldest.select_one(".held summary")) == "And 3 more"
    assert len(oldest.select(".held li")) == 9


def test_a_damaged_backup_is_listed_as_such_and_one_that_has_gone_gets_a_sentence(host, db, party):
    party(4).play().finish()
    old_page, path = host.open("/files").tab(), backups(db)[0].path
    path.write_bytes(path.read_bytes()[:5000])
    assert "cannot be read" in host.open("/files").text
    assert "Yes, restore" not in host.text
    assert "cut short or damaged" in send(host, path.read_bytes()).text
    path.unlink()
    assert "no longer here" in old_page.press("Yes, restore").text


def test_two_uploads_at_the_same_moment_both_come_in(app, host, db, party, monkeypatch):
    nights = [party(4), party(4)]
    first, second = map(file_of, nights)
    for night in nights:
        night.do(planning.delete_night)
    receiving = uploads.Uploads.receiving

    @contextmanager
    def overtaken(self, stream):
        monkeypatch.setattr(uploads.Uploads, "receiving", receiving)
        with receiving(self, stream) as path:
            other = ThreadPoolExecutor().submit(send, Browser(app), second)
            assert "has been added" in other.result().text
            yield path

    monkeypatch.setattr(uploads.Uploads, "receiving", overtaken)
    assert "has been added" in send(host, first).text
    assert len(reading.all_nights(db)) == 2


def test_each_question_keeps_its_own_file_and_is_answered_once(host, db, party):
    nights = [party(4).play(), party(4).play(2)]
    files = list(map(file_of, nights))
    tabs = [send(host.tab(), data) for data, _ in zip(files, [n.play() for n in nights], strict=True)]
    again = tabs[0].tab()
    for tab in tabs:
        assert "has been replaced" in tab.press("Replace it").text
    assert [night.round.number for night in nights] == [2, 3]
    nights[0].play()
    assert "no longer waiting" in again.press("Replace it").text
    assert nights[0].round.number == 3
    assert not list(db.path.parent.glob("upload-*"))


def test_files_that_nobody_comes_back_to_do_not_pile_up(host, db, party):
    night = party(4).play()
    older = file_of(night)
    night.play()
    for _ in range(uploads.MOST_WAITING + 2):
        send(host, older)
    waiting = list(db.path.parent.glob("upload-*"))
    assert len(waiting) == uploads.MOST_WAITING
    os.utime(waiting[0], (0, 0))
    open_database(db.path.parent).close()
    assert [path.exists() for path in waiting[:2]] == [False, True]


def test_a_restore_from_an_old_page_asks_again_if_more_would_be_lost(host, db, party):
    party(4).play().finish()
    row, question = host.open("/files").tab(), send(host, backups(db)[0].path.read_bytes()).tab()
    named(party, "Planned since")
    for page in (row, question):
        assert "changed since you looked" in page.press("Yes, restore").text
        assert "Restoring it removes Planned since" in page.text
    assert len(reading.all_nights(db)) == 2
    assert "is restored" in question.press("Yes, restore").text
    assert len(reading.all_nights(db)) == 1


def test_restoring_over_damage_keeps_newer_nights_at_their_addresses(app, host, db, party):
    party().play().finish()
    newer = [party(count).play().start() for count in (4, 8)]
    before = [(night.book.totals.values(), night.link(app, 1)) for night in newer]
    revision = newer[0].table(1).revision
    site_of(app).db.close()
    wreck_one_table(db, "member")
    assert "is damaged" in host.open("/files").text
    assert ("Newer nights are kept" in host.text, "backed up first" in host.text) == (True, False)
    assert "came through as well" in host.press("Yes, restore this backup").text
    for night, (totals, link) in zip(newer, before, strict=True):
        assert list(night.book.totals.values()) == list(totals)
        assert host.open(link).response.status_code == 200
    assert newer[0].table(1).revision > revision
    assert "is damaged" not in host.open("/files").text


def test_a_restore_notices_each_thing_that_a_group_keeps_between_nights(db, tmp_path):
    group = groups.start_group(db, "Maple", ["Kim", "Bev"], "key")
    changes = [
        lambda: booking.book(db, group, Booking(DATE)),
        lambda: booking.book(db, group, Booking(DATE, host=1), DATE),
        lambda: replies.reply(db, group, 1, DATE, True),
        lambda: kitty.keep_kitty_line(db, group, KittyLine("k", DATE, "Dice", -1)),
        lambda: kitty.keep_kitty_line(db, group, KittyLine("k", DATE, "Dice", -2)),
        lambda: groups.edit_member(db, group, 1, "Kim", "regular", phone="555-0100"),
        lambda: groups.change_group(db, group, season_starts=9),
    ]
    for number, change in enumerate(changes):
        whole.back_up(db, backup := tmp_path / str(number))
        export_group(db, group)
        assert whole.changes_on_restoring(db, backup).changed == []
        change()
        assert len(whole.changes_on_restoring(db, backup).changed) == 1


def test_a_backup_from_before_there_were_schedules_counts_as_having_none(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    with closing(open_database(tmp_path)) as db:
        assert whole.changes_on_restoring(db, RELEASED).changed == []
        booking.book(db, 1, Booking(DATE))
        assert len(whole.changes_on_restoring(db, RELEASED).changed) == 1


def test_each_clash_is_answered_on_one_page_and_an_old_page_asks_again(host, db, other_db):
    home = groups.start_group(db, "Maple", ["Kim", "Bev"], "key")
    away = take(other_db, write_file(export_group(db, home)))[0].id
    groups.change_group(db, home, name=MARKUP_NAME, rules={"buy_in": 500, "sets": 2})
    groups.change_group(other_db, away, name="Oak", rules={"buy_in": 1000, "sets": 3, "target": 23})
    send(host, write_file(export_group(other_db, away)))
    assert "Changed by the file: the target." in host.text
    assert f"Here {MARKUP_NAME} Keep what is here In the file Oak" in host.text
    name, sets, buy_in = (each.input["name"] for each in host.page.select(".question"))
    groups.change_group(db, home, rules={"buy_in": 700})
    host.press("Save my answers", **{name: "here", sets: "file", buy_in: "file"})
    assert ("changed again" in host.text, "Here $7" in host.text, "Oak" in host.text) == (True, True, False)
    assert "is up to date, with your answers" in host.press("Keep what is here").text
    group = groups.get_group(db, home)
    assert (group.name, group.rules.sets, group.rules.buy_in) == (MARKUP_NAME, 3, 700)
