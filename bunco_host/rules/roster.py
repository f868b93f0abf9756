"""Who is on tonight's list, and what to call whoever is in a seat."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bunco_host.rules.counts import Counts, Rolled
from bunco_host.rules.errors import NotFound
from bunco_host.rules.names import MOST_LISTED, listed, listed_or_counted, name_order, same_name
from bunco_host.rules.room import TEAMS, Ghost, Seats, Sitter


class Presence(StrEnum):
    """Whether she is to be seated at the next move. This round's seats may not have caught up."""

    HERE = "here"
    LEFT = "left"
    NO_SHOW = "no_show"


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    presence: Presence = Presence.HERE
    paid: bool = False
    #: For a substitute, the player whose seat she took over.
    replaces: int | None = None
    #: What she rolled in rounds where she now has no seat: she left, or the move was taken back.
    unseated: tuple[Rolled, ...] = ()
    #: For a substitute, whose buy-in came with that seat. Left out, it is that of the one she replaced.
    buy_in_of: int | None = None
    #: Whether what she paid goes into the pot even if she never plays.
    to_pot: bool = False
    #: What the host has typed from her sheet: `wins`, `losses`, `points` or any count.
    typed: Counts[int] = ()
    #: Whether she came or went while the night was on paper, so that only her sheet knows her rounds.
    part_time: bool = False

    @property
    def here(self) -> bool:
        return self.presence is Presence.HERE


class Roster:
    def __init__(self, players: Iterable[Player], ghost_names: Mapping[int, str]) -> None:
        self.players = {player.id: player for player in players}
        self.ghost_names = ghost_names

    def __getitem__(self, player_id: int) -> Player:
        if player_id not in self.players:
            raise NotFound("That player is not on this night’s list.")
        return self.players[player_id]

    @property
    def here(self) -> list[int]:
        return [player.id for player in self.players.values() if player.here]

    @property
    def away(self) -> set[int]:
        """Those who have left, or never came."""
        return {player.id for player in self.players.values() if not player.here}

    @property
    def has_typed_totals(self) -> bool:
        return any(player.typed for player in self.players.values())

    @property
    def a_to_z(self) -> list[Player]:
        return sorted(self.players.values(), key=lambda player: name_order(player.name))

    @property
    def substitutes(self) -> dict[int, int]:
        """Who would take whose seat: a substitute from those before her, or they from her if she goes."""
        heirs = {self.payer(player): player for player in self.here}
        # Two who shared a seat may since have played side by side, and each have had a substitute.
        came_for = {player.replaces: player.id for player in self.players.values()}
        found: dict[int, int] = {}
        for player in reversed(self.players.values()):
            if player.here:
                found[player.id] = player.id
            elif heir := found.get(came_for.get(player.id, 0)) or heirs.get(self.payer(player.id)):
                found[player.id] = heir
        return {player: heir for player, heir in reversed(found.items()) if player != heir}

    def called(self, name: str) -> Player | None:
        same = [player for player in self.players.values() if same_name(player.name, name)]
        # An old night may have her in two spellings.
        return min(same, key=lambda player: player.name.casefold() != name.casefold(), default=None)

    def payer(self, player_id: int) -> int:
        """Whose buy-in came with this one's seat. `buy_ins` says if she needs her own after all."""
        while (player := self[player_id]).buy_in_of is None and player.replaces is not None:
            player_id = player.replaces
        return player.buy_in_of or player_id

    def payers(self, players: Collection[int]) -> list[Player]:
        paying = {self.payer(player) for player in players}
        return [player for player in self.a_to_z if player.id in paying]

    def name(self, sitter: Sitter) -> str:
        if isinstance(sitter, Ghost):
            return self.ghost_names.get(sitter.number, "Ghost")
        return self[sitter].name

    def names_or_count(self, players: Iterable[int], most: int = MOST_LISTED) -> str:
        return listed_or_counted([self.name(player) for player in players], "player", most)

    def names(self, sitters: Iterable[Sitter]) -> str:
        return listed([self.name(sitter) for sitter in sitters])

    def team_names(self, seats: Seats) -> list[str]:
        return team_names([self.name(sitter) for sitter in seats])


def team_names(by_seat: Sequence[str]) -> list[str]:
    return [" & ".join(by_seat[number::2]) for number in TEAMS]
