"""Every scene of the board, measured: whole names, large type, even pages, and a screen that is filled."""

import pytest

from bunco_host.hosting import awarding, moving, planning, room
from tests.support.boxes import BOARD_PAGES, PAGE_TURNER
from tests.support.mid_round import roll_buncos, set_room
from tests.support.party import DATE, LONG_NAME
from tests.support.touch import TV

#: In hundredths of the screen's height, which is 18 px on the smaller TV.
SMALLEST = 2.49
FIRST = ["Margaret", "Priya", "Jo", "Mary Catherine", "Guadalupe", "Bev", "Elizabeth"]
LAST = ["Christopherson", "Ramachandran", "Okafor", "Van der Meer", "Washington-Lee", "Nguyen"]
LONGEST = [LONG_NAME, "W" * 60, "Wilhelmina Featherstonehaugh-Cholmondeley of Upper Slaughter"]
PRIZES = [
    {"for": "most_buncos", "percent": 40},
    {"for": "most_wins", "percent": 30},
    {"for": "most_losses", "title": LONG_NAME, "gift": LONG_NAME},
    {"for": "host_picks", "title": "Best costume", "gift": "A tiara"},
]


def guests(players, longest=LONGEST):
    def ordinary(n):
        lap = n // (len(FIRST) * len(LAST))
        initial = f"{chr(64 + lap)}. " if lap else ""
        return f"{FIRST[n % len(FIRST)]} {initial}{LAST[n % len(LAST)]}"

    return [*longest, *map(ordinary, range(players - len(longest)))]


class Board:
    """Looks at each scene on both TVs, and gathers all that is wrong."""

    def __init__(self, app, device):
        self.app, self.faults, self.sizes = app, [], [(1280, 720), TV]
        self.page = device(TV, host=False, reduced_motion="reduce").page
        self.page.add_init_script(PAGE_TURNER)

    def look(self, scene, night, names=(), big=SMALLEST, most_pages=1, width=0.75):
        """Each of `names` is shown whole on some page, at least `big`."""
        self.page.goto(night.link(self.app))
        self.measure(scene, "main", names, big, most_pages, width)

    def measure(self, scene, root, names, big, most_pages, width, height=0.75):
        # A scene starts at the size where the last ended, so it is seen both as loaded and as resized.
        self.sizes.reverse()
        for size in self.sizes:
            self.page.set_viewport_size({"width": size[0], "height": size[1]})
            pages = self.page.evaluate(BOARD_PAGES, root)
            runs = [run for page in pages for run in zip(page["texts"], page["sizes"], strict=True)]
            shown = {name: max((s for text, s in runs if name in text), default=0) for name in names}
            items, smallest = [page["items"] for page in pages], min(s for _, s in runs)
            used = min(page["width"] for page in pages), min(page["height"] for page in pages)
            found = {fault for page in pages for fault in page["faults"]}
            found |= {f"{name} is {s:.1f}vh" for name, s in shown.items() if s < big}
            checks = {
                f"type of {smallest:.1f}vh": smallest >= SMALLEST,
                f"pages of {items}": max(items) - min(items) <= 1 and len(pages) <= most_pages,
                f"spans {used[0]:.0%} by {used[1]:.0%}": used[0] >= width and used[1] >= height,
            }
            print(scene, size, *checks, f"names from {min(shown.values(), default=0):.1f}vh", sep="; ")
            found |= {words for words, passes in checks.items() if not passes}
            self.faults += [f"{scene} at {size}: {fault}" for fault in sorted(found)]


@pytest.fixture
def board(app, device):
    looking = Board(app, device)
    yield looking
    assert not looking.faults, "\n".join(looking.faults)


def leaders(night):
    return [player.name for player, totals in night.book.standings[:8] if totals.wins]


@pytest.mark.parametrize(("players", "pages"), [(12, 1), (40, 2), (120, 4)])
def test_a_night_with_the_longest_names(board, party, players, pages):
    names = guests(players)
    night = party(names, minutes=5, break_after=1, sets=2, buy_in=500, prizes=PRIZES)
    night.do(planning.rename_night, LONG_NAME, DATE)
    board.look("seats", night, [*names, LONG_NAME], most_pages=pages)
    board.look("rolling", night.start())
    night.record(1, [84, 42], buncos=[1, 1, 1, 1])
    board.look("tables in", night.fill(), leaders(night))
    board.look("countdown", set_room(night, tables_run=True), [*leaders(night), "Moving"])
    set_room(night, tables_run=False).do(moving.close_round, 1)
    board.look("move", night, names, most_pages=pages)

    night.finish()
    board.look("prize time", night, width=0.5)
    night.do(awarding.settle_tie, 0, night.book.awards[0].tied[:2])
    night.do(room.show_reveal, 3)
    board.look("tie", night, map_names(night, night.book.awards[1].tied), most_pages=6, width=0.5)
    night.do(awarding.settle_tie, 1, night.book.awards[1].tied)
    night.do(awarding.settle_tie, 2, night.book.awards[2].tied[:1])
    night.do(awarding.settle_tie, 3, [night.id_of(name) for name in LONGEST])
    winners = [map_names(night, award.winners) for award in night.book.awards]
    # Only the prize that half the room shares differs with its size.
    for step in (1, 3, 4, 5, 7) if players == 12 else (3,):
        night.do(room.show_reveal, step)
        board.look(f"reveal {step}", night, winners[step // 2] if step % 2 else (), most_pages=6, width=0.5)
    night.do(room.show_reveal, 8)
    board.look("all winners", night, [name for names in winners for name in names], most_pages=2 * pages)


def map_names(night, players):
    return list(map(night.book.roster.name, players))


def test_twelve_fill_the_screen_in_big_type(board, party):
    names = guests(12, [])
    night = party(names, buy_in=500, break_after=1, prizes=PRIZES[:1])
    board.look("seats", night, names, big=4)
    night.play(5).roll()
    roll_buncos(night, 1, [1, 0, 0, 0])
    roller = night.name(night.table(1).seats[0])
    board.look("tables in", night.fill(), leaders(night), big=3)
    board.look("break", night.play(), names, big=4)
    night.finish().do(room.show_reveal, 1)
    board.look("reveal", night, [roller], big=11, width=0.4)
    night.do(room.show_reveal, 2)
    board.look("all winners", night, [roller], big=7)


def test_a_night_on_paper_and_one_with_many_prizes(board, party):
    night = party(guests(40), entry="totals", minutes=5).start()
    night.do(planning.rename_night, "W" * 60, DATE)
    board.look("paper", night, ["W" * 60], width=0.7)
    draws = [{"for": "draw", "gift": f"Gift basket {number}"} for number in range(1, 38)]
    night = party(guests(40), prizes=draws).play().finish()
    night.do(room.show_reveal, 2 * len(draws))
    winners = map_names(night, [award.winners[0] for award in night.book.awards])
    board.look("many prizes", night, winners, most_pages=7)


def test_a_thousand_players(board, party):
    names = guests(1000)
    night = party(names)
    board.look("seats", night, names, most_pages=32)
    night.start().record(250, [21, 8], buncos=[1, 0, 0, 0])
    board.look("rolling", night, ["250", *leaders(night)])


def test_the_flourish_holds_three_of_the_longest_names(app, board, party):
    night = party(guests(4)).start()
    board.page.goto(night.link(app))
    roll_buncos(night, 1, [int(night.name(sitter) in LONGEST) for sitter in night.table(1).seats])
    board.page.wait_for_selector("#flourish")
    # It would be gone before both sizes had been measured.
    board.page.evaluate("Object.defineProperty(document.getElementById('flourish'), 'hidden', {set() {}})")
    board.measure("flourish", "#flourish", LONGEST, 4, 1, width=0.6, height=0.5)
