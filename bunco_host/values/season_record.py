"""One person's season."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bunco_host.values.group import Member


class Share(NamedTuple):
    """One person's part in one night."""

    played: bool
    #: 1 for a win and 0 for a loss, round by round.
    results: bytes
    #: Her wins and losses, if they come from her sheet.
    typed: tuple[int, int] | None
    buncos: int
    cents: int
    partly_known: bool
    #: Which of `wins` and `buncos` the night's record does not give.
    unrecorded: tuple[str, ...]


@dataclass
class Record:
    """Every night is added before anything is read, since each total is worked out only once."""

    member: Member
    #: Her wins (True) and losses, round by round, under each night's id.
    results: dict[int, list[bool]] = field(default_factory=dict)
    buncos: int = 0
    #: Cents, by currency symbol.
    winnings: Counter[str] = field(default_factory=Counter)
    #: Her wins and losses from nights whose sheets were typed in, which do not say in what order they came.
    typed: dict[int, tuple[int, int]] = field(default_factory=dict)
    nightly_buncos: Counter[int] = field(default_factory=Counter)
    #: The nights for which nobody knows both her wins and her losses.
    partly_known: set[int] = field(default_factory=set)
    #: The nights whose record does not give her `wins`, and those for her `buncos`.
    unrecorded: dict[str, set[int]] = field(default_factory=dict)

    def add(self, night: int, currency: str, share: Share) -> None:
        """Nights are added earliest first."""
        if share.played:
            self.results[night] = list(map(bool, share.results))
        if share.typed:
            self.typed[night] = share.typed
        if share.buncos:
            self.buncos += share.buncos
            self.nightly_buncos[night] = share.buncos
        if share.cents:
            self.winnings[currency] += share.cents
        if share.partly_known:
            self.partly_known.add(night)
        for name in share.unrecorded:
            self.unrecorded.setdefault(name, set()).add(night)

    @property
    def nights(self) -> int:
        return len(self.results)

    def on(self, night: int) -> tuple[int, int]:
        """Her wins and losses."""
        return self._by_night.get(night, (0, 0))

    @cached_property
    def _by_night(self) -> dict[int, tuple[int, int]]:
        found = {night: (won := sum(own), len(own) - won) for night, own in self.results.items()}
        for night, (wins, losses) in self.typed.items():
            won, lost = found.get(night, (0, 0))
            found[night] = won + wins, lost + losses
        return found

    @cached_property
    def wins(self) -> int:
        return sum(wins for wins, _ in self._by_night.values())

    @cached_property
    def losses(self) -> int:
        return sum(losses for _, losses in self._by_night.values())

    @property
    def rated_nights(self) -> int:
        """How many her win rate is over."""
        return self.nights - len(self.partly_known)

    @property
    def has_losses(self) -> bool:
        """Not if none of her nights says how many she lost."""
        return bool(self.rated_nights or self.losses)

    def known(self, name: str) -> int | None:
        """Her `wins` or `buncos`, or None if none of her nights gives them."""
        figure: int = getattr(self, name)
        return None if not figure and self.unrecorded.get(name) == set(self.results) else figure

    @property
    def win_rate(self) -> float:
        unrated = [self.on(night) for night in self.partly_known]
        wins, losses = self.wins - sum(w for w, _ in unrated), self.losses - sum(n for _, n in unrated)
        return wins / (wins + losses or 1)

    @property
    def has_streaks(self) -> bool:
        """Not if all that she played was on paper."""
        return any(own for night, own in self.results.items() if night not in self.typed)

    def streak(self, won: bool) -> int:
        """The most rounds in a row. A run carries on to her next night, unless that is on paper."""
        runs = self._in_order.replace(bytes([not won]), b" ").split()
        return max(map(len, runs), default=0)

    @cached_property
    def _in_order(self) -> bytes:
        """As in a `Share`, with a space for a night on paper."""
        return b"".join([b" " if night in self.typed else bytes(own) for night, own in self.results.items()])
