"""Hosts who change one group at random and swap its file, and a judge that knows nothing of how files merge.

Nearly every change writes something that has never been written before, called a token here. The judge
knows only which tokens each computer shows, and which ones somebody has done away with on purpose.
"""

import datetime as dt
from collections import defaultdict
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

from bunco_host.files.bunco_file import read_file, take_over, write_file
from bunco_host.hosting import booking, groups, kitty, leaving, moving, planning, reading, replies, scoring
from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.results import decide
from bunco_host.values.booking import Booking
from bunco_host.values.kitty_line import KittyLine

#: Names that several hosts may add, and so are no tokens.
NEWCOMERS = ["Zoë", "Yan"]
#: Two are close enough to be taken for the same evening.
DATES = [dt.date(2027, 1, 5), dt.date(2027, 1, 12), dt.date(2027, 3, 5)]


class View(NamedTuple):
    """A group as its host sees it."""

    everything: dict
    #: For each token, words of which a question about it would use at least one.
    tokens: dict
    #: The tokens of people who are on some night's list, and so cannot be removed.
    listed: set
    #: By key, the name and then the scores of every night on the computer, in the group or not.
    nights: dict

    @property
    def in_nights(self):
        return {token for tokens in self.nights.values() for token in tokens}


def day(date):
    return f"{date:%B} {date.day}, {date.year}"


def view_of(db, group_id):
    with db.reading() as work:
        group, every_night = work.groups.get(group_id), work.nights.all()
        schedule, said = work.schedules.of_group(group_id), work.schedules.replies(group_id)
        lines, on_lists = work.kitties.lines(group_id), work.groups.nights_by_member(group_id)
        members = work.players.members(*(night.id for night in every_night))
        opened = [(n, OpenNight(work, n).rounds(), work.players.roster(n)) for n in every_night]
    names, buy_in = {member.id: member.name for member in group.members}, f"${group.rules.buy_in // 100:,}"
    tokens = {token: {token} for token in (group.name, group.stationery.title, buy_in)}
    tokens |= {line.label: {line.label} for line in lines}
    tokens |= {each.place: {each.place, day(each.date)} for each in schedule.values() if each.place}
    listed, played, nights = set(), {}, {}
    for member in group.members:
        hers = [token for token in (member.name.partition(" (")[0], member.phone, member.email) if token]
        tokens |= {token: {token, hers[0]} for token in hers if token not in NEWCOMERS}
        listed |= set(hers) if member.id in on_lists else set()
    for night, rounds, roster in opened:
        scores = [f"scored {max(t.result.points)}" for each in rounds for t in each.tables if t.result]
        nights[night.key] = [night.name, *scores]
        if night.group_id == group_id:
            tokens |= {token: {night.name} for token in (night.key, night.name, *scores)}
            who = [(p.name, names.get(members.get(p.id))) for p in roster.players.values()]
            played[night.key] = (night.name, night.date, night.status, scores, who)
    everything = {
        "group": (group.name, group.rules, group.stationery, group.season_starts),
        "people": {m.name: (m.role, m.hosts_next, m.phone, m.email) for m in group.members},
        "schedule": {date: (names.get(b.host), b.place, b.time) for date, b in schedule.items()},
        "replies": {(date, names[who]): coming for date in said for who, coming in said[date].items()},
        "kitty": lines,
        "nights": played,
    }
    return View(everything, tokens, listed, nights)


class Knowledge(NamedTuple):
    """What has reached a computer, of what the hosts did."""

    deeds: frozenset = frozenset()
    #: Tokens that a host has overwritten or removed, and that must go everywhere.
    retired: frozenset = frozenset()
    #: Tokens that may go: a host answered against them, or deleted their night.
    given_up: frozenset = frozenset()
    #: Tokens that may stay: a host answered for them, or they could not be removed.
    defended: frozenset = frozenset()
    #: The keys of nights that were taken out of the group.
    taken_out: frozenset = frozenset()
    merged: frozenset = frozenset()

    def plus(self, **more):
        return self._replace(**{name: getattr(self, name).union(items) for name, items in more.items()})


class File(NamedTuple):
    data: bytes
    view: View
    knows: Knowledge


def _none_of(faults, complaint):
    assert not faults, f"{complaint}: {faults}"


class Host:
    def __init__(self, db, rng, numbers):
        self.db, self.rng, self.numbers = db, rng, numbers
        self.id, self.view, self.knows = None, View({}, {}, set(), {}), Knowledge()

    def start(self):
        self.id = groups.start_group(self.db, self._new("Club"), [self._new("Ann") for _ in range(5)], "key")
        self.plan_night()
        self._look()

    def change(self):
        before, change = self.view, self.rng.choice(_CHANGES)
        # A change that the app refuses, or that has nothing to act on, is no change.
        with suppress(Conflict, Invalid, IndexError):
            change(self)
        gone = before.tokens.keys() - self._look().tokens.keys()
        with_night = gone & before.in_nights if gone & before.nights.keys() else set()
        self.knows = self.knows.plus(
            deeds=[next(self.numbers)],
            retired=gone - with_night,
            given_up=with_night - self.view.in_nights,
            merged=before.everything["people"].keys() - self.view.everything["people"].keys()
            if change is Host.merge_people
            else (),
            taken_out=gone & self.view.nights.keys(),
        )
        return (
            f"{change.__name__}: {sorted(gone)} to {sorted(self.view.tokens.keys() - before.tokens.keys())}"
        )

    def send(self):
        return File(write_file(export_group(self.db, self.id)), self.view, self.knows)

    def receive(self, file):
        """Answers at random, and judges the result. Gives the questions."""
        record, before, asked = read_file(file.data), self.view, []
        handover = take_over(self.db, record, Answers())
        self.id = handover.outcomes[0].id
        self._judge_before_answers(before, self._look(), file, handover.questions)
        for _ in range(3):
            if questions := sorted(handover.questions, key=lambda question: question.sentence):
                asked += questions
                answers = {question.key: self.rng.random() < 0.5 for question in questions}
                both = {q.key for q in questions if q.both and self.rng.random() < 0.3}
                handover = take_over(self.db, record, Answers(answers, both=both))
        _none_of(handover.questions, "The questions never end")
        self._judge(before, after := self._look(), file, asked)
        if asked or after != before:
            _none_of(take_over(self.db, record, Answers()).questions, "An answer was forgotten")
            assert self._look() == after, "Opening the file again changed something"
        return asked

    def _look(self):
        self.view = view_of(self.db, self.id)
        return self.view

    def _judge_before_answers(self, before, now, file, questions):
        knows = self.knows.plus(**file.knows._asdict())
        gone = (before.tokens.keys() | before.in_nights) - now.tokens.keys() - now.in_nights
        if knows.merged:
            # Two who have just become one can show only one name or number while it is asked about.
            gone = {token for token in gone if not any(token in q.sentence for q in questions)}
        _none_of(gone - knows.retired - knows.given_up, "Lost before asking")
        _none_of(before.nights.keys() - now.nights.keys(), "A night was deleted unasked")
        _none_of([q for q in questions if q.here == q.there], "No difference is shown")
        if self.knows.deeds <= file.knows.deeds or file.knows.deeds <= self.knows.deeds:
            # Two who were merged and then removed leave no record of what the second was like.
            needless = [q for q in questions if not (q.here == ["Removed"] and q.about in knows.merged)]
            # A night that is out of the group on one computer goes its own way there.
            outside = {before.nights[key][0] for key in knows.taken_out & before.nights.keys()}
            needless = [q for q in needless if not any(name in q.about for name in outside)]
            needless = [q for q in needless if "Deleted" not in (*q.here, *q.there)]
            _none_of(needless, "Asked, though only one side had changed")

    def _judge(self, before, after, file, asked):
        knows = self.knows.plus(**file.knows._asdict())
        words = " ".join(question.sentence for question in asked)
        offered = defaultdict(set)
        for view in (before, file.view):
            for token, handles in view.tokens.items():
                offered[token] |= handles
        for key, tokens in file.view.nights.items():
            # A night is asked about by the name that it has here.
            for token in tokens if key in before.nights and key in file.view.tokens else ():
                offered[token].add(before.nights[key][0])
        spoken_of = {token for token, handles in offered.items() if any(each in words for each in handles)}
        never_here = {
            t for key in knows.taken_out - after.nights.keys() for t in file.view.nights.get(key, ())
        }
        lost = offered.keys() - after.tokens.keys() - after.in_nights - never_here
        _none_of(lost - knows.retired - knows.given_up - spoken_of, "Lost unasked")
        needed = knows.retired & (after.listed | file.view.listed | before.listed)
        knows = knows.plus(defended=(spoken_of & after.tokens.keys()) | needed, given_up=lost)
        _none_of((after.tokens.keys() & knows.retired) - knows.defended, "Came back, or never went")
        is_new = asked or after.everything not in (before.everything, file.view.everything)
        self.knows = knows.plus(deeds=[next(self.numbers)] if is_new else [])

    def _new(self, kind):
        return f"{kind}{next(self.numbers)}x"

    def _person(self):
        return self.rng.choice(groups.get_group(self.db, self.id).members)

    def _night(self):
        nights = [night for night, _ in reading.all_nights(self.db) if night.group_id == self.id]
        return self.rng.choice(sorted(nights, key=lambda night: night.name))

    def rename_group(self):
        groups.change_group(self.db, self.id, name=self._new("Club"))

    def set_buy_in(self):
        groups.change_group(self.db, self.id, rules={"buy_in": 100 * next(self.numbers)})

    def set_rule(self):
        rule = self.rng.choice(
            [
                {"entry": "winner_only"},
                {"entry": "team_points", "prizes": [{"for": "most_points"}]},
                {"prizes": [{"for": "most_wins"}]},
                {"prizes": [{"for": "most_points"}]},
                {"head_partners_stay": self.rng.random() < 0.5},
                {"sets": self.rng.randint(1, 3)},
            ]
        )
        groups.change_group(self.db, self.id, rules=rule)

    def set_title(self):
        groups.change_group(self.db, self.id, stationery={"title": self._new("Title")})

    def set_season(self):
        groups.change_group(self.db, self.id, season_starts=self.rng.choice([1, 6, 9]))

    def set_next_host(self):
        groups.change_group(self.db, self.id, next_host=self._person().id)

    def add_person(self):
        name = self.rng.choice([self._new("Bev"), *NEWCOMERS])
        groups.add_members(self.db, self.id, [name], self.rng.choice(["regular", "sub"]))

    def edit_person(self):
        person, number = self._person(), next(self.numbers)
        now = {"name": person.name, "role": person.role}
        edits = [{"name": f"Cat{number}x"}, {"phone": f"555-{number}"}, {"email": f"m{number}@example.com"}]
        edits.append({"role": self.rng.choice(["regular", "sub", "former"])})
        groups.edit_member(self.db, self.id, person.id, **now | self.rng.choice(edits))

    def merge_people(self):
        groups.merge_members(self.db, self.id, self._person().id, self._person().id)

    def remove_person(self):
        leaving.remove_member(self.db, self.id, self._person().id)

    def book(self):
        time = self.rng.choice([None, dt.time(19), dt.time(18, 30)])
        date, was = self.rng.choice(DATES), self.rng.choice(DATES)
        host = self.rng.choice([None, self._person().id])
        booking.book(
            self.db, self.id, Booking(date, host, self._new("Place"), time), self.rng.choice([date, was])
        )

    def unbook(self):
        booking.unbook(self.db, self.id, [self.rng.choice(DATES)])

    def reply(self):
        coming = self.rng.choice([True, False, None])
        replies.reply(self.db, self.id, self._person().id, self.rng.choice(DATES), coming)

    def keep_line(self):
        line = KittyLine(self.rng.choice("abc"), DATES[0], self._new("Snacks"), -500)
        kitty.keep_kitty_line(self.db, self.id, line)

    def remove_line(self):
        kitty.remove_kitty_line(self.db, self.id, self.rng.choice("abc"))

    def plan_night(self):
        people = [member.name for member in groups.get_group(self.db, self.id).members]
        players = self.rng.sample(sorted({*people, *NEWCOMERS}), 2)
        plan = planning.read_plan(players, dt.date(2026, 12, self.rng.randint(1, 28)), self._new("Night"))
        planning.plan_night(self.db, planning.Plan(**vars(plan) | {"group_id": self.id}), 1, self._new("key"))

    def play_night(self):
        night = self._night()
        moving.start(self.db, night.id) if night.planning else None
        [table] = reading.round_view(self.db, night.id).round.tables
        result = decide([next(self.numbers) % 900 + 30, 1])
        scoring.record(self.db, night.id, table.round_number, 1, table.revision, result)
        moving.close_round(self.db, night.id, table.round_number)

    def finish_night(self):
        moving.finish(self.db, self._night().id)

    def rename_night(self):
        night = self._night()
        name, date = self.rng.choice(
            [(self._new("Night"), night.date), (night.name, night.date - dt.timedelta(1))]
        )
        planning.rename_night(self.db, night.id, name, date)

    def delete_night(self):
        planning.delete_night(self.db, self._night().id)

    def take_night_out(self):
        night = self._night()
        leaving.take_night_out(self.db, night.id, [m.id for m in leaving.only_in(self.db, night.id)][:1])


_CHANGES = [
    *(Host.rename_group, Host.set_buy_in, Host.set_rule, Host.set_title, Host.set_season, Host.set_next_host),
    *(Host.add_person, Host.merge_people, Host.remove_person, Host.unbook, Host.keep_line, Host.remove_line),
    *(Host.finish_night, Host.delete_night, Host.take_night_out),
    *(Host.book, Host.reply, Host.plan_night, Host.rename_night, Host.set_rule, Host.add_person) * 2,
    *(Host.edit_person, Host.play_night) * 4,
]


def swap_at_random(databases, seed, steps, log):
    """Ends with files going round until all agree. `log` is given each step, for when it fails."""
    rng, numbers = Random(seed), count(1000)
    first, *others = hosts = [Host(db, rng, numbers) for db in databases]
    first.start()
    files = [first.send()]
    for host in others:
        host.receive(files[0])
    for _ in range(steps):
        who, luck = rng.randrange(len(hosts)), rng.random()
        if luck < 0.68:
            log(who, hosts[who].change())
        elif luck < 0.8:
            files.append(hosts[who].send())
            log(who, "saves file", len(files) - 1)
        else:
            # Half the time any file at all: late, out of order, opened before, or her own.
            if rng.random() < 0.5:
                files.append(hosts[who - 1].send())
                log((who - 1) % len(hosts), "saves file", len(files) - 1)
                which = len(files) - 1
            else:
                which = rng.randrange(len(files))
            log(who, "opens file", which)
            log(*(question.sentence for question in hosts[who].receive(files[which])))
    for _ in range(6):
        for who, host in enumerate(hosts):
            log(who, "opens the latest")
            log(*(question.sentence for question in host.receive(hosts[who - 1].send())))
        if all(host.view.everything == first.view.everything for host in others):
            return
    for host in others:
        assert host.view.everything == first.view.everything, "They never agree"
