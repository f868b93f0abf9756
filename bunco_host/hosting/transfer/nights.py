"""Exporting and importing one night."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import Night, OpenNight, changing
from bunco_host.hosting.scorebook import read_decisions
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.versions import KEPT_BACK, Verdict, advanced, after_taking, compare
from bunco_host.rules.awards import Decision
from bunco_host.rules.results import Round
from bunco_host.store import groups, nights, rounds
from bunco_host.store.database import Database, Session
from bunco_host.store.models import AwardRow, NightRow, PlayerRow


class Imported(NamedTuple):
    id: int
    name: str
    verdict: Verdict
    #: Whether the file's copy is now the one here.
    taken: bool


def export_night(db: Database, night_id: int) -> NightRecord:
    with changing(db, night_id) as night:
        return export(night)


def export(night: OpenNight) -> NightRecord:
    record = _record(night)
    night.row.history = advanced(record.history, record.fingerprint)
    return replace(record, history=night.row.history)


def import_night(db: Database, record: NightRecord, overwrite: bool = False) -> Imported:
    """Play that only this computer has is kept, unless `overwrite`."""
    with db.writing() as session:
        return take(db, session, record, KEPT_BACK if overwrite else ())


def take(db: Database, session: Session, record: NightRecord, overruled: Collection[Verdict]) -> Imported:
    row = nights.night_with_key(session, record.key)
    night = OpenNight(session, row or NightRow(key=record.key, revision=0), db.now())
    ours = advanced(row.history, _record(night).fingerprint) if row else []
    verdict = compare(ours, theirs := advanced(record.history, record.fingerprint))
    taken = verdict not in KEPT_BACK or verdict in overruled
    if taken:
        night.row.history = after_taking(ours, theirs)
        if verdict is not Verdict.SAME:
            _store(night, record)
        _file_in_group(night, record)
    return Imported(night.row.id, night.row.name, verdict, taken)


def _record(opened: OpenNight) -> NightRecord:
    row, night, roster = opened.row, Night.of(opened.row), opened.roster()
    number = {player: index for index, player in enumerate(roster.players, 1)}.__getitem__
    group = groups.group_row(opened.session, row.group_id) if row.group_id else None
    member_keys = {member.id: member.keys[0] for member in group.members} if group else {}
    return NightRecord(
        key=row.key,
        history=row.history,
        group=group.key if group else None,
        members=[member_keys.get(player.member_id or 0) for player in row.players],
        name=night.name,
        date=night.date,
        demo=night.demo,
        seed=row.seed,
        status=night.status,
        draw=night.draw,
        rules=night.rules,
        stationery=night.stationery,
        ghosts=roster.ghost_names,
        players=[
            replace(p, id=number(p.id), replaces=p.replaces and number(p.replaces))
            for p in roster.players.values()
        ],
        rounds=[_renumbered(round_, number) for round_ in opened.rounds()],
        started=opened.round_row().started_at is not None,
        decisions={
            key: Decision(frozenset(map(number, d.among)), frozenset(map(number, d.winners)))
            for key, d in read_decisions(row.awards).items()
        },
    )


def _renumbered(round_: Round, number: Callable[[int], int]) -> Round:
    tables = (
        replace(table, seats=tuple(number(s) if isinstance(s, int) else s for s in table.seats), revision=0)
        for table in round_.tables
    )
    return Round(round_.number, tuple(tables))


def _store(night: OpenNight, record: NightRecord) -> None:
    """In place of whatever the night held, under the same id and newer revisions."""
    row, session = night.row, night.session
    members = _members_kept(row.players, [player.name for player in record.players])
    row.name, row.date, row.demo, row.seed = record.name, record.date, record.demo, record.seed
    row.status, row.draw, row.round_number = record.status, record.draw, len(record.rounds)
    row.stationery, row.printed_seats = record.stationery.to_json(), None
    row.ghost_names = {str(number): name for number, name in record.ghosts.items()}
    night.set_rules(record.rules)
    night.touch()
    row.awards = []
    session.add(row)
    session.flush()
    rounds.delete_rounds(session, row.id)
    row.players = [
        PlayerRow(name=p.name, presence=p.presence, paid=p.paid, member_id=members.get(p.name))
        for p in record.players
    ]
    session.flush()
    ids = {player.id: stored.id for player, stored in zip(record.players, row.players, strict=True)}
    for player, stored in zip(record.players, row.players, strict=True):
        stored.replaces_id = ids.get(player.replaces or 0)
    for round_ in record.rounds:
        begun = record.started or round_ is not record.rounds[-1]
        rounds.add_round(session, row.id, round_.number, night.now if begun else None)
    night.put([table for round_ in record.rounds for table in _renumbered(round_, ids.__getitem__).tables])
    row.awards = [
        AwardRow(category=category, place=place, player_id=ids[player], won=player in decision.winners)
        for (category, place), decision in record.decisions.items()
        for player in decision.among
    ]
    keep_draws(night)


def _members_kept(ours: list[PlayerRow], names: list[str]) -> dict[str, int | None]:
    """A computer without the group cannot say who is who. A name changed where it stood is a respelling."""
    known = {player.name: player.member_id for player in ours}
    respelt = {new: old.member_id for old, new in zip(ours, names, strict=False) if old.name not in names}
    return respelt | known


def _file_in_group(night: OpenNight, record: NightRecord) -> None:
    group = groups.group_with_key(night.session, record.group)
    if group and night.row.group_id in (None, group.id) and not record.demo:
        night.row.group_id = group.id
        by_key = {key: member.id for member in group.members for key in member.keys}
        for player, key in zip(night.row.players, record.members, strict=True):
            player.member_id = by_key.get(key or "", player.member_id)
    link_members(night)
