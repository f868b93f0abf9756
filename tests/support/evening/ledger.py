"""What people entered, to be set against what is stored and what their screens say."""

import re
from collections import Counter
from dataclasses import dataclass, field

from bunco_host.rules.tally import sheets, unseated_lines

BUNCO = re.compile(r"1 Bunco (for|from) ([\w ]+?)(?: \((\d+) times\))?[;.]")
TALLY = re.compile(r"tally of (\d+) for [^,]+, (\d+) for")


def total(points):
    return sum(map(int, points))


def round_of(notice):
    return int(found[1]) if (found := re.match(r"Not saved: round (\d+)", notice)) else None


def buncos_in(notice):
    named = Counter()
    for way, name, times in BUNCO.findall("".join(notice.split("\n")[1:2])):
        named[name, round_of(notice)] += int(times or 1) * (1 if way == "for" else -1)
    return named


@dataclass(eq=False)
class Entry:
    """Points as they stood on one screen, finished or not."""

    device: str
    round: int
    table: int
    names: list[str]
    points: list[str]
    #: A running tally outlasts a change of seats, in which a Bunco’s points may change sides.
    running: bool = False
    was_stored: bool = False
    replaced_by: list["Entry"] = field(default_factory=list, repr=False)

    @property
    def successors(self):
        found = [*self.replaced_by]
        for entry in found:
            found += [later for later in entry.replaced_by if later not in found]
        return found

    def is_in(self, notice):
        if round_of(notice) != self.round:
            return False
        if self.running:
            return total(self.points) in map(total, TALLY.findall(notice))
        first, second = (
            f"{self.points[n] or 'nothing yet'} for {' & '.join(self.names[n::2])}" for n in (0, 1)
        )
        return bool(re.search(rf"\b{first}, {second}", notice))


class Ledger:
    def __init__(self, night):
        self.night, self.first_round = night, night.round.number
        #: By name and round.
        self.buncos = Counter()
        self.entries = []
        #: The device and the words of each notice that was dismissed, or was showing at the end.
        self.told = []
        #: The round and table wherever Other partners was tapped, which keeps the points by seat.
        self.repartnered = set()

    def at(self, round_, table, points):
        return [e for e in self.entries if (e.round, e.table, e.points) == (round_, table, list(points))]

    def enter(self, entry, over=None):
        """It replaces the points that it was typed `over`, and its own device's last word on those four."""
        for old in (e for e in self.entries if (e.round, e.table) == (entry.round, entry.table)):
            own, same_four = old.device == entry.device, sorted(old.names) == sorted(entry.names)
            if entry.running:
                replaces = own and old.running and total(old.points) == total(over)
            else:
                replaces = (own and old.running) or (same_four and (own or old.points == over))
            if replaces:
                old.replaced_by.append(entry)
        self.entries.append(entry)

    def choose(self, chosen, rejected):
        """The host has seen both."""
        for entry in rejected:
            entry.replaced_by += chosen

    def stored(self):
        """The entries that are stored now. Every stored result must have been entered, for those four."""
        book, found = self.night.book, []
        for table in (t for round_ in book.rounds[self.first_round - 1 :] for t in round_.tables if t.result):
            place, names = (table.round_number, table.number), [*map(book.roster.name, table.seats)]
            order = sorted if place in self.repartnered else list
            alike = self.at(*place, [*map(str, table.result.points)])
            entries = [entry for entry in alike if entry.running or order(entry.names) == order(names)]
            assert entries, f"Nobody entered {table.result.points} for {names}, in round {place[0]}."
            found += entries
        for entry in found:
            entry.was_stored = True
        return found

    def lost_results(self):
        stored = self.stored()

        def is_named(entry):
            return any(device == entry.device and entry.is_in(notice) for device, notice in self.told)

        def is_replaced(entry):
            # Only what never got through can give way to something that did not either.
            retyped = not entry.was_stored and any(new.device == entry.device for new in entry.replaced_by)
            return retyped or any(new.was_stored for new in entry.successors)

        # A tally that has been undone to nothing holds nothing.
        entries = (e for e in self.entries if not (e.running and e.points == ["0", "0"]))
        return [e for e in entries if not (e in stored or is_named(e) or is_replaced(e))]

    def miscounted_buncos(self):
        book, named = self.night.book, Counter()
        for _, notice in self.told:
            named.update(buncos_in(notice))
        stored = Counter()
        # The scorebook's own sheets omit a round that finishing early left out.
        lines = sheets(book.rounds, book.night.rules, unseated_lines(book.roster.players.values()))
        for line in (line for sheet in lines.values() for line in sheet.values()):
            stored[book.roster.name(line.player), line.round_number] = line.buncos
        return {
            key: {"entered": self.buncos[key], "stored": stored[key], "named": named[key]}
            for key in {*self.buncos, *stored, *named}
            if self.buncos[key] != stored[key] + named[key]
        }
