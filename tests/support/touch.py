"""Chromium as a tablet or phone on the Wi-Fi, counting every tap."""

from playwright.sync_api import expect

from scripts.system import chromium
from tests.support.clients import PIN

#: Browsers trust localhost with things that they deny a plain http address, which would hide faults.
HOST_NAME = "bunco.test"
TABLET, PORTRAIT, PHONE, TV = (1024, 700), (768, 1024), (360, 740), (1920, 1080)
#: The tablet at 200% zoom.
ZOOMED = (512, 350)

expect.set_options(timeout=15_000)


def launch(playwright):
    path = chromium()
    assert path, "No Chromium was found. scripts/test installs it, or set CHROMIUM to its path."
    rules = f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND"
    return playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


class Device:
    def __init__(self, browser, server, size=TABLET, host=True, **options):
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=True,
            **{"base_url": f"http://{HOST_NAME}:{server.port}"} | options,
        )
        self.taps, self.errors = 0, []
        self.new_tab()
        if host:
            self.page.goto(f"/join?pin={PIN}")

    def new_tab(self):
        """Any earlier tab stays open behind it."""
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        return self

    def open(self, url):
        self.page.goto(url)
        return self

    def tap(self, target):
        self.taps += 1
        (self.page.locator(target).first if isinstance(target, str) else target).tap()

    def go(self, label):
        """Tap something that leads to another page, then pause as a person would before tapping again."""
        with self.page.expect_navigation():
            self.tap(f":is(a, button):has-text('{label}'):visible")
        self.settle()

    def settle(self):
        """A screen ignores the rest of a double tap, and any tap just after it has come up by itself."""
        self.page.wait_for_timeout(460)
        return self

    def enter(self, *points):
        """Each number on the keypad, then Next."""
        for number in points:
            for key in (*str(number), "Next"):
                self.tap(f"[data-key='{key}']")

    def card(self, number):
        return self.page.locator(f"#table-{number}")

    def status(self, number):
        return expect(self.card(number).locator("[data-part=status]"))

    def answer(self, label):
        """A notice ignores taps at first, in case they were meant for what it covers."""
        button = self.page.locator("#not-saved").get_by_role("button", name=label, exact=True).first
        expect(button).to_be_visible()
        self.page.wait_for_timeout(650)
        self.tap(button)

    @property
    def notices(self):
        return expect(self.page.locator("#not-saved"))

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()
