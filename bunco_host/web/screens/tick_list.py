"""The verdicts on a guest list, as check boxes over the names box.

The box holds who is coming, and a check only puts a name in it or takes one out. The verdicts travel in one
hidden field, so nothing is stored before she saves and an old page means what it shows.
"""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from bunco_host.files.guest_lists import MAX_LINES, Entry, GuestList, Judgment, Payment, Verdict
from bunco_host.rules.checks import tidy
from bunco_host.rules.names import MAX_PLAYERS, name_key

#: Every line of the longest list, and the names that were in the box before it.
MAX_TICKS = MAX_LINES + MAX_PLAYERS + 1
_MOST_UNPACKED = 16 * 2**20
_ALREADY = Judgment(Verdict.COMING, "Already on your list", True)
_NAMESAKE = _ALREADY.doubted("Your list has more people with this name than the new one has", seated=True)


@dataclass
class TickList:
    entries: list[Entry] = field(default_factory=list)
    #: Places in `entries`.
    checked: set[int] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)
    #: What the box held before it was read, in case she wants it exactly as she typed it.
    pasted: list[str] = field(default_factory=list)
    #: If she answered a question about it, the names among those lines. She may want to be asked again.
    before_question: list[str] | None = None
    #: A whole tick list, packed, while she has the box exactly as she typed it.
    set_aside: str = ""

    @classmethod
    def unpacked(cls, packed: str) -> "TickList":
        """Anything but our own packing gives an empty one, which leaves the box as it is."""
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_UNPACKED)
            rows, checked, remarks, pasted, before, aside = json.loads(text)
            entries = [_entry(*row) for row in rows[:MAX_TICKS]]
            places = set(checked).intersection(range(len(entries)))
            # Tabs divide its columns, so they stay.
            pasted = ["\t".join(_texts(line.split("\t"))) for line in map(str, pasted[:MAX_PLAYERS])]
            before = None if before is None else _texts(before[:MAX_PLAYERS])
            return cls(entries, set(map(int, places)), _texts(remarks[:20]), pasted, before, tidy(aside))
        except (ValueError, TypeError, LookupError, RecursionError, zlib.error):
            return cls()

    @property
    def packed(self) -> str:
        if not (self.entries or self.remarks or self.set_aside):
            return ""
        rows = [(e.name, *e.judgment, e.said, e.note, e.payment.name) for e in self.entries]
        parts = [rows, sorted(self.checked), self.remarks, self.pasted, self.before_question, self.set_aside]
        text = json.dumps(parts, ensure_ascii=False)
        return base64.b64encode(zlib.compress(text.encode(errors="replace"))).decode()

    @property
    def names(self) -> list[str]:
        return [self.entries[place].name for place in sorted(self.checked)]

    @property
    def groups(self) -> dict[Verdict, list[tuple[int, Entry]]]:
        """Within each, those with something more to know come first."""
        ordered = sorted(enumerate(self.entries), key=lambda row: not _has_news(row[1]))
        groups = {each: [row for row in ordered if row[1].judgment.verdict is each] for each in Verdict}
        return {verdict: rows for verdict, rows in groups.items() if rows}

    def tick(self, sent: Collection[str], lines: list[str]) -> list[str]:
        """The box after her taps. A script may have made the same changes already."""
        now = {place for place in range(len(self.entries)) if str(place) in sent}
        tapped = {_key(self.entries[place].name) for place in now ^ self.checked}
        self.checked = now
        return _with_only(lines, tapped, [name for name in self.names if _key(name) in tapped])

    def respell(self, place: int, name: str) -> None:
        self.entries[place] = replace(self.entries[place], name=name)

    def follow(self, lines: list[str]) -> None:
        """Checks exactly those who are in the box. Of namesakes, one who is checked stays so."""
        left, were = Counter(map(_key, lines)), self.checked
        self.checked = set()
        for place in sorted(range(len(self.entries)), key=lambda place: place not in were):
            if left[key := _key(self.entries[place].name)]:
                left[key] -= 1
                self.checked.add(place)

    def take_in(self, found: GuestList, lines: list[str]) -> list[str]:
        """The box after another list is read, which has the last word on everyone that it names."""
        people = [entry for entry in found.entries if entry.judgment.verdict is not Verdict.NOT_A_NAME]
        named = Counter(_key(entry.name) for entry in people)
        # An earlier list that she has cleared out of the box is done with.
        earlier = self.entries if lines and len(self.entries) + len(found.entries) <= MAX_LINES else []
        repeated = {_key(entry.name) for entry in found.entries}
        earlier = [entry for entry in earlier if _key(entry.name) not in repeated]
        # One Linda on the list speaks for only one of two in the box.
        rows, typed, namesakes = named + Counter(_key(entry.name) for entry in earlier), [], []
        for name in map(tidy, lines):
            rows[key := _key(name)] -= 1
            if rows[key] < 0:
                typed.append(Entry(name, _NAMESAKE if key in named else _ALREADY))
                namesakes += [name] * (key in named)
        self.entries, self.remarks = [*found.entries, *_beside([*earlier, *typed], people)], found.remarks
        self.checked = {place for place, entry in enumerate(found.entries) if entry.judgment.seated}
        self.checked.update(range(len(self.entries) - len(typed), len(self.entries)))
        return _with_only(lines, named, [*found.names, *namesakes])


def _with_only(lines: list[str], keys: Collection[str], names: list[str]) -> list[str]:
    """Of the lines with these keys, just `names`. Each that is there already keeps its place and spelling."""
    wanted, box = Counter(map(_key, names)), []
    for line in [*lines, *names]:
        if (key := _key(line)) not in keys or wanted[key] > 0:
            wanted[key] -= 1
            box.append(line)
    return box


def _beside(earlier: list[Entry], people: list[Entry]) -> list[Entry]:
    """With a doubt about each who may be one of `people`, as “Bev” may be “Bev Cho”, either way around."""
    whole = {_key(entry.name): entry.name for entry in people}
    first = {key.partition(" ")[0]: name for key, name in whole.items() if " " in key}

    def judged(entry: Entry) -> Entry:
        key = _key(entry.name)
        other = whole.get(key.partition(" ")[0]) if " " in key else first.get(key)
        doubt = entry.judgment.doubted(f"Already on your list, and may be {other}", seated=True)
        return replace(entry, judgment=doubt) if other else entry

    return list(map(judged, earlier))


def _has_news(entry: Entry) -> bool:
    return bool(entry.note) or entry.payment is Payment.UNCLEAR


def _key(name: str) -> str:
    return name_key(tidy(name))


def _texts(values: Iterable[str]) -> list[str]:
    return list(map(tidy, values))


def _entry(name: str, verdict: str, reason: str, seated: bool, said: str, note: str, payment: str) -> Entry:
    name, reason, said, note = _texts([name, reason, said, note])
    return Entry(name, Judgment(Verdict(verdict), reason, bool(seated)), said, note, Payment[payment])
