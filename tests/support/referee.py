"""Makes each request of the app and of the oracle, and fails unless they agree."""

import datetime as dt
from collections import Counter
from dataclasses import asdict, fields
from functools import partial

from hypothesis import note

from bunco_host.files import bunco_file
from bunco_host.hosting import awarding, guests, moving, planning, rolls, room, scoring, slips, who_sat
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.rules.errors import HostError
from bunco_host.rules.results import decide
from bunco_host.rules.room import Ghost, Place
from tests.support.oracle.night import Ledger
from tests.support.oracle.refusals import Refused, Uncharted
from tests.support.oracle.results import Sheet, Slip
from tests.support.oracle.rolls import TALLIES
from tests.support.oracle.seats import is_person
from tests.support.party import Party

NOBODY = 10**9


class Referee:
    """A request is the name of a `Ledger` method and then its arguments."""

    def __init__(self, db, names, settings, seed, reached: Counter):
        note(f"plan {names}, {settings}, seed {seed}")
        # Whether a score is doubted can depend on the time, which the oracle does not keep.
        db.now = lambda: dt.datetime(2026, 12, 18, 19)
        self.party, self.ledger = Party(db, names, seed, **settings), Ledger(names, settings)
        self.reached = reached
        #: By round and table: each revision that it has had, and how it stood under the latest.
        self.revisions, self.stood = {}, {}
        self._compare(("plan",))

    def verdict(self, request):
        """The oracle's alone: the ledger that must follow, `Refused` or `Uncharted`."""
        try:
            return self.ledger.after(*request)
        except (Refused, Uncharted) as verdict:
            return verdict

    def ask(self, request):
        """Gives whether it was made and accepted."""
        verdict = self.verdict(request)
        if isinstance(verdict, Uncharted):
            return False
        note(repr(request))
        error = self._send(*request)
        if isinstance(verdict, Refused):
            assert error, f"{request} was accepted, although {verdict}"
            kinds = [why.kind for why in verdict.reasons]
            assert type(error).__name__ in kinds, f"{request} got {error!r}, but {verdict}"
            assert _stored(self.party.book) == _stored(self.book), (
                f"{request} was refused, but changed things"
            )
            if len(verdict.reasons) == 1:
                self.reached[verdict.reasons[0]] += 1
            return False
        assert error is None, f"{request} should be accepted, but got {error!r}"
        self.ledger = verdict
        self._compare(request)
        self.reached[request[0]] += 1
        return True

    def insist(self, request):
        assert self.ask(request), f"The night is stuck at {request}: {self.verdict(request)}"

    def export(self):
        return bunco_file.read_file(bunco_file.write_file(self.party.do(export_night)))

    def hand_over(self, other_db):
        [imported] = bunco_file.import_record(other_db, self.export())
        assert imported.taken, imported
        _check_agreement(scorebook(other_db, imported.id), self.ledger)

    def _compare(self, request):
        self.book = self.party.book
        assert self.book.night.status == self.ledger.status, f"The night should be {self.ledger.status}"
        self.ledger.watch_seats([_named(self.book, seats) for seats in self.book.rounds[-1].seating])
        self.ledger.watch_draws([_named(self.book, award.winners) for award in self.book.awards])
        _check_agreement(self.book, self.ledger)
        for round_, tables in zip(self.book.rounds, self.ledger.rounds, strict=True):
            for theirs, ours in zip(round_.tables, tables, strict=True):
                self._watch_revision((round_.number, theirs.number), theirs.revision, ours, request)

    def _watch_revision(self, place, revision, table, request):
        stands = table.seats, table.result, table.claim, table.rolled
        if table.revision is not None and stands == self.stood[place]:
            assert revision == table.revision, f"Table {place} went stale, though nothing there changed"
        else:
            assert revision not in self.revisions.setdefault(place, set()), f"Table {place} reused a revision"
            self.revisions[place].add(revision)
            self.stood[place] = stands
            table.watch(revision, request)

    def _send(self, action, *args):
        """Gives the app's refusal, if there is one."""
        function, *args = self._translated(action, args)
        try:
            self.party.do(function, *args)
        except HostError as error:
            return error
        return None

    def _sitters(self, names):
        ids = {player.name: player.id for player in self.book.roster.players.values()}
        return tuple(ids.get(name, NOBODY) if is_person(name) else Ghost(name) for name in names)

    def _translated_slip(self, action, slip, *args):
        sent = slips.Slip(*slip._replace(seats=self._sitters(slip.seats)))
        match action, *args:
            case "hand_in", score, sure:
                return slips.hand_in, sent, _decided(score), sure
            case "tap", who, *rest:
                return rolls.tap, sent, *self._sitters([who]), *rest
        return getattr(slips, action), sent, *args

    def _translated(self, action, args):
        sitters = self._sitters
        match action, *args:
            case _, Slip(), *_:
                return self._translated_slip(action, *args)
            case "who_sat", round_number, number, seat, *rest:
                return who_sat.correct, round_number, Place(number, seat), *rest
            case "come_back" | "leave" | "substitute" | "cancel_arrival", name, *rest:
                return getattr(guests, action), *sitters([name]), *rest
            case "record", *table, result:
                return scoring.record, *table, result and _decided(result)
            case "report", *table, seats, result:
                return scoring.report, *table, sitters(seats), _decided(result)
            case "rearrange", *table, seats, winner, by_phone:
                return scoring.rearrange, *table, sitters(seats), winner, by_phone
            case "swap_players", number, seen:
                places = [Place(*chair) for chair in seen.values()]
                return scoring.swap_players, number, dict(zip(sitters(seen), places, strict=True))
            case "settle_tie", index, winners, seen:
                return awarding.settle_tie, index, sitters(winners), seen and sitters(seen)
            case "draw_again", index, name:
                return awarding.draw_again, index, *sitters([name])
        module = {"arrive": guests, "change_rules": planning, "switch": room}.get(action, moving)
        return getattr(module, action), *args


def _decided(entered):
    tallies = {name: getattr(entered, name) for name in TALLIES}
    return decide(entered.team_points, entered.named, player_points=entered.player_points, **tallies)


def _stored(book):
    return book.night, book.rounds, book.roster.players, book.awards


def _result(result):
    names = ("points", "player_points", "winner", *TALLIES)
    return result and {name: getattr(result, name) for name in names}


def _named(book, sitters):
    return tuple(s.number if isinstance(s, Ghost) else book.roster[s].name for s in sitters)


def _check_agreement(book, ledger):
    shown, expected = as_shown(book), as_it_should_be(ledger)
    for subject in expected | shown:
        theirs, ours = shown.get(subject), expected.get(subject)
        assert theirs == ours, f"The app's {subject}: {theirs}\nShould be: {ours}"


def _total(totals, name):
    return totals.span("buncos")[0] or 0 if name == "first_bunco" else getattr(totals, name)


def as_shown(book):
    """The app's scorebook, in the oracle's terms."""
    named = partial(_named, book)
    sheets = {
        book.roster[player].name: {field.name: _total(totals, field.name) for field in fields(Sheet)}
        for player, totals in book.totals.items()
    }
    return {
        "status": book.night.status,
        "guests": {player.name: player.here for player in book.roster.players.values()},
        "no-shows": {player.name for player in book.roster.players.values() if player.id not in book.totals},
        **{
            f"round {r.number}, table {t.number}": (
                named(t.seats),
                _result(t.result),
                _result(t.claim),
                {name: t.tally(name) for name in TALLIES},
            )
            for r in book.rounds
            for t in r.tables
        },
        "totals": {name: sheet for name, sheet in sheets.items() if sheet != asdict(Sheet())},
        "pot": book.pot.total,
        "buy-ins": {
            frozenset(named(p for p, payer in book.on_buy_in_of.items() if payer == one.id))
            for one in book.payers
        },
        "filled places": [bool(a.shared_with) for a in book.awards],
        "awards": [
            {"winners": named(a.winners), "cents": a.cents, "tied": named(a.tied), "waiting": a.waiting}
            for a in book.awards
        ],
        "held": book.pot.held,
        "left over": book.pot.left_over,
    }


def as_it_should_be(ledger):
    outcomes = ledger.outcomes()
    return {
        "status": ledger.status,
        "guests": {name: guest.here for name, guest in ledger.guests.items()},
        "no-shows": {name for name, guest in ledger.guests.items() if guest.no_show},
        **{
            f"round {round_number}, table {number}": (t.seats, _result(t.result), _result(t.claim), t.rolled)
            for round_number, tables in enumerate(ledger.rounds, 1)
            for number, t in enumerate(tables, 1)
        },
        "totals": {name: vars(sheet) for name, sheet in ledger.sheets().items()},
        "pot": ledger.pot(),
        "buy-ins": set(map(frozenset, ledger.buy_ins())),
        "filled places": [o.filled for o in outcomes],
        "awards": [
            {"winners": o.winners, "cents": o.shares, "tied": o.tied, "waiting": o.waiting} for o in outcomes
        ],
        "held": sum(outcome.money for outcome in outcomes if outcome.open),
        "left over": ledger.left_over(),
    }
