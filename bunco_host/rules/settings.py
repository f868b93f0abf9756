"""The kinds of value that a house rule can have.

Each kind knows three ways in: `read` judges new input, `stored` takes what was once accepted, and
`from_typed` turns a form's text into input.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

from bunco_host.rules.checks import (
    LEEWAY,
    Choice,
    members,
    one_of,
    short_text,
    stored_text,
    typed_number,
    whole_number,
    yes_or_no,
)
from bunco_host.rules.counts import COUNTS, MAX_COUNT_NAME, MAX_OWN_COUNTS
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import MAX_CENTS, Share, read_amount, read_worth, show_amount
from bunco_host.rules.names import repeated
from bunco_host.rules.prizes import Prize, read_prizes, stored_prizes

Value = TypeVar("Value")


class Part(StrEnum):
    """Where on the form a rule is asked for."""

    NIGHT = "night"
    MOVING = "moving"
    HOUSE = "house"
    PRIZES = "prizes"
    SCORE = "score"


@dataclass(frozen=True)
class Setting(ABC, Generic[Value]):
    default: Value
    _: KW_ONLY
    label: str
    #: Its name at the start of a sentence, such as “The target”.
    called: str
    part: Part
    #: Whether it may change once play has started. Not if that would change the meaning of rounds played.
    in_play: bool
    #: The first version of the night file that can hold a value other than the default.
    since: int
    hint: str = ""

    @abstractmethod
    def read(self, given: object, name: str, current: Value) -> Value:
        """The value that this JSON gives, within today's limits."""

    def stored(self, given: object, name: str, damaged: Callable[[str], None]) -> Value:
        """The value that this JSON holds, or the default if it cannot be played with."""
        try:
            return self._playable(given, name)
        except Invalid:
            pass
        damaged(name)
        return self.default

    def _playable(self, given: object, name: str) -> Value:
        return self.read(given, name, self.default)

    def to_json(self, value: Value) -> object:
        return value

    def as_label(self, value: Value) -> str:
        return str(value)

    def as_typed(self, value: Value, currency: str) -> str:
        return str(value)

    def from_typed(self, text: str, name: str, currency: str) -> object:
        return text


@dataclass(frozen=True, kw_only=True)
class OneOf(Setting[Choice]):
    labels: Mapping[Choice, str]

    def __post_init__(self) -> None:
        if missing := set(type(self.default)) - set(self.labels):
            raise ValueError(f"{self.called} has no label for: {', '.join(sorted(missing))}")

    def read(self, given: object, name: str, current: Choice) -> Choice:
        return one_of(type(self.default), given, self.called, name)

    def as_label(self, value: Choice) -> str:
        return self.labels[value]


@dataclass(frozen=True, kw_only=True)
class Bounded(Setting[Value]):
    """What the kinds of whole number have in common."""

    low: int
    high: int

    def _within_limits(self, given: object, name: str) -> int:
        return whole_number(given, self.called, self.low, self.high, name)

    def _within_reason(self, given: object) -> int:
        return whole_number(given, self.called, min(self.low, 1), self.high * LEEWAY)

    def from_typed(self, text: str, name: str, currency: str) -> object:
        return typed_number(text)


@dataclass(frozen=True, kw_only=True)
class Number(Bounded[int]):
    #: Picked from a list, instead of typed.
    listed: bool = False

    def read(self, given: object, name: str, current: int) -> int:
        return self._within_limits(given, name)

    def _playable(self, given: object, name: str) -> int:
        return self._within_reason(given)


class OptionalNumber(Bounded[int | None]):
    def read(self, given: object, name: str, current: int | None) -> int | None:
        return None if given is None else self._within_limits(given, name)

    def _playable(self, given: object, name: str) -> int | None:
        return None if given is None else self._within_reason(given)

    def as_typed(self, value: int | None, currency: str) -> str:
        return "" if value is None else str(value)

    def from_typed(self, text: str, name: str, currency: str) -> object:
        return typed_number(text) if text else None


@dataclass(frozen=True, kw_only=True)
class Amount(Number):
    """Money, in cents."""

    low: int = 0
    high: int = MAX_CENTS

    def read(self, given: object, name: str, current: int) -> int:
        return whole_number(given, f"{self.called}, in cents,", self.low, self.high, name)

    def as_typed(self, value: int, currency: str) -> str:
        return show_amount(value, currency) if value else ""

    def from_typed(self, text: str, name: str, currency: str) -> object:
        return read_amount(text, currency, name) if text else 0


class Switch(Setting[bool]):
    def read(self, given: object, name: str, current: bool) -> bool:
        return yes_or_no(given, self.called, name)

    def as_typed(self, value: bool, currency: str) -> str:
        """A ticked box reads as `True`, and an empty one as nothing."""
        return str(value) if value else ""

    def from_typed(self, text: str, name: str, currency: str) -> object:
        return bool(text)


@dataclass(frozen=True, kw_only=True)
class Text(Setting[str]):
    limit: int
    #: Typed in a box of several lines.
    long: bool = False

    def read(self, given: object, name: str, current: str) -> str:
        return short_text(given, self.called, self.limit, name)

    def _playable(self, given: object, name: str) -> str:
        return stored_text(given, self.called, self.limit)


class OwnCounts(Setting[tuple[str, ...]]):
    def read(self, given: object, name: str, current: tuple[str, ...]) -> tuple[str, ...]:
        if not isinstance(given, list | tuple) or len(given) > MAX_OWN_COUNTS:
            raise Invalid(f"{self.called} must be a list of at most {MAX_OWN_COUNTS} names.", name)
        names = tuple(short_text(each, "A count’s name", MAX_COUNT_NAME, name) for each in given)
        for each in names:
            if not each or not each.isprintable():
                raise Invalid("Give each count a name in plain letters, such as “Snake eyes”.", name)
            if each.casefold() in (*COUNTS, "wins", "losses", "points", "id"):
                raise Invalid(f"The app has its own use for “{each}”. Choose another name.", name)
        if twice := repeated(names):
            raise Invalid(f"“{twice[0]}” is listed twice.", name)
        return names

    def to_json(self, value: tuple[str, ...]) -> object:
        return list(value)

    def as_typed(self, value: tuple[str, ...], currency: str) -> str:
        return ", ".join(value)

    def from_typed(self, text: str, name: str, currency: str) -> object:
        return [each for each in map(str.strip, text.replace(";", ",").split(",")) if each]


class SumOrShare(Setting[Share]):
    def read(self, given: object, name: str, current: Share) -> Share:
        parts = {} if given is None else members(given, self.called, ("cents", "percent"))
        if len(parts) > 1:
            raise Invalid(f"{self.called} is a fixed amount or a percentage: give only one.", name)
        return Share(
            whole_number(parts.get("cents", 0), f"{self.called}, in cents,", 0, MAX_CENTS, name),
            whole_number(parts.get("percent", 0), "A percentage", 0, 100, name),
        )

    def to_json(self, value: Share) -> object:
        return {part: figure for part, figure in value._asdict().items() if figure} or None

    def as_typed(self, value: Share, currency: str) -> str:
        return (
            f"{value.percent}%"
            if value.percent
            else show_amount(value.cents, currency)
            if value.cents
            else ""
        )

    def from_typed(self, text: str, name: str, currency: str) -> object:
        if "gift" in (worth := read_worth(text, currency, field=name)) and text:
            raise Invalid("Type an amount such as 10, or a share such as 20%.", name)
        return worth if text else None


class Prizes(Setting[tuple[Prize, ...]]):
    def read(self, given: object, name: str, current: tuple[Prize, ...]) -> tuple[Prize, ...]:
        return read_prizes(given, current)

    def stored(self, given: object, name: str, damaged: Callable[[str], None]) -> tuple[Prize, ...]:
        if not isinstance(given, list | tuple):
            damaged(name)
            return self.default
        if len(prizes := stored_prizes(given)) < len(given):
            damaged(name)
        return prizes

    def to_json(self, value: tuple[Prize, ...]) -> object:
        return [prize.to_json() for prize in value]


def declare(setting: Setting[Value]) -> Value:
    """A dataclass field that carries its setting, and has its type and default."""
    return field(default=setting.default, metadata={"setting": setting})
