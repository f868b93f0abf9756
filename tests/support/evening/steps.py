"""The end of a night, played at random on several devices."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import cycle
from random import Random

from bunco_host.hosting import guests, moving, room, scoring
from bunco_host.rules.errors import HostError
from bunco_host.rules.room import places
from tests.support.evening.ledger import Entry, Ledger, buncos_in, total
from tests.support.evening.puppet import BAD_WIFI

#: How often each step is drawn.
ANYONE = {"bunco": 5, "one_fewer": 2, "type_points": 5, "partners": 1, "answer": 3, "wifi": 4, "reload": 2}
HOST = ANYONE | {"go_on": 2, "choose": 3}
PHONE = ANYONE | {"roll": 6, "undo": 3, "count_once": 2, "hand_in": 3}
ROOM = {"latecomer": 1, "leaver": 1, "substitute": 2, "swap": 2}
STEPS_IN_A_ROUND = 22


class Evening:
    """A step says what it did, or nothing if it could not be done."""

    def __init__(self, seed, night, tablet, phones):
        self.rng, self.night, self.tablet, self.devices = Random(seed), night, tablet, [tablet, *phones]
        self.ledger, self.revision = Ledger(night), None
        self.scores = cycle(self.rng.sample(range(22, 100), 78))
        self.newcomers = (f"Late{number}" for number in range(1000))
        #: Whose Buncos each device has tapped in each round: on the card, and in the tally.
        self.tapped, self.rolled = defaultdict(list), defaultdict(list)
        #: Every step that was done and every notice that came up.
        self.story = []

    def play(self):
        while self.night.book.night.playing:
            self.mingle(STEPS_IN_A_ROUND)
            self.note("room", self.move())
            if self.rng.random() < 0.4:
                self.mingle(5)
                self.note("room", self.take_back())
        self.mingle(6)
        # She may still be correcting an earlier round.
        self.tablet.open(self.night.url)
        for device in self.devices * 2:
            device.wifi = "up"
            self.catch_up(device, poll=True)
        for device in self.devices:
            self.ledger.told += [(device.name, notice["words"]) for notice in device.screen["notices"]]

    def mingle(self, steps):
        while steps:
            if self.rng.random() < 0.07:
                done = self.note("room", self.draw(ROOM)())
            else:
                device = self.rng.choice(self.devices)
                self.catch_up(device, poll=self.rng.random() < 0.5)
                step = self.draw(HOST if device is self.tablet else PHONE)
                done = self.note(f"{device.name} ({device.wifi})", step(device))
                self.catch_up(device)
            steps -= bool(done)

    def draw(self, weights):
        return getattr(self, self.rng.choices([*weights], weights.values())[0])

    def note(self, who, what):
        if what:
            self.story.append(f"{who}: {what}")
        return what

    def catch_up(self, device, poll=False):
        before = device.screen["notices"]
        device.settle(poll)
        self.note(device.name, poll and "polls")
        for notice in device.screen["notices"]:
            self.note(device.name, notice not in before and f"sees {notice['words']!r}")
        if self.revision != (revision := self.night.do(room.pulse).revision):
            self.revision = revision
            self.ledger.stored()

    # On a device.

    def wifi(self, device):
        device.wifi = self.rng.choice(BAD_WIFI) if device.wifi == "up" else "up"
        return f"Wi-Fi is {device.wifi}"

    def reload(self, device):
        unsent = "Not sent yet" in device.screen["unsent"]
        device.reload()
        return "reloads, with something unsent" if unsent else "reloads"

    def open_card(self, device, mode="result"):
        if device is not self.tablet:
            device.tap("#early:not([open]) > summary")
            device.tap(f"[name=mode][value={mode}]:not(:checked)")
        return self.rng.choice(device.screen["cards"] or [None])

    def guest(self, card):
        return self.rng.choice([name for name in card["names"] if name != "Ghost"] or [None])

    def bunco(self, device):
        card = self.open_card(device)
        return card and self.count(device, card, self.guest(card), 1)

    def one_fewer(self, device):
        """Only one of her own, since two people taking off the same Bunco take off one."""
        card, own = self.open_card(device), self.tapped[device, device.screen["round"]]
        return card and own and self.count(device, card, own[-1], -1)

    def count(self, device, card, name, step):
        if name not in card["names"]:
            return None
        seat, round_ = card["names"].index(name), device.screen["round"]
        if not device.tap(f"#table-{card['table']} [data-step='{step}']", seat):
            return None
        assert device.card(card["table"])["buncos"][seat] == card["buncos"][seat] + step
        self.ledger.buncos[name, round_] += step
        own = self.tapped[device, round_]
        own.append(name) if step > 0 else own.pop()
        return f"{step:+} Bunco for {name} in round {round_}"

    def type_points(self, device):
        card = self.open_card(device)
        if not (card and device.tap(f"#table-{card['table']} .box")):
            return None
        keys = [*str(next(self.scores)), "Next", str(self.rng.randrange(10)), "Next"]
        for key in keys[: self.rng.choice([2, 4, 5, 5, 5])]:
            before = device.card(card["table"])["points"]
            if not device.tap(f"[data-key='{key}']"):
                break
            if key != "Next":
                self.enter(device, card, device.card(card["table"])["points"], before)
        return f"types {device.card(card['table'])['points']} up to {key} for {card['names']}"

    def enter(self, device, card, points, over, running=False):
        entry = Entry(device.name, device.screen["round"], card["table"], card["names"], points, running)
        self.ledger.enter(entry, over)

    def roll(self, device):
        card = self.open_card(device, "tally")
        if not (card and (name := self.guest(card))):
            return None
        seat, before, is_bunco = card["names"].index(name), device.screen["tally"], self.rng.random() < 0.6
        button = (f".roll--buncos[data-seat='{seat}']", 0) if is_bunco else (".roll--plain", seat)
        if not device.tap(*button):
            return None
        assert device.screen["tally"] != before
        self.enter(device, card, device.screen["tally"], before, running=True)
        if is_bunco:
            self.ledger.buncos[name, device.screen["round"]] += 1
            self.rolled[device, device.screen["round"]].append(name)
        return f"tallies {device.screen['tally']}{f', with a Bunco for {name}' * is_bunco}"

    def undo(self, device):
        card, before = self.open_card(device, "tally"), device.screen
        if not (card and device.tap("#undo")):
            return None
        was_bunco = total(before["tally"]) - total(device.screen["tally"]) == 21
        name = was_bunco and self.untally(device, before)
        self.enter(device, card, device.screen["tally"], before["tally"], running=True)
        return f"undoes {f'a Bunco for {name}' if name else 'a roll'}"

    def count_once(self, device):
        card, before = self.open_card(device, "tally"), device.screen
        if not (card and device.tap("#same-roll")):
            return None
        name = self.untally(device, before)
        self.rolled[device, before["round"]].append(None)
        return f"counts a Bunco for {name} once"

    def untally(self, device, before):
        """If the screen shows that she keeps it, someone has already tapped the minus for it."""
        name = self.rolled[device, before["round"]].pop()
        unchanged = all(before[part] == device.screen[part] for part in ("cards", "notices"))
        if name and not (unchanged and name in before["cards"][0]["names"]):
            self.ledger.buncos[name, before["round"]] -= 1
        return name

    def hand_in(self, device):
        card, points = self.open_card(device, "tally"), device.screen["tally"]
        if not (card and points[0] != points[1] and device.tap("#hand-in")):
            return None
        self.enter(device, card, points, points)
        return f"hands in {points} for {card['names']}"

    def partners(self, device):
        card = self.open_card(device)
        if not (card and device.tap(f"#table-{card['table']} .card__partners")):
            return None
        self.ledger.repartnered.add((device.screen["round"], card["table"]))
        return f"other partners at table {card['table']}"

    def answer(self, device):
        """Any button of the first notice. The first button dismisses it."""
        if not device.screen["notices"]:
            return None
        words, buttons = (notice := device.screen["notices"][0])["words"], notice["buttons"]
        if not device.tap("#not-saved button", chosen := self.rng.randrange(len(buttons))):
            return None
        if chosen == 0:
            self.ledger.told.append((device.name, words))
            self.write_off(device, words)
        elif theirs := re.search(r"got there first: (\d+)–(\d+)", words):
            for mine in (entry for entry in self.ledger.entries if entry.is_in(words)):
                self.ledger.choose([mine], self.ledger.at(mine.round, mine.table, theirs.groups()))
        return f"answers {buttons[chosen]}"

    def write_off(self, device, notice):
        """Undoing a Bunco that she knows was not saved takes nothing away."""
        for name, round_ in buncos_in(notice).elements():
            if name in (rolled := self.rolled[device, round_]):
                rolled[-1 - rolled[::-1].index(name)] = None

    def choose(self, device):
        for card in device.screen["cards"]:
            claim = re.search(r"phone says (\d+)–(\d+)", card["notes"])
            choice, place = self.rng.choice(["keep", "accept"]), (device.screen["round"], card["table"])
            stored = self.stored_points(*place)
            if claim and device.tap(f"#table-{card['table']} [value='act={choice}']"):
                if choice == "accept":
                    self.ledger.choose(self.ledger.at(*place, claim.groups()), self.ledger.at(*place, stored))
                return f"{choice}s, where the phone says {claim[1]}–{claim[2]}"
        return None

    def stored_points(self, round_, number):
        tables = (
            t for r in self.night.book.rounds if r.number == round_ for t in r.tables if t.number == number
        )
        return [str(points) for table in tables if table.result for points in table.result.points]

    def go_on(self, device):
        return device.tap(".masthead__back, #go, .action-bar .button--go") and "taps the big button"

    # In the room, as if on the laptop.

    def attempt(self, words, function, *args):
        with suppress(HostError):
            self.night.do(function, *args)
            return words

    def someone(self):
        player = self.rng.choice(self.night.seated)
        return player, self.night.name(player)

    def latecomer(self):
        return self.attempt("a latecomer", guests.arrive, next(self.newcomers))

    def leaver(self):
        player, name = self.someone()
        return self.attempt(f"{name} leaves", guests.leave, player)

    def substitute(self):
        player, name = self.someone()
        return self.attempt(f"a substitute for {name}", guests.substitute, player, next(self.newcomers))

    def swap(self):
        round_, (one, name), (other, other_name) = self.night.round, self.someone(), self.someone()
        seen = {player: places(round_.seating)[player] for player in (one, other)}
        return self.attempt(f"{name} swaps with {other_name}", scoring.swap_players, round_.number, seen)

    def take_back(self):
        return self.attempt("takes back the move", moving.take_back_move, self.night.round.number - 1)

    def move(self):
        """The host enters what is missing, turns down any dispute, and moves on. Or she finishes early."""
        night, round_ = self.night, self.night.round
        if round_.number == night.book.night.rules.rounds and self.rng.random() < 0.3:
            return self.attempt("finishes early", moving.finish)
        for table in round_.tables:
            if table.owes or table.claim:
                points = table.result.points if table.result else (next(self.scores), 10)
                names = [*map(night.name, table.seats)]
                self.ledger.enter(Entry("laptop", round_.number, table.number, names, [*map(str, points)]))
                night.record(table.number, points, buncos=table.tally("buncos"))
        night.do(moving.close_round, round_.number)
        if self.rng.random() < 0.6:
            night.roll()
        return f"closes round {round_.number}"
