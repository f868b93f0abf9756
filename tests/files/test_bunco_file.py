import json
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco_host.files.bunco_file import MAX_BYTES, VERSION, read_file, write_file
from bunco_host.hosting import awarding, groups, guests, moving, reading, scoring
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from bunco_host.hosting.transfer.groups import export_group, import_group
from bunco_host.hosting.transfer.versions import Verdict
from bunco_host.rules.errors import Invalid
from bunco_host.rules.results import decide
from bunco_host.store.folder import open_database
from tests.support.devices import Device, buncos
from tests.support.files import file_of, resealed, take, there
from tests.support.fuzz import JUNK, mangled, paths
from tests.support.nights import eventful_night, summary


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(2, 14), st.sampled_from([6, 6, 4, 0]))
def test_export_then_import_gives_the_same_night(seed, players, rounds):
    with tempfile.TemporaryDirectory() as folder:
        here, away = (open_database(Path(folder, name)) for name in "ab")
        eventful_night(away, 1, 3, 0)
        night = eventful_night(here, seed, players, rounds)
        twin = there(night, away, take(away, data := file_of(night))[0].id)
        assert summary(twin.book) == summary(night.book)
        assert file_of(twin) == data
        if rounds < 6:
            assert summary(twin.play().book) == summary(night.play().book)
        here.close()
        away.close()


def test_a_night_goes_away_mid_round_and_comes_back(db, other_db, party):
    night = party().play(2)
    night.record(1, [9, 9])
    first, seen = file_of(night), night.table(2)
    [added], [again] = take(other_db, first), take(other_db, first)
    assert (added.verdict, again.verdict, len(reading.all_nights(other_db))) == (Verdict.NEW, Verdict.SAME, 1)
    twin = there(night, other_db, added.id).play(2)
    assert [(o.verdict, o.taken) for o in take(other_db, first)] == [(Verdict.EARLIER, False)]
    assert [(o.verdict, o.id) for o in take(db, file_of(twin))] == [(Verdict.LATER, night.id)]
    assert summary(night.book) == summary(twin.book)
    with pytest.raises(scoring.Stale):
        night.do(scoring.record, 3, 2, seen.revision, decide([1, 2]))


@pytest.mark.parametrize("in_a_group", [False, True])
@pytest.mark.parametrize("she", ["is rolling", "left", "was moved back"])
def test_a_bunco_outside_any_result_travels_and_needs_the_new_version(db, other_db, party, she, in_a_group):
    night = party().play()
    group = night.do(groups.group_from_night, "Maple Street")

    def version_and_file():
        data = write_file(export_group(db, group)) if in_a_group else file_of(night)
        return json.loads(data)["version"], data

    assert version_and_file()[0] == 1
    her = Device(night, 2).tap()
    if she == "left":
        night.do(guests.leave, her)
    elif she == "was moved back":
        night.do(moving.take_back_move, 1)
    version, data = version_and_file()
    twin = there(night, other_db, take(other_db, data)[-1].id)
    assert (version, buncos(twin)) == (2, {twin.id_of(night.name(her)): 1})
    assert summary(twin.play(2).book) == summary(night.play(2).book)
    assert version_and_file()[0] == (2 if she == "left" else 1)


def test_play_on_both_computers_is_replaced_only_on_request_and_after_a_backup(db, other_db, party):
    night = party().play()
    twin = there(night, other_db, take(other_db, file_of(night))[0].id).play(3)
    night.record(1, [30, 1])
    assert [(o.verdict, o.taken) for o in take(db, file_of(twin))] == [(Verdict.DIFFERENT, False)]
    assert night.table(1).result.points == (30, 1)
    take(db, file_of(twin), overwrite=True)
    assert night.round.number == 5
    assert list(db.path.parent.glob("backups/before-import-*"))


def test_a_group_travels_with_its_history_renames_and_merges(db, other_db, party):
    def wins(database, group_id):
        return {record.member.name: record.wins for record in season(database, group_id).records}

    home = party(["Kim", "Bev"]).play(2).finish().do(groups.group_from_night, "Maple Street")
    party(["Kimberly", "Bev"]).play(3).finish().do(groups.add_night, home)
    first = write_file(export_group(db, home))
    away = take(other_db, first)[0].id
    assert {outcome.verdict for outcome in take(other_db, first)} == {Verdict.SAME}
    assert wins(other_db, away) == wins(db, home)

    bev, kim, kimberly = groups.get_group(other_db, away).members
    groups.merge_members(other_db, away, kim.id, kimberly.id)
    groups.edit_member(other_db, away, bev.id, "Beverly", "sub")
    merged = wins(other_db, away)
    assert not take(other_db, first)[0].taken
    take(db, write_file(export_group(other_db, away)))
    assert wins(db, home) == wins(other_db, away) == merged
    assert [member.name for member in groups.get_group(db, home).members] == ["Beverly", "Kimberly"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_only_reformatted_still_opens(party, encoding):
    data = file_of(party().play())
    pretty = json.dumps(json.loads(data), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read_file(pretty.encode(encoding)) == read_file(data)


def test_a_file_holds_no_pin_or_link(app, host, party):
    night = party().play()
    group = night.do(groups.group_from_night, "Maple Street")
    keys = json.loads((night.db.path.parent / "keys.json").read_text())
    for url in (f"{night.url}/export", f"/groups/{group}/export"):
        text = host.open(url).response.text
        assert "Maria" in text
        for secret in (keys["secret"], '"pin"', night.link(app)[-20:], night.link(app, 1)[-20:]):
            assert secret not in text


SPOILT = {
    "cut short": lambda data, wrapped: data[:-50],
    "has been edited": lambda data, wrapped: data.replace(b"[21,8]", b"[22,8]", 1),
    "too large": lambda data, wrapped: data + b" " * MAX_BYTES,
    "newer Bunco Host": lambda data, wrapped: data.replace(b'"version":1', b'"version":%d' % (VERSION + 1)),
    "not a night file": lambda data, wrapped: b"[" * 100_000,
    "seats someone twice": lambda data, wrapped: resealed(wrapped, ("rounds", 0, 0, "seats"), [1, 1, 2, 3]),
    "lacks a result": lambda data, wrapped: resealed(wrapped, ("rounds", 0, 0, "result"), None),
    "fewer points": lambda data, wrapped: resealed(wrapped, ("rounds", 0, 0, "result", "winner"), 1),
    "has not started": lambda data, wrapped: resealed(wrapped, ("status",), "planning"),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_spoilt_file_is_refused_with_its_cause_and_changes_nothing(other_db, party, cause):
    data = file_of(party().play())
    with pytest.raises(Invalid, match=cause):
        take(other_db, SPOILT[cause](data, json.loads(data)))
    assert not reading.all_nights(other_db)


def test_a_mangled_file_is_refused_or_reads_the_same(db):
    data, rng = file_of(eventful_night(db, 1)), Random(1)
    for _ in range(500):
        with suppress(Invalid):
            assert read_file(mangled(data, rng)) == read_file(data)


def test_junk_in_any_member_is_refused_or_gives_a_night_that_opens(db, other_db):
    group = eventful_night(db, 2, players=3).do(groups.group_from_night, "Maple Street")
    wrapped, opened = json.loads(write_file(export_group(db, group))), 0
    for path in paths(wrapped["content"]):
        for junk in JUNK:
            try:
                record = read_file(resealed(wrapped, path, junk))
            except Invalid:
                continue
            group, *nights = import_group(other_db, record, overwrite=True)
            opened += len(season(other_db, group.id).nights) + sum(
                bool(scorebook(other_db, n.id)) for n in nights
            )
    assert opened


def test_a_correction_back_to_an_old_score_is_still_newer(db, other_db, party):
    night = party().play()
    file_of(night)
    night.record(1, [8, 21], round_number=1)
    twin = there(night, other_db, take(other_db, file_of(night))[0].id)
    night.record(1, [21, 8], round_number=1)
    fixed = file_of(night)
    assert not take(db, file_of(twin.play()))[0].taken
    assert take(other_db, fixed)[0].verdict is Verdict.DIFFERENT
    assert night.table(1, 1).result.points == (21, 8)


def test_a_round_with_more_tables_than_the_list_now_needs(other_db, party):
    night = party().start()
    late = night.do(guests.arrive, "Zed").joining.id
    night.record(1, [21, 8])
    night.do(guests.cancel_arrival, late)
    assert summary(scorebook(other_db, take(other_db, file_of(night.play()))[0].id)) == summary(night.book)


def test_a_name_respelt_away_from_the_group_is_the_same_person(db, other_db, party):
    night = party(["Kim", "Bev"]).play()
    group = night.do(groups.group_from_night, "Maple Street")
    twin = there(night, other_db, take(other_db, file_of(night))[0].id)
    twin.do(guests.edit_player, twin.id_of("Kim"), name="Kym")
    take(db, file_of(twin.finish()))
    assert sorted(record.member.name for record in season(db, group).records) == ["Bev", "Kim"]


def test_taking_a_group_files_details_never_winds_back_a_night(db, other_db, party):
    night = party(4).play()
    home = night.do(groups.group_from_night, "Maple Street")
    away = take(other_db, write_file(export_group(db, home)))[0].id
    groups.change_group(other_db, away, name="Theirs")
    groups.change_group(db, home, name="Ours")
    night.play(3)
    take(db, write_file(export_group(other_db, away)), overwrite=True)
    assert (groups.get_group(db, home).name, night.round.number) == ("Theirs", 5)


def test_a_night_still_travels_when_a_roll_offs_winner_is_taken_off_the_list(other_db, party):
    night = party(8).start().fill().finish()
    winner = night.table(1).seats[0]
    night.do(awarding.settle_tie, 1, [winner])
    night.do(moving.reopen)
    night.do(scoring.record, 1, 1, night.table(1).revision, None)
    night.do(guests.cancel_arrival, winner)
    wrapped = json.loads(data := file_of(night))
    assert wrapped["content"]["decisions"] == []
    assert summary(scorebook(other_db, take(other_db, data)[0].id)) == summary(night.book)
    # The first release wrote such a decision out, with nobody as its winner.
    undecided = [{"for": "most_wins", "place": 1, "among": [1, 2], "winners": []}]
    assert read_file(resealed(wrapped, ("decisions",), undecided)) == read_file(data)
