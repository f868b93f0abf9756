"""One host's copy of a group, for tests in which two hosts swap its file."""

import datetime as dt

from bunco_host.files.bunco_file import read_file, take_over, write_file
from bunco_host.hosting import booking, groups, leaving
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.values.booking import Booking
from tests.support.party import Party
from tests.support.swapping import view_of

MARCH, APRIL = dt.date(2027, 3, 5), dt.date(2027, 4, 2)


class Copy:
    def __init__(self, db, group_id):
        self.db, self.id = db, group_id

    def do(self, function, *args, **kwargs):
        return function(self.db, self.id, *args, **kwargs)

    @property
    def state(self):
        return view_of(self.db, self.id).everything

    @property
    def file(self):
        return write_file(self.do(export_group))

    def person(self, name):
        return next(m for m in self.do(groups.get_group).members if m.name == name)

    def edit(self, who, **changes):
        was = self.person(who)
        self.do(groups.edit_member, was.id, **{"name": was.name, "role": was.role} | changes)

    def merge(self, extra, kept):
        self.do(groups.merge_members, self.person(extra).id, self.person(kept).id)

    def remove(self, who):
        self.do(leaving.remove_member, self.person(who).id)

    def rules(self, **rules):
        self.do(groups.change_group, rules=rules)

    def book(self, **parts):
        with self.db.reading() as work:
            was = work.schedules.of_group(self.id)[MARCH]
        self.do(booking.book, Booking(**vars(was) | parts), MARCH)

    def play(self, *names):
        night = Party(self.db, list(names)).play().finish()
        night.do(groups.add_night, self.id)
        return night

    def opens(self, data, answer=None):
        """Gives what is asked, before any `answer`."""
        questions = take_over(self.db, read_file(data), Answers()).questions
        if answer is not None:
            given = {question.key: answer == "file" for question in questions}
            assert not take_over(self.db, read_file(data), Answers(given)).questions
        return [question.sentence for question in questions]


def agree(one, other):
    """Without a question for either."""
    assert (one.opens(other.file), other.opens(one.file)) == ([], [])
    assert one.state == other.state
    return one.state
