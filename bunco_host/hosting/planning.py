"""Before the party: the plan, the rules, and the first seating."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass, replace

from bunco_host.hosting import papers, tapping_in
from bunco_host.hosting.booking import bring_booking
from bunco_host.hosting.chairs import seat_before_play
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import Draw, OpenNight, Status, changing, remove_night
from bunco_host.hosting.rule_changes import adopt
from bunco_host.hosting.striking_off import check_nothing_rolled, strike_off
from bunco_host.rules.checks import LARGEST, likely_date, short_text, whole_number
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import HouseRules, check_change_in_play
from bunco_host.rules.names import MAX_NAME, guest_list, name_key, respellings
from bunco_host.rules.reseating import vacate
from bunco_host.rules.room import live
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.seating import app_draw, star_draw, with_stars
from bunco_host.rules.sitting_down import SittingDown
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.night import usual_name
from bunco_host.values.stationery import Stationery


@dataclass(frozen=True)
class Plan:
    name: str
    date: dt.date
    players: list[str]
    rules: HouseRules
    #: For a new night, which is always on the paper last used.
    stationery: Stationery | None = None
    group_id: int | None = None
    #: Those of the players whom the guest list shows as paid.
    paid: Collection[str] = ()


def read_plan(players: object, date: dt.date, name: object = "", rules: HouseRules | None = None) -> Plan:
    return Plan(_night_name(name, likely_date(date)), date, guest_list(players), rules or HouseRules())


def _night_name(name: object, date: dt.date) -> str:
    return short_text(name, "The night’s name", MAX_NAME, "name") or usual_name(date)


def rename_night(db: Database, night_id: int, name: object, date: dt.date, move_booking: bool = True) -> None:
    """Its name and date can be put right at any time, even after play. See `edit_plan` for `move_booking`."""
    with changing(db, night_id) as night:
        _name_and_date(night, _night_name(name, likely_date(date)), date, move_booking)


def _name_and_date(night: OpenNight, name: str, date: dt.date, move_booking: bool) -> None:
    was = night.facts.date
    night.change(name=name, date=date)
    if move_booking and date != was:
        bring_booking(night, was)


def plan_night(db: Database, plan: Plan, seed: object, key: str) -> int:
    """Store a night, seated by app draw, and give its id. The same `key` again gives the same night."""
    with db.writing() as work:
        return (work.nights.with_key(key) or new_night(work, plan, seed, key)).id


def new_night(work: Work, plan: Plan, seed: object, key: str) -> OpenNight:
    work.space.require_room()
    latest = work.nights.last_changed()
    facts = work.nights.add(
        work.now,
        key=key,
        name=plan.name,
        date=plan.date,
        demo=False,
        seed=whole_number(seed, "The seed", -LARGEST, LARGEST, "seed"),
        status=Status.PLANNING,
        draw=Draw.APP,
        rules=plan.rules,
        stationery=(plan.stationery or Stationery()).after(latest.stationery if latest else Stationery()),
        group_id=plan.group_id and work.groups.get(plan.group_id).id,
    )
    night = OpenNight(work, facts)
    players = night.add_players(plan.players)
    _mark_paid(night, plan.paid)
    night.check_list()
    link_members(night)
    night.open_round(app_draw(players, night.rng("draw")))
    return night


def edit_plan(db: Database, night_id: int, plan: Plan, move_booking: bool = True) -> None:
    """Those still on the list keep their seats, and a respelled name takes the seat of the old spelling.

    Its place on the group's schedule follows a new date, unless the caller is going to ask the host.
    """
    with changing(db, night_id) as night:
        if night.status is not Status.PLANNING:
            raise Conflict("Play has started, so make changes under Guests and House rules instead.")
        _name_and_date(night, plan.name, plan.date, move_booking)
        adopt(night, plan.rules)
        known, unclaimed = _claim(night.roster(), plan.players)
        night.save_players(*(replace(p, name=name, presence=Presence.HERE) for name, p in known.items() if p))
        new_names = [name for name, player in known.items() if player is None]
        added = dict(zip(new_names, night.add_players(new_names), strict=True))
        dropped = {player.name: player.id for player in unclaimed if player.here}
        check_nothing_rolled(night, dropped.values(), "To fix her name’s spelling, use Guests.")
        heirs = {dropped[old]: added[new] for old, new in respellings(list(dropped), new_names).items()}
        for old, new in heirs.items():
            _hand_on_buy_in(night, old, new)
        strike_off(night, dropped.values())
        _mark_paid(night, plan.paid)
        night.check_list()
        others = [player for player in added.values() if player not in heirs.values()]
        heirs |= zip([player for player in dropped.values() if player not in heirs], others, strict=False)
        if heirs:
            night.seat_afresh(vacate(night.round().seating, night.roster().here, heirs))
        seat_before_play(night)
        link_members(night)


def _claim(roster: Roster, names: list[str]) -> tuple[dict[str, Player | None], list[Player]]:
    """Who on the list each name is, and whoever is left."""
    unclaimed: dict[str, list[Player]] = {}
    for player in sorted(roster.players.values(), key=lambda player: player.name not in names):
        unclaimed.setdefault(name_key(player.name), []).append(player)
    known = {name: same.pop(0) if (same := unclaimed.get(name_key(name))) else None for name in names}
    return known, sorted(
        (player for same in unclaimed.values() for player in same), key=lambda player: player.id
    )


def _hand_on_buy_in(night: OpenNight, old: int, new: int) -> None:
    """The two are one guest, spelled two ways."""
    roster = night.roster()
    was = roster[old]
    night.save_players(replace(was, id=new, name=roster[new].name), replace(was, paid=False))


def _mark_paid(night: OpenNight, names: Collection[str]) -> None:
    if paid := set(map(name_key, names)):
        players = night.roster().players.values()
        night.save_players(*(replace(p, paid=True) for p in players if p.here and name_key(p.name) in paid))


def change_rules(db: Database, night_id: int, settings: object) -> None:
    with changing(db, night_id) as night:
        rules = night.rules.changed(settings)
        if night.status is not Status.PLANNING:
            check_change_in_play(night.rules, rules, night.round_number)
        adopt(night, rules)


def draw_seats(db: Database, night_id: int, revision: int | None = None) -> None:
    """A new app draw. Given the head table's `revision`, sending it twice draws once."""
    with changing(db, night_id) as night:
        night.require(Status.PLANNING)
        if revision in (None, night.table(1, 1).revision):
            _draw_afresh(night)


def _draw_afresh(night: OpenNight) -> None:
    seating = app_draw(night.roster().here, night.rng(f"draw:{night.facts.revision}"))
    tapping_in.keep(night, SittingDown(seating))
    night.change(draw=Draw.APP)


def choose_draw(db: Database, night_id: int, stars: bool) -> None:
    """Calling off a star draw that has not been held leaves the app's own draw as it was."""
    with changing(db, night_id) as night:
        night.require(Status.PLANNING)
        if not stars and night.facts.draw is Draw.STARS_DRAWN:
            _draw_afresh(night)
        night.change(draw=Draw.STARS_WANTED if stars else Draw.APP)
        night.set_room(to_seat=())


def seat_stars(db: Database, night_id: int, starred: Collection[int], ask_the_rest: bool = False) -> None:
    """The app seats the others too, unless the host is to be asked where they sat.

    Naming the stars again moves only those whom she had wrong.
    """
    with changing(db, night_id) as night:
        night.require(Status.PLANNING)
        dealt = star_draw(night.roster().here, starred, night.rng("stars"))
        sitting, draw = tapping_in.so_far(night), night.facts.draw
        head = set(live(sitting.seating[0]))
        if draw is Draw.STARS_DRAWN and len(head) == len(set(starred)):
            sitting = SittingDown(with_stars(sitting.seating, starred), sitting.open if ask_the_rest else ())
        else:
            if draw is Draw.APP or head != set(starred):
                night.work.nights.change(night_id, printed_seats=None)
                sitting = SittingDown(dealt)
            sitting = SittingDown.begun(sitting.seating) if ask_the_rest else sitting
        night.change(draw=Draw.STARS_DRAWN)
        tapping_in.keep(night, sitting)


def note_printed(db: Database, night_id: int, seating_codes: list[int]) -> None:
    """These seats are on paper now, so later changes must disturb as few of them as possible."""
    with changing(db, night_id) as night:
        papers.note_seats(night, seating_codes)


def change_stationery(db: Database, night_id: int, settings: object) -> None:
    with changing(db, night_id) as night:
        night.change(stationery=night.facts.stationery.changed(settings))


def delete_night(db: Database, night_id: int) -> None:
    with db.writing() as work:
        if night := work.nights.find(night_id):
            backups.keep_first(db, backups.Reason.BEFORE_DELETE)
            remove_night(work, night)
