"""Where a night on paper has got to, as far as the host has called it."""

from dataclasses import dataclass

from bunco_host.rules.house_rules import HouseRules
from bunco_host.values.night import Night


@dataclass(frozen=True)
class Call:
    rules: HouseRules
    #: Twice the number of the round being rolled, or one less while that round is yet to start.
    step: int
    #: The step of the last round that the app has, behind which there is no going back.
    first_step: int

    @property
    def number(self) -> int:
        """The round being rolled, or the one to come."""
        return (self.step + 1) // 2

    @property
    def key(self) -> int:
        return self.rules.key(self.number)

    @property
    def rolling(self) -> bool:
        return self.step % 2 == 0

    @property
    def on_break(self) -> bool:
        return not self.rolling and self.rules.breaks_before(self.number)

    @property
    def title(self) -> str:
        if self.on_break:
            return "Break time!"
        return f"Rolling {self.key}s" if self.rolling else f"Next up: {self.key}s"

    @property
    def line(self) -> str:
        set_ = f"{self.rules.set_of(self.number)} of {self.rules.sets}"
        if self.on_break:
            return f"Next: rolling {self.key}s · set {set_}"
        return f"Set {set_} · round {self.number} of {self.rules.rounds}"

    @property
    def onward(self) -> "Call | None":
        if not self.rolling:
            return self._at(self.step + 1)
        if self.number >= self.rules.rounds:
            return None
        return self._at(self.step + (1 if self.rules.breaks_before(self.number + 1) else 2))

    @property
    def back(self) -> "Call | None":
        if self.step <= self.first_step:
            return None
        return self._at(self.step - (2 if self.rolling and not self.rules.breaks_before(self.number) else 1))

    def _at(self, step: int) -> "Call":
        return Call(self.rules, step, self.first_step)


def call_of(night: Night, started: bool) -> Call | None:
    """None unless the night is being played on paper. `started` is about the last round that the app has."""
    if not (night.playing and night.rules.on_paper):
        return None
    room, first = night.room, 2 * night.round_number
    step = 2 * room.called + room.on_break if room.called >= night.round_number else first - (not started)
    return Call(night.rules, min(step, 2 * night.rules.rounds), first)
