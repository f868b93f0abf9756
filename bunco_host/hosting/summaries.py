"""What a finished night gives to its group's season and kitty, added up once and then kept in memory."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bunco_host.hosting.scorebook import Scorebook, books_of
from bunco_host.rules.tally import Totals
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.night import Night
from bunco_host.values.season_record import Share

#: Members' shares of nights, for all databases together. That is about 3,000 nights of twelve, and 10 MB.
MOST_SHARES = 45_000
#: A night takes as much memory again as this many.
_OWN_SIZE = 3


class Money(NamedTuple):
    """Cents, named as in its `Jar`."""

    for_kitty: int
    kept_back: int
    collected: int
    owed: int
    prizes_held: int


class Summary(NamedTuple):
    """It holds no names, so renaming a member leaves it true."""

    #: By member's id.
    shares: Mapping[int, Share]
    money: Money


class Kept:
    """Those that were used last. Each is given only for the fingerprint that its night had."""

    def __init__(self, most: int) -> None:
        self._most, self.size = most, 0
        self._lock = threading.Lock()
        self._nights: OrderedDict[tuple[Path, int], tuple[bytes, Summary]] = OrderedDict()

    def find(self, database: Path, fingerprints: Mapping[int, bytes]) -> dict[int, Summary]:
        found = {}
        with self._lock:
            for night, fingerprint in fingerprints.items():
                if (kept := self._nights.get((database, night))) and kept[0] == fingerprint:
                    self._nights.move_to_end((database, night))
                    found[night] = kept[1]
        return found

    def keep(self, database: Path, night: int, fingerprint: bytes, summary: Summary) -> None:
        with self._lock:
            if old := self._nights.pop((database, night), None):
                self.size -= _size(old[1])
            self._nights[database, night] = fingerprint, summary
            self.size += _size(summary)
            while self.size > self._most:
                _, (_, oldest) = self._nights.popitem(last=False)
                self.size -= _size(oldest)


# One for the process, since a limit for each of hundreds of open clubs would be no limit.
_kept = Kept(MOST_SHARES)


def summaries(db: Database, work: Work, nights: Sequence[Night]) -> list[tuple[Night, Summary]]:
    """In the same order, for finished nights that `work` has read from `db`."""
    fingerprints = work.fingerprints.of_nights([night.id for night in nights])
    found = _kept.find(db.path, fingerprints)
    if missing := [night for night in nights if night.id not in found]:
        members = work.players.members(*(night.id for night in missing))
        for book in books_of(work, missing):
            night = book.night.id
            found[night] = _summary(book, members)
            _kept.keep(db.path, night, fingerprints[night], found[night])
    return [(night, found[night.id]) for night in nights if night.id in found]


def _size(summary: Summary) -> int:
    return len(summary.shares) + _OWN_SIZE


def _summary(book: Scorebook, members: Mapping[int, int]) -> Summary:
    # One person can be two of a night's players, if she came back under another spelling.
    players = defaultdict(list)
    for player in book.roster.players:
        if player in members:
            players[members[player]].append(player)
    jar = book.jar
    return Summary(
        {member: _share(book, own) for member, own in players.items()},
        Money(jar.for_kitty, jar.kept_back, jar.collected, jar.owed, jar.prizes_held),
    )


def _share(book: Scorebook, players: list[int]) -> Share:
    totals = {player: book.totals.get(player, Totals()) for player in players}
    typed = {p for p in players if not {"wins", "losses"}.isdisjoint(dict(book.roster[p].typed))}
    lines = [line for p in players if p not in typed for line in book.sheets.get(p, {}).values()]
    lines.sort(key=lambda line: line.round_number)
    sheets = [own for p, own in totals.items() if (p in typed and own.played) or p in book.partly_known]
    return Share(
        played=bool(lines or sheets),
        results=bytes(line.won for line in lines if line.won is not None),
        typed=(sum(own.wins for own in sheets), sum(own.losses for own in sheets)) if sheets else None,
        buncos=sum(own.buncos for own in totals.values()),
        cents=sum(map(book.winnings, players)),
        partly_known=not book.partly_known.isdisjoint(players),
        unrecorded=tuple(
            name
            for name in ("wins", "buncos")
            if any(p in book.totals and book.known(p, name) is None for p in players)
        ),
    )
