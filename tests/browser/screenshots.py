"""The README's pictures and the lobby's, taken from a seeded night on the real server."""

import tempfile
import tkinter as tk
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageGrab
from playwright.sync_api import sync_playwright

from bunco_host.app import create_app
from bunco_host.folders import STATIC
from bunco_host.hosting import awarding, demo, moving, room
from bunco_host.hosting.night import changing
from bunco_host.launcher.scene import Tablet, ready
from bunco_host.launcher.window import Window
from bunco_host.values.stationery import MONTH_THEMES
from bunco_host.web.arrivals import Arrival
from bunco_host.web.pin import join_url
from bunco_host.web.site import site_of
from tests.support.clients import PIN
from tests.support.party import Party
from tests.support.pdfs import pages
from tests.support.screen import screen
from tests.support.server import Server
from tests.support.touch import PHONE, TV, Device, launch

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SIZE = (1024, 700)
GROUND = "#e9e2d6"
PRIZES = [
    {"for": "most_buncos", "cents": 2500},
    {"for": "most_wins", "cents": 2000},
    {"for": "most_losses", "cents": 1000},
]


def picture(device):
    device.page.wait_for_load_state("load")
    # Long enough for a tap's highlight to fade.
    device.page.wait_for_timeout(500)
    device.page.evaluate("document.fonts.ready")
    return Image.open(BytesIO(device.page.screenshot()))


def side_by_side(*pictures):
    """Scaled to one height, on a canvas the size of the tablet's."""
    canvas, gap = Image.new("RGB", SIZE, GROUND), 24
    height = int((SIZE[0] - gap * (len(pictures) + 1)) / sum(p.width / p.height for p in pictures))
    left = gap
    for one in pictures:
        scaled = one.resize((one.width * height // one.height, height), Image.Resampling.LANCZOS)
        canvas.paste(scaled, (left, (SIZE[1] - height) // 2))
        left += scaled.width + gap
    return canvas


def in_rows(pictures, height, across):
    """Each scaled to that height, on a canvas that just holds them."""
    gap = 16
    scaled = [
        one.resize((one.width * height // one.height, height), Image.Resampling.LANCZOS) for one in pictures
    ]
    rows = [scaled[start : start + across] for start in range(0, len(scaled), across)]
    width = max(sum(one.width + gap for one in row) for row in rows) + gap
    canvas = Image.new("RGB", (width, len(rows) * (height + gap) + gap), GROUND)
    for number, row in enumerate(rows):
        left = gap
        for one in row:
            canvas.paste(one, (left, gap + number * (height + gap)))
            left += one.width + gap
    return canvas


def first_sheet(server, night, theme):
    page = pages(server.get(f"/api{night.url}/print/score-sheets.pdf?theme={theme}"))[0]
    return page.crop((0, 0, page.width / 2, page.height / 2)).to_image(resolution=130).original


def pretend(night, action, *args):
    """Simulated dice, on a night that is not shown as a demo."""
    for is_demo in (True, False):
        with changing(night.db, night.id) as opened:
            opened.change(demo=is_demo)
        if is_demo:
            night.do(action, *args)


def window():
    """With a made-up address, since the server here is on no network."""
    address = "http://192.168.1.23:8021"
    with tempfile.NamedTemporaryFile() as log, screen(log) as display:
        root = tk.Tk(display)
        root.tk.call("tk", "scaling", 96 / 72)
        Window(root, print, print).show(
            ready(Tablet(join_url(address, PIN), address, PIN, Arrival.NONE.words))
        )
        root.update()
        # A round trip, so that all has been drawn.
        root.winfo_pointerxy()
        taken = ImageGrab.grab((0, 0, root.winfo_width(), root.winfo_height()), xdisplay=display)
        root.destroy()
    return taken


def take(browser, server, app):
    night = Party(site_of(app).db, 11, seed=5, buy_in=500, prizes=PRIZES)
    printed = pages(server.get(f"/api{night.url}/print/kit.pdf"))
    yield "sheets", side_by_side(*(printed[index].to_image(resolution=120).original for index in (-2, 2)))

    sheets = [first_sheet(server, night, theme) for theme in MONTH_THEMES]
    yield "themes", in_rows(sheets, 330, 6)

    for number in range(1, 10):
        pretend(night.start(), demo.roll_round, number)
        night.do(moving.close_round, number)
    tablet = Device(browser, server).open(night.url)
    yield "move", picture(tablet)

    tablet.go("Start rolling")
    phone = Device(browser, server, PHONE, host=False).open(night.link(app, 3))
    phone.tap("[value=tally]")
    for seat, points in ((0, 2), (0, 5), (1, 1), (1, 2), (0, 5)):
        phone.tap(f".roll[data-seat='{seat}'][data-points='{points}']")
    tablet.tap(".tally__more")
    tablet.enter(27, 8, 9, 9, 12)
    tablet.sees("Roll off")
    yield "round", (in_play := picture(tablet))
    yield (
        "room",
        side_by_side(picture(phone), picture(Device(browser, server, TV, host=False).open(night.link(app)))),
    )

    pretend(night, demo.play_out)
    if tied := night.book.awards[0].tied:
        night.do(awarding.settle_tie, 0, tied[:1])
    night.do(room.show_reveal, 1)
    board = Device(browser, server, TV, host=False).open(night.link(app))
    # Long enough for the winner's entrance.
    board.page.wait_for_timeout(4000)
    yield "overview", in_rows([in_play, sheets[-1], picture(board)], 420, 3)

    # Another tablet, since the first would tell of the score that it left half typed.
    night.do(room.cover_winners, False)
    yield "prizes", picture(Device(browser, server).open(night.url))
    yield "window", window()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        for name, image in take(launch(playwright), server, create_app(folder)):
            image.convert("RGB").save(IMAGES / f"{name}.png", optimize=True)
            if name == "round":
                # Without the hint at its foot, since a screen that is online stays awake.
                small = (
                    image.crop((0, 0, SIZE[0], 666)).convert("RGB").quantize(128, dither=Image.Dither.NONE)
                )
                small.save(STATIC / "round.png", optimize=True)
