"""Between a night as it is stored here and its record, in which players have other numbers."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.papers import renumber
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.rules.awards import Decision
from bunco_host.rules.results import Round
from bunco_host.rules.roster import Player
from bunco_host.store.work import Work
from bunco_host.values.countdown import at_rest
from bunco_host.values.night import Night, Room


def record_of(opened: OpenNight) -> NightRecord:
    work, night, roster = opened.work, opened.facts, opened.roster()
    number = {player: index for index, player in enumerate(roster.players, 1)}.__getitem__
    group, members = work.groups.find(night.group_id), work.players.members(night.id)
    member_keys = {member.id: member.keys[0] for member in group.members} if group else {}
    return NightRecord(
        key=night.key,
        history=work.nights.history(night.id),
        group=group.key if group else None,
        members=[member_keys.get(members.get(player, 0)) for player in roster.players],
        name=night.name,
        date=night.date,
        demo=night.demo,
        seed=night.seed,
        status=night.status,
        draw=night.draw,
        rules=night.rules,
        stationery=night.stationery,
        ghosts=roster.ghost_names,
        players=[_relisted(player, number) for player in roster.players.values()],
        rounds=[_renumbered(round_, number) for round_ in opened.rounds()],
        started=opened.started_at() is not None,
        decisions={key: _redecided(d, number) for key, d in work.decisions.of_night(night.id).items()},
        bookkeeping=night.bookkeeping,
    )


def blank_for(work: Work, record: NightRecord, was: Night | None) -> OpenNight:
    if was and not work.nights.find(was.id):
        # At its old address, so that the tablet and the table signs still find it.
        room = Room(phones=was.room.phones, links=was.room.links)
        place = {"id": was.id, "room": room, "revision": was.revision, "room_revision": was.revision}
        return OpenNight(work, work.nights.add(work.now, key=record.key, **place, **_own_facts(record)))
    # It may have been here before, even without the ledger knowing. No link from then may open it.
    last = work.ledger.entry(record.key)
    room = Room(phones=last.phones, links=last.links + 1 + secrets.randbelow(2**30))
    return OpenNight(work, work.nights.add(work.now, key=record.key, room=room, **_own_facts(record)))


def store(night: OpenNight, record: NightRecord) -> None:
    """In place of whatever the night held, under the same id and newer revisions."""
    work, names = night.work, [player.name for player in record.players]
    old_ids, old_members = _ids_here(night, names), work.players.members(night.id)
    # Who a renamed player is, a file that knows the group says for itself.
    carried = {player.name for player in night.roster().players.values()} if record.group else names
    members = {name: old_members.get(player) for name, player in old_ids.items() if name in carried}
    work.rounds.remove_from(night.id, 1)
    work.players.remove(list(night.roster().players))
    night.change(round_number=len(record.rounds), **_own_facts(record))
    night.change(room=replace(at_rest(night.room), to_seat=()))
    night.hold_the_room()
    ids = dict(enumerate(night.add_players(names), 1))
    renumber(night, {old_ids[p.name]: ids[p.id] for p in record.players if p.name in old_ids})
    night.save_players(*(_relisted(player, ids.__getitem__) for player in record.players))
    work.players.keep_unseated({ids[p.id]: p.unseated for p in record.players if p.unseated})
    work.players.link({ids[p.id]: member for p in record.players if (member := members.get(p.name))})
    for round_ in record.rounds:
        begun = record.started or round_ is not record.rounds[-1]
        work.rounds.add(night.id, round_.number, night.now if begun else None)
    night.put([table for round_ in record.rounds for table in _renumbered(round_, ids.__getitem__).tables])
    for key, decision in record.decisions.items():
        work.decisions.keep(night.id, key, _redecided(decision, ids.__getitem__))
    keep_draws(night)


def file_in_group(night: OpenNight, record: NightRecord, join: bool) -> None:
    group = night.work.groups.with_key(record.group)
    if (
        group
        and (night.facts.group_id == group.id or (join and night.facts.group_id is None))
        and not record.demo
    ):
        if night.facts.group_id is None:
            night.change(group_id=group.id)
        by_key = {key: member.id for member in group.members for key in member.keys}
        whose = zip(night.roster().players, record.members, strict=True)
        night.work.players.link({player: by_key[key] for player, key in whose if key and key in by_key})
    link_members(night)


def _relisted(player: Player, number: Callable[[int], int]) -> Player:
    replaces, holder = (other and number(other) for other in (player.replaces, player.buy_in_of))
    return replace(player, id=number(player.id), replaces=replaces, buy_in_of=holder)


def _renumbered(round_: Round, number: Callable[[int], int]) -> Round:
    tables = (
        replace(table, seats=tuple(number(s) if isinstance(s, int) else s for s in table.seats), revision=0)
        for table in round_.tables
    )
    return Round(round_.number, tuple(tables))


def _redecided(decision: Decision, number: Callable[[int], int]) -> Decision:
    among, winners = (frozenset(map(number, players)) for players in (decision.among, decision.winners))
    return replace(decision, among=among, winners=winners, stand_ins=tuple(map(number, decision.stand_ins)))


def _own_facts(record: NightRecord) -> dict[str, object]:
    names = ("name", "date", "demo", "seed", "status", "draw", "rules", "stationery", "bookkeeping")
    return {name: getattr(record, name) for name in names} | {"ghost_names": record.ghosts}


def _ids_here(night: OpenNight, names: list[str]) -> dict[str, int]:
    """Who these people are in our copy. A name changed where it stood is a respelling."""
    ours = night.roster().players.values()
    respelled = {new: old.id for old, new in zip(ours, names, strict=False) if old.name not in names}
    return respelled | {player.name: player.id for player in ours}
