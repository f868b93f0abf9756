"""One person's season."""

from collections import Counter
from dataclasses import dataclass, field

from bunco_host.values.group import Member


@dataclass
class Record:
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

    @property
    def nights(self) -> int:
        return len(self.results)

    def on(self, night: int) -> tuple[int, int]:
        """Her wins and losses."""
        rounds, (wins, losses) = self.results.get(night, []), self.typed.get(night, (0, 0))
        return rounds.count(True) + wins, rounds.count(False) + losses

    @property
    def wins(self) -> int:
        return sum(night.count(True) for night in self.results.values()) + sum(
            wins for wins, _ in self.typed.values()
        )

    @property
    def losses(self) -> int:
        return sum(night.count(False) for night in self.results.values()) + sum(
            lost for _, lost in self.typed.values()
        )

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
        nights = ([None] if night in self.typed else own for night, own in self.results.items())
        marks = "".join(["x" if result is won else " " for night in nights for result in night])
        return max(map(len, marks.split()), default=0)
