"""Two hosts, each with a copy of one group."""

import pytest

from bunco_host.hosting import booking, groups, kitty
from bunco_host.values.booking import Booking
from bunco_host.values.kitty_line import KittyLine
from tests.support.copies import MARCH, Copy
from tests.support.files import take, there
from tests.support.party import Party


@pytest.fixture
def pair(db, other_db):
    ann = Copy(db, groups.start_group(db, "Maple", ["Kim", "Bev", "Su Kaye", "Sue Kaye"], "key"))
    ann.do(booking.book, Booking(MARCH))
    ann.do(kitty.keep_kitty_line, KittyLine("dice", MARCH, "Dice", -300))
    return ann, Copy(other_db, take(other_db, ann.file)[0].id)


@pytest.fixture
def nights_of(pair):
    """One night, on both computers."""
    ann, bea = pair
    night = Party(ann.db, ["Kim", "Bev"]).play()
    night.do(groups.add_night, ann.id)
    return night, there(night, bea.db, take(bea.db, ann.file)[1].id)
