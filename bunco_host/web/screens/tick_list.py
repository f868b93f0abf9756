"""The verdicts on a guest list, as check boxes over the names box.

The box holds who is coming, and a check only puts a name in it or takes one out. The verdicts travel in one
hidden field, so nothing is stored before she saves and an old page means what it shows.
"""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bunco_host.files.guest_lists import MAX_LINES, Entry, GuestList, Judgment, Payment, Verdict
from bunco_host.rules.checks import tidy
from bunco_host.rules.names import MAX_PLAYERS, name_key

#: Every line of the longest list, and the names that were in the box before it.
MAX_TICKS = MAX_LINES + MAX_PLAYERS + 1
_MOST_UNPACKED = 16 * 2**20
_ALREADY = Judgment(Verdict.COMING, "Already on your list", True)


@dataclass
class TickList:
    entries: list[Entry] = field(default_factory=list)
    #: Places in `entries`.
    checked: set[int] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)
    #: What the box held before it was read, in case she wants it exactly as she typed it.
    pasted: list[str] = field(default_factory=list)

    @classmethod
    def unpacked(cls, packed: str) -> "TickList":
        """Anything but our own packing gives an empty one, which leaves the box as it is."""
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_UNPACKED)
            rows, checked, remarks, pasted = json.loads(text)
            entries = [_entry(*row) for row in rows[:MAX_TICKS]]
            places = set(checked).intersection(range(len(entries)))
            return cls(entries, set(map(int, places)), _texts(remarks[:20]), _texts(pasted[:MAX_PLAYERS]))
        except (ValueError, TypeError, LookupError, RecursionError, zlib.error):
            return cls()

    @property
    def packed(self) -> str:
        if not (self.entries or self.remarks):
            return ""
        rows = [(e.name, *e.judgment, e.said, e.note, e.payment.name) for e in self.entries]
        text = json.dumps([rows, sorted(self.checked), self.remarks, self.pasted], ensure_ascii=False)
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
        named, in_box = {_key(entry.name) for entry in people}, set(map(_key, lines))
        # An earlier list that she has cleared out of the box is done with.
        earlier = self.entries if lines and len(self.entries) + len(found.entries) <= MAX_LINES else []
        repeated = named | {_key(entry.name) for entry in found.entries}
        earlier = [entry for entry in earlier if _key(entry.name) not in repeated]
        others = in_box - named - {_key(entry.name) for entry in earlier}
        by_first_name = {_key(entry.name).partition(" ")[0]: entry.name for entry in people}
        typed = [_typed(line, by_first_name) for line in lines if _key(line) in others]
        self.entries, self.remarks = [*found.entries, *earlier, *typed], found.remarks
        self.checked = {place for place, entry in enumerate(found.entries) if entry.judgment.seated}
        return _with_only(lines, named, found.names)


def _with_only(lines: list[str], keys: Collection[str], names: list[str]) -> list[str]:
    """Of the lines with these keys, just `names`. Each that is there already keeps its place and spelling."""
    wanted, box = Counter(map(_key, names)), []
    for line in [*lines, *names]:
        if (key := _key(line)) not in keys or wanted[key] > 0:
            wanted[key] -= 1
            box.append(line)
    return box


def _typed(line: str, by_first_name: dict[str, str]) -> Entry:
    if whole := by_first_name.get(_key(line)):
        return Entry(tidy(line), _ALREADY.doubted(f"Already on your list, and may be {whole}", seated=True))
    return Entry(tidy(line), _ALREADY)


def _has_news(entry: Entry) -> bool:
    return bool(entry.note) or entry.payment is Payment.UNCLEAR


def _key(name: str) -> str:
    return name_key(tidy(name))


def _texts(values: Iterable[str]) -> list[str]:
    return list(map(tidy, values))


def _entry(name: str, verdict: str, reason: str, seated: bool, said: str, note: str, payment: str) -> Entry:
    name, reason, said, note = _texts([name, reason, said, note])
    return Entry(name, Judgment(Verdict(verdict), reason, bool(seated)), said, note, Payment[payment])
