"""Noting what the host prints, and finding which of her papers no longer match the night."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from bunco_host.hosting.night import Draw, Night, OpenNight, changing, looking_at
from bunco_host.hosting.paper_facts import (
    PAPERS,
    SHEETS,
    WITH_SEATS,
    Addresses,
    Scene,
    changes,
    facts_of,
    sign_facts,
)
from bunco_host.hosting.paper_people import people
from bunco_host.hosting.scorebook import add_up
from bunco_host.rules.room import from_codes, live, places, to_codes
from bunco_host.rules.wording import way_of_moving
from bunco_host.store.database import Database
from bunco_host.values.digests import digest
from bunco_host.values.papers import Change, Extras, Named, OnPaper

#: Once one of these says where people start, a change moves as few of them as it can.
_HOLD_SEATS = (*WITH_SEATS, "door-list")


@dataclass(frozen=True)
class Outdated:
    #: By paper, for those that are out of date or too few.
    changes: dict[str, list[Change]]
    table_count: int

    @property
    def spoiled(self) -> list[str]:
        return [paper for paper, own in self.changes.items() if any(change.spoils for change in own)]

    @property
    def missing(self) -> list[Change]:
        """Those that a few more sheets would put right."""
        spoiled = self.spoiled
        return [change for paper, own in self.changes.items() if paper not in spoiled for change in own]

    @property
    def extras(self) -> Extras:
        players = tuple(change.player for change in self.missing if change.player)
        return Extras(players, next((c.then for c in self.missing if c.about == "tables"), 0))

    @property
    def reprint(self) -> list[str]:
        """What to print, with the `extras`."""
        wanted = {new for paper in self.spoiled for new in _in_place_of(paper, self.changes[paper])}
        return [paper for paper in PAPERS if paper in wanted or paper in _cut_down(self.extras)]

    @property
    def mark(self) -> str:
        return digest([(paper, change.mark) for paper, own in self.changes.items() for change in own])


def note_papers(db: Database, papers: Collection[str], printed: Scene, extras: Extras) -> None:
    """`printed` is the night as it was when they were made."""
    whole = {paper: OnPaper(facts_of(paper, printed)) for paper in papers if paper not in _cut_down(extras)}
    with changing(db, printed.night.id) as night:
        if printed.night.planning and printed.night.seats_known and whole.keys() & _HOLD_SEATS:
            _hold_seats(night, to_codes(printed.first))
        added_to = _with_extras(night.work.papers.of_night(night.id), papers, printed, extras)
        night.work.papers.keep(night.id, added_to | whole)
        if "table-signs" in papers:
            keep_signs(night, printed.night, printed.address, printed.table_count)


def _cut_down(extras: Extras) -> list[str]:
    """The documents of which only these extras are printed."""
    parts = {"score-sheets": extras.players, "tally-sheets": extras.had_tables}
    return [paper for paper, part in parts.items() if part]


def _with_extras(
    had: dict[str, OnPaper], papers: Collection[str], printed: Scene, extras: Extras
) -> dict[str, OnPaper]:
    added_to = {}
    if "score-sheets" in papers and extras.players:
        new = [Named(player, printed.roster.name(player)) for player in extras.players]
        for paper in had.keys() & SHEETS:
            named = had[paper].people
            added_to[paper] = had[paper].saying(people=[*named, *(one for one in new if one not in named)])
    tally = had.get("tally-sheets")
    if "tally-sheets" in papers and tally and 0 < extras.had_tables <= tally.facts["tables"]:
        added_to["tally-sheets"] = tally.saying(tables=max(tally.facts["tables"], printed.table_count))
    return added_to


def renumber(night: OpenNight, new_ids: Mapping[int, int]) -> None:
    """Her papers stay as they are when a night's file gives the people on them new ids."""
    if codes := to_codes(night.work.nights.printed_seats(night.id)):
        night.work.nights.change(night.id, printed_seats=[new_ids.get(code, code) for code in codes])
    for name, paper in night.work.papers.of_night(night.id).items():
        if named := [person._replace(id=new_ids.get(person.id, person.id)) for person in paper.people]:
            night.work.papers.keep(night.id, {name: paper.saying(people=named)})


def note_seats(night: OpenNight, seating_codes: list[int]) -> None:
    """For a program that prints the first seats without saying on which paper."""
    if night.facts.planning:
        _hold_seats(night, seating_codes)
        seating = from_codes(seating_codes)
        printed = Scene(night.facts, night.roster(), seating, len(seating))
        papers = night.work.papers.of_night(night.id).keys() & WITH_SEATS or {"score-sheets"}
        night.work.papers.keep(night.id, {paper: OnPaper(facts_of(paper, printed)) for paper in papers})


def _hold_seats(night: OpenNight, seating_codes: list[int]) -> None:
    """These seats are on paper now, so later changes must disturb as few of them as possible."""
    if night.facts.planning:
        night.work.nights.change(night.id, printed_seats=seating_codes)
        if to_codes(night.round().seating) == seating_codes:
            night.remember_seats([])


def keep_signs(night: OpenNight, printed: Night, address: str, table_count: int) -> None:
    night.work.papers.keep(night.id, {"table-signs": OnPaper(sign_facts(printed, address, table_count))})
    # Released callers read these from `Night.room`.
    night.set_room(
        signs_address=address,
        signs_links=printed.room.links,
        signs_tables=table_count,
        signs_movement=way_of_moving(printed.rules),
    )


def outdated(db: Database, night_id: int, addresses: Addresses, even_accepted: bool = False) -> Outdated:
    with looking_at(db, night_id) as night:
        return _outdated(night, _on_paper(night), addresses, even_accepted)


def accept(db: Database, night_id: int, addresses: Addresses, seen: str) -> None:
    """She will make do with her papers. `seen` is the mark of what she was told, and nothing newer goes."""
    with changing(db, night_id) as night:
        papers = _on_paper(night)
        found = _outdated(night, papers, addresses)
        if found.mark == seen:
            for name, own in found.changes.items():
                marks = {*papers[name].accepted, *(change.mark for change in own)}
                night.work.papers.keep(night_id, {name: OnPaper(papers[name].facts, tuple(sorted(marks)))})


def _outdated(
    night: OpenNight, papers: dict[str, OnPaper], addresses: Addresses, even_accepted: bool = False
) -> Outdated:
    found, facts, count = {}, night.facts, 0
    if in_use := _in_use(papers, facts):
        count = night.work.rounds.table_count(night.id, night.round_number)
        book = add_up(night) if facts.finished and "results" in papers else None
        group = night.work.groups.name_of(facts.group_id)
        scene = Scene(facts, night.roster(), night.round(1).seating, count, book, group_name=group)
        for paper in in_use:
            own = changes(paper, papers[paper], scene, addresses)
            if news := [c for c in own if even_accepted or c.mark not in papers[paper].accepted]:
                # A paper that is newly out of date is so for all of its reasons.
                found[paper] = own if any(change.spoils for change in news) else news
    return Outdated(found, count)


def _in_use(papers: dict[str, OnPaper], night: Night) -> list[str]:
    """With sheets for both kinds of draw, only those for the night's own kind count."""
    unused = set()
    if "star-draw" in papers and night.draw is not Draw.APP:
        drawn_by_app = (p for p in papers.keys() & WITH_SEATS if not papers[p].facts.get("stars"))
        unused = set(drawn_by_app if night.seats_known else WITH_SEATS)
    if "score-sheets" in papers.keys() - unused:
        unused.add("star-draw")
    return [paper for paper in PAPERS if paper in papers and paper not in unused]


def _in_place_of(paper: str, own: Iterable[Change]) -> tuple[str, ...]:
    if any(change.about == "stars" for change in own):
        return WITH_SEATS if paper == "star-draw" else ("star-draw",)
    return (paper,)


def _on_paper(night: OpenNight) -> dict[str, OnPaper]:
    """With what an earlier release noted, which was only the first seats and the signs."""
    papers, room = night.work.papers.of_night(night.id), night.room
    if room.signs_tables and "table-signs" not in papers:
        codes = {"address": room.signs_address, "links": room.signs_links} if room.signs_address else {}
        moving = {"moving": room.signs_movement} if room.signs_movement else {}
        papers["table-signs"] = OnPaper({"tables": room.signs_tables} | moving | codes)
    if night.facts.planning and papers.keys().isdisjoint(_HOLD_SEATS):
        seating = night.work.nights.printed_seats(night.id)
        if seated := live(places(seating)):
            facts = {"people": people(night.roster(only=seated), seating)}
            papers["score-sheets"] = OnPaper(facts | {"stars": night.facts.draw is not Draw.APP})
    return papers
