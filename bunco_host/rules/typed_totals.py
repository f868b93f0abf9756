"""Totals typed from paper sheets: how they stand in for counted ones, and which of them look wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bunco_host.rules.checks import members, whole_number
from bunco_host.rules.counts import OWN_FIELDS, other_counts
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import counted
from bunco_host.rules.results import MAX_POINTS
from bunco_host.rules.room import SEATS, tables_for
from bunco_host.rules.roster import Player, Roster
from bunco_host.rules.tally import Totals

MAX_TYPED = 999
MAX_TYPED_POINTS = 100 * MAX_POINTS + 99


class Doubt(NamedTuple):
    sentence: str
    #: Whose sheet it is about, if one person's.
    player: int | None = None
    #: The same in a few words, to go beside her name.
    brief: str = ""


def headings(rules: HouseRules) -> dict[str, str]:
    """All that can be typed from a sheet."""
    counts = {name: count.heading for name, count in rules.countable.items()}
    return {"wins": "Wins", "losses": "Losses", **counts, "points": "Points"}


def asked_for(rules: HouseRules) -> dict[str, str]:
    """Wins, losses, Buncos, and only what else a prize needs."""
    needed = {"wins", "losses", "buncos"}
    for prize in rules.prizes:
        needed.add("points" if prize.kind.by_points else prize.kind.tally or "")
        needed.add("" if prize.kind.by_round else prize.count)
    return {name: heading for name, heading in headings(rules).items() if name in needed}


def read_figures(given: object, rules: HouseRules, whose: str) -> dict[str, int | None]:
    """None takes a figure back, so that what was counted stands again."""
    known = headings(rules)
    return {
        name: None if figure is None else read_figure(name, figure, f"{known[name]} for {whose}")
        for name, figure in members(given, f"The totals for {whose}", known).items()
    }


def read_figure(name: str, figure: object, label: str) -> int:
    return whole_number(figure, label, 0, most_typed(name), name)


def most_typed(name: str) -> int:
    return MAX_TYPED_POINTS if name == "points" else MAX_TYPED


@dataclass(frozen=True)
class TypedTotals:
    rules: HouseRules
    roster: Roster
    #: From the rounds that the app has, for everyone who came.
    counted: Mapping[int, Totals]
    #: How many of those rounds are whole.
    rounds_counted: int
    #: How many rounds the host says that the sheets cover.
    rounds_told: int | None = None
    #: Whether the figures are all that is known of an earlier night, so that none is worked out or doubted.
    as_recorded: bool = False

    @cached_property
    def figures(self) -> dict[int, dict[str, int]]:
        """Of those who have anything typed."""
        return {p: dict(self.roster[p].typed) for p in self.counted if self.roster[p].typed}

    @cached_property
    def rounds(self) -> int:
        """What a sheet's wins and losses should come to."""
        planned = self.rules.on_paper or not self.rounds_counted
        return (
            self.rounds_told
            or self._rounds_on_sheets
            or (self.rules.rounds if planned else self.rounds_counted)
        )

    @cached_property
    def _rounds_on_sheets(self) -> int | None:
        """What the wins and typed losses of most of the room come to."""
        sums = Counter(
            f["wins"] + f["losses"] for f in self.figures.values() if {"wins", "losses"} <= f.keys()
        )
        for played, sheets in sums.most_common(1):
            if 2 * sheets > len(self.counted) and 0 < played <= self.rules.rounds:
                return played
        return None

    @cached_property
    def totals(self) -> dict[int, Totals]:
        return {p: self._totals(p) if p in self.figures else own for p, own in self.counted.items()}

    @property
    def missing(self) -> list[int]:
        """Those still here whose wins are yet to be typed."""
        return [p for p in self.counted if self.roster[p].here and "wins" not in self.figures.get(p, ())]

    @property
    def awaited(self) -> set[int]:
        """Those still here who played rounds that only paper knows, and whose wins are yet to be typed."""
        return set(self.missing) if self.beyond_the_counted else set()

    @property
    def in_use(self) -> set[str]:
        """The totals that are asked for, and any other that has been typed."""
        return set(asked_for(self.rules)).union(*self.figures.values())

    @property
    def left_with_no_sheet(self) -> list[int]:
        """Those who went home while the night was on paper, and whose wins are yet to be typed."""
        gone = (p for p in self.counted if self.roster[p].part_time and not self.roster[p].here)
        return [p for p in gone if "wins" not in self.figures.get(p, ())]

    @property
    def without_losses(self) -> list[int]:
        """Those whose losses are neither typed nor to be worked out."""
        with_wins = (p for p, typed in self.figures.items() if "wins" in typed and "losses" not in typed)
        return [p for p in with_wins if not self.rounds_known(p)]

    @property
    def partly_known(self) -> set[int]:
        """Those who played, but of whose wins and losses one at least is not known."""
        # Whoever is in the record of an earlier night was there, though it may not give her wins.
        no_wins = (p for p in self.missing if p in self.figures) if self.as_recorded else ()
        return {*self.without_losses, *no_wins}

    @property
    def rounds_unknown(self) -> bool:
        return self.as_recorded and not (self.rounds_told or self._rounds_on_sheets)

    @cached_property
    def beyond_the_counted(self) -> bool:
        """Whether there were rounds that only paper knows."""
        played = (self.totals[player].played for player in self.figures)
        return self.rules.on_paper or max(played, default=0) > self.rounds_counted

    def rounds_for(self, player: int) -> int:
        """The most that she can have played, given those that the app saw her miss."""
        played = self.counted[player].played
        if not (self.roster[player].here or self.roster[player].part_time):
            return min(played, self.rounds)
        return max(self.rounds - max(self.rounds_counted - played, 0), 0)

    def rounds_known(self, player: int) -> bool:
        """Whether she played all of those, so that her losses follow from her wins."""
        if self.as_recorded and not self.rounds_told:
            return False
        return not self.roster[player].part_time or self.rounds <= self.rounds_counted

    @cached_property
    def rounds_that_fit(self) -> int | None:
        """How many the room's wins come to, if full tables played all night: half the room wins each."""
        steady = all(
            self.roster[p].here and self.rounds_known(p) and self.rounds_for(p) == self.rounds
            for p in self.counted
        )
        if self.missing or not steady or len(self.counted) % SEATS:
            return None
        fits, odd = divmod(2 * sum(own.wins for own in self.totals.values()), len(self.counted))
        return fits if fits and not odd else None

    def likely_rounds(self, called: int) -> int | None:
        """Another number of rounds to offer her. She may have given up calling them part-way."""
        most_wins = max((own.wins for own in self.totals.values()), default=0)
        likely = self.rounds_that_fit or called
        return likely if likely >= max(most_wins, 2) else None

    def rounds_in_doubt(self, called: int) -> bool:
        """Whether she should be asked how many were played. `called` is the last that she rang in."""
        if self.as_recorded:
            return False
        if self.rounds_that_fit:
            return self.rounds_that_fit != self.rounds
        return not (self.rounds_told or self._rounds_on_sheets or called == self.rounds)

    def _totals(self, player: int) -> Totals:
        own, typed = self.counted[player], dict(self.figures[player])
        if "wins" in typed and self.rounds_known(player):
            typed.setdefault("losses", max(self.rounds_for(player) - typed["wins"], 0))
        wins, losses = typed.pop("wins", own.wins), typed.pop("losses", own.losses)
        points = typed.pop("points", None)
        buncos, minis, wipeouts = (typed.get(name, own.tally(name)) for name in OWN_FIELDS)
        return replace(
            own,
            wins=wins,
            losses=losses,
            buncos=buncos,
            minis=minis,
            wipeouts=wipeouts,
            counts=other_counts(dict(own.counts) | typed, 0),
            points=own.points if points is None else points,
            points_missing=points is None and (own.points_missing or wins + losses > own.played),
        )

    @cached_property
    def doubts(self) -> list[Doubt]:
        if self.as_recorded:
            return []
        own = [
            Doubt(long, p, brief) for p in self.figures for brief, long in self._about_sheet(self.roster[p])
        ]
        return [*map(Doubt, self._about_the_room()), *own] if self.figures else []

    def _about_sheet(self, player: Player) -> Iterator[tuple[str, str]]:
        typed, was, now = self.figures[player.id], self.counted[player.id], self.totals[player.id]
        name, rounds = player.name, self.rounds_for(player.id)
        known = self.rounds_known(player.id)
        adds_up = f"Adds to {now.played}, not {rounds}"
        if "wins" not in typed:
            pass
        elif now.wins > rounds:
            yield (
                f"Only {counted(rounds, 'round')}",
                f"{name} has {counted(now.wins, 'win')} in only {counted(rounds, 'round')}.",
            )
        elif now.played > rounds:
            yield (
                adds_up,
                f"Wins and losses for {name} add up to {now.played}, in only {counted(rounds, 'round')}.",
            )
        elif not known and "losses" not in typed:
            yield (
                "Type the losses too",
                f"{name} came or went during the night, so type the losses from that sheet too.",
            )
        elif 0 < now.played < rounds and known:
            yield (
                adds_up,
                f"Wins and losses for {name} add up to {now.played}, not {rounds}. "
                f"That is right only if {name} missed {counted(rounds - now.played, 'round')}.",
            )
        if now.buncos > max(now.played, self.rounds):
            yield (
                "So many Buncos?",
                f"{name} has {counted(now.buncos, 'Bunco')}, which is more than one a round.",
            )
        if self.rounds > self.rounds_counted:
            for total, heading in headings(self.rules).items():
                if now.tally(total) < was.tally(total):
                    yield (
                        "Less than counted",
                        f"{heading} for {name}: the app had already counted {was.tally(total)}, "
                        f"and now there are {now.tally(total)}. Type the whole night’s total.",
                    )
                    break

    def _about_the_room(self) -> Iterator[str]:
        if self.still_to_type() or not self.beyond_the_counted:
            return
        played = [own for own in self.totals.values() if own.played]
        wins, losses = sum(own.wins for own in played), sum(own.losses for own in played)
        # Every table has two winners and two losers, but a ghost keeps no sheet.
        seats = {self.roster.payer(p) for p, own in self.totals.items() if own.played}
        tables = tables_for(max(len(seats), len(self.roster.here)))
        if abs(wins - losses) > max(SEATS * tables * self.rounds - wins - losses, 0):
            fits = self.rounds_that_fit or self.rounds
            hint = "Check the sheets." if fits == self.rounds else f"Were {fits} rounds played?"
            yield f"The sheets have {wins:,} wins but {losses:,} losses, which should match. {hint}"

    def still_to_type(self) -> str:
        """A sentence about the sheets that are missing from a night on paper, or nothing."""
        said, who = [], self.roster.names_or_count
        if self.missing:
            said.append(f"No wins have been typed for {who(self.missing)}.")
        if left := self.left_with_no_sheet:
            said.append(
                f"There is no sheet for {who(left)}, who left. "
                "For someone who never played, type 0 wins and 0 losses."
            )
        if not self.as_recorded and (unfinished := self.without_losses):
            said.append(f"The losses of {who(unfinished)}, who came or went, are yet to be typed.")
        return " ".join(said) if self.beyond_the_counted else ""
