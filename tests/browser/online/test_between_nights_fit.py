"""A group's screens and its members', with awkward names: accessible, and never wider than the device."""

import datetime as dt

import pytest

from bunco_host.hosting import kitty, room
from bunco_host.values.kitty_line import KittyLine
from tests.support.circle import Circle, in_days
from tests.support.faults import faults
from tests.support.party import LONG_NAME, MARKUP_NAME, names
from tests.support.touch import PHONE, PORTRAIT, TABLET, ZOOMED

PRIZES = [
    {"for": "most_buncos", "cents": 2000},
    {"for": "most_wins", "cents": 1500},
    {"for": "draw", "gift": "A candle"},
]


def visit_each(host, night, look):
    people, place = [LONG_NAME, MARKUP_NAME, "Jo Christopherson", *names(9)], "1200 Maple Street, Apt. 14B"
    circle = Circle(
        night.db, people, ["Sue Kaye", "W" * 60], buy_in=500, prizes=PRIZES, kept_back={"cents": 500}
    )
    circle.book(-28, "Dee").reach("W" * 60, "(555) 010-0199", "w" * 50 + "@example.com")
    for month, name in enumerate(["Bev", LONG_NAME, None, *names(5)]):
        circle.book(9 + 28 * month, name, [place, "W" * 120, ""][month % 3], dt.time(19))
    circle.answer(9, False, LONG_NAME, "Dee").answer(9, True, "Maria", "Bev", "Sue Kaye")
    circle.do(kitty.keep_kitty_line, KittyLine("1", in_days(-3), "W" * 60, -123456))
    last = circle.night(-28).start()
    last.record(1, [21, 8], buncos=[1, 0, 0, 0])
    last.play(6).finish().do(room.cover_winners, False)
    circle.do(kitty.count_kitty, 4250, in_days(-1))
    group = night.root + circle.url
    pages = [
        "",
        "/schedule",
        f"/schedule/{in_days(9)}",
        "/kitty",
        f"/kitty?line={circle.do(kitty.kitty).counts[0].key}",
        "/people",
        f"/people/{circle.id_of('W' * 60)}",
    ]
    own = [f"{night.root}{last.url}/{page}" for page in ("recap", "name", "group/leave", "more", "prizes")]
    for url in (night.host_link, *own, *(group + page for page in pages), f"{group}/members-link"):
        host.open(url)
        look(url)
    host.go("See it as they do")
    host.tap("summary")
    look("members")
    host.go("María Guadalupe")
    look("answer")
    host.open(f"{night.root}{last.url}/guests/{last.id_of(LONG_NAME)}").page.fill("#rename-name", "Lupe Cruz")
    host.settle().go("Rename")
    look("renamed")
    planned = circle.night(9)
    for url in (group, night.root + planned.url, f"{night.root}{circle.night(20).url}/which-date"):
        host.open(url)
        look(f"{url}, planned")
    host.go("Yes, it replaces")
    look("moved")


@pytest.mark.parametrize("size", [TABLET, PHONE, PORTRAIT, ZOOMED], ids=str)
def test_every_screen_between_nights(device, club_night, size):
    host, night, found = device(size, reduced_motion="reduce"), club_night(), {}
    night.play().finish()
    visit_each(host, night, lambda name: found.update({name: faults(host.page, size in (TABLET, PHONE))}))
    assert {name: problems for name, problems in found.items() if problems} == {}
