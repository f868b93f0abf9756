"""What an arrival or departure does to the seats of the round being played, or would do."""

from dataclasses import dataclass, replace

from bunco_host.hosting.chairs import mid_round_seating
from bunco_host.hosting.night import looking_at
from bunco_host.rules.checks import LARGEST
from bunco_host.rules.names import MIN_PLAYERS
from bunco_host.rules.reseating import shifted
from bunco_host.rules.room import Seating, chairs
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.store.database import Database

#: For asking what would happen if somebody came, before her name is known.
SOMEONE = Player(LARGEST, "Someone")


@dataclass(frozen=True)
class Reseating:
    """What a change did to the current round."""

    roster: Roster
    before: Seating
    after: Seating
    joining: Player | None
    leaving: Player | None
    #: False while the seats wait on a star draw.
    seats_known: bool = True

    @property
    def shifted(self) -> list[int]:
        return shifted(self.before, self.after)

    @property
    def sitting_out(self) -> list[int]:
        """Those who lost their seats for want of anyone to play."""
        return self._only_in(self.before, self.after)

    @property
    def called_in(self) -> list[int]:
        """Those who were waiting for the next round, and are needed in this one."""
        joiner = self.joining.id if self.joining else None
        return [player for player in self._only_in(self.after, self.before) if player != joiner]

    def _only_in(self, one: Seating, other: Seating) -> list[int]:
        only = set(chairs(one)) - set(chairs(other))
        return [player for player in self.roster.here if player in only]


def what_if(db: Database, night_id: int, joining: Player | None, leaving: Player | None) -> Reseating:
    """What this change would do to the round being played, if it were made now."""
    with looking_at(db, night_id) as night:
        listed, before = night.roster(), night.round().seating
        players = dict(listed.players)
        if joining:
            newcomer = replace(joining, replaces=leaving.id if leaving else None, buy_in_of=None)
            players[joining.id] = replace(players.get(joining.id, newcomer), presence=Presence.HERE)
        if leaving:
            players[leaving.id] = replace(listed[leaving.id], presence=Presence.LEFT)
        roster, after = Roster(players.values(), listed.ghost_names), before
        if night.facts.playing and len(roster.here) >= MIN_PLAYERS:
            after = mid_round_seating(
                night, roster, joining.id if joining else None, leaving.id if leaving else None
            )
        return Reseating(roster, before, after, joining, leaving)
