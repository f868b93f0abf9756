"""The bell's own scripts and markup, on a page that holds nothing else."""

import pytest
from flask import render_template_string
from playwright.sync_api import expect

from tests.support.speaker import Speaker
from tests.support.touch import PHONE

PAGE = """{% extends "base.html" %}
{% import "parts/bell.html" as bell %}
{% set styles, scripts = ["live"], ["bell"] %}
{% block heading %}Rolling{% endblock %}
{% block nav %}{{ bell.timer() }}{{ bell.bell("/ring") }}{{ bell.sound(screen) }}{% endblock %}
{% block main %}{{ bell.readiness(screen) }}{% endblock %}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 12_2 like Mac OS X) Safari/604.1"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 14) Chrome/120.0 Mobile"
WAKE_LOCK = """window.locks = [];
navigator.wakeLock = { async request() {
    if (window.savingBattery) throw new Error("Not allowed");
    locks.push(new EventTarget());
    return locks[locks.length - 1];
} };"""


class Stage:
    """A device on that page, with a clock that moves only when told to."""

    def __init__(self, device, html, script):
        self.device, self.page, self.html, self.speaker = device, device.page, html, Speaker(device)
        self.button, self.chip = self.page.locator("[data-sound]"), self.page.get_by_text("Tap anywhere")
        self.page.add_init_script(script)
        self.page.route("**/ring", lambda route: route.fulfill(json={"bells": 1}))
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.load()

    def load(self):
        """Written over a real page, since Chromium lets no made-up one fetch from loopback."""
        self.device.open("/join").page.set_content(self.html)
        self.hear()

    def hear(self, bells=0, seconds=None):
        self.page.evaluate(
            "async news => (await import(document.querySelector('[type=module]').src)).hear(news)",
            {"bells": bells, "seconds": seconds},
        )

    def touch(self):
        self.device.tap("h1")
        expect(self.button).to_have_text("Sound is on")
        return self

    def wait(self, seconds):
        self.page.clock.run_for(int(seconds * 1000))

    def announce(self, event):
        self.page.evaluate("name => document.dispatchEvent(new Event(name))", event)

    def turn_page(self, html):
        self.page.evaluate(
            "html => { document.body = new DOMParser().parseFromString(html, 'text/html').body }", html
        )
        self.announce("page")


@pytest.fixture
def stage(app, device):
    def make(screen="host", script="", **options):
        with app.test_request_context():
            html = render_template_string(PAGE, screen=screen)
        return Stage(device(PHONE, host=False, **options), html, script)

    return make


def test_one_touch_anywhere_lasts_from_page_to_page(stage):
    host = stage(script="navigator.audioSession = {type: 'auto'}")
    expect(host.chip).to_be_visible()
    expect(host.button).to_have_text("Tap for sound")
    expect(host.touch().chip).to_be_hidden()
    assert host.page.evaluate("navigator.audioSession.type") == "playback"
    for bells in (1, 2):
        host.hear(bells, 90)
        host.turn_page(host.html)
        assert (host.button.inner_text(), host.page.inner_text("#timer")) == ("Sound is on", "1:30")
        host.speaker.has_rung(bells)


def test_it_rings_again_after_a_backup_is_restored(stage):
    host = stage().touch()
    for bells in (9, 4, 5):
        host.hear(bells)
    host.speaker.has_rung(2)


def test_bells_that_could_not_sound_are_not_saved_up(stage):
    host = stage()
    host.hear(bells=1)
    host.wait(3)
    host.touch().speaker.has_rung(0)


def test_the_bell_rings_when_it_is_the_first_thing_touched(stage):
    host = stage()
    with host.page.expect_response("**/ring"):
        host.device.tap("[data-bell]")
    host.hear(bells=1)
    host.speaker.has_rung(1)


def test_the_button_unlocks_before_it_switches_off_and_keeps_its_size(stage):
    phone = stage("table")
    place = phone.button.bounding_box()
    expect(phone.button).to_have_text("Sound is off")
    expect(phone.chip).to_be_hidden()
    phone.device.tap(phone.button)
    phone.speaker.has_rung(1)
    phone.load()
    expect(phone.button).to_have_text("Tap for sound")
    assert phone.button.bounding_box() == place
    phone.button.tap()
    expect(phone.button).to_have_text("Sound is on")
    phone.button.tap()
    expect(phone.button).to_have_text("Sound is off")
    phone.hear(bells=1)
    phone.speaker.has_rung(1)


@pytest.mark.parametrize("needs_touch", [False, True])
def test_sound_comes_back_after_the_device_was_locked(stage, needs_touch):
    host = stage().touch()
    host.speaker.interrupt(needs_touch)
    expect(host.button).to_have_text("Tap for sound")
    host.announce("visibilitychange")
    if needs_touch:
        expect(host.chip).to_be_visible()
        host.touch()
    expect(host.button).to_have_text("Sound is on")
    host.hear(bells=1)
    host.speaker.has_rung(1)


def test_time_rings_once_on_a_page_with_no_timer(stage):
    host = stage().touch()
    host.hear(seconds=10)
    host.turn_page("<h1>Guests</h1>")
    host.wait(9)
    host.speaker.has_rung(0)
    host.wait(1.5)
    host.speaker.has_rung(1)
    for slow_news in (0.4, 0):
        host.hear(seconds=slow_news)
        host.wait(2)
    host.speaker.has_rung(1)
    host.hear(seconds=60)
    host.wait(61)
    host.speaker.has_rung(2)


def test_time_rings_once_when_the_news_gets_there_first(stage):
    host = stage().touch()
    host.hear(seconds=10)
    host.wait(9.5)
    host.hear(seconds=0)
    host.speaker.has_rung(1)
    host.wait(5)
    host.speaker.has_rung(1)


def test_time_does_not_ring_for_a_deadline_long_past_or_called_off(stage):
    host = stage().touch()
    host.hear(seconds=0)
    expect(host.page.locator("#timer")).to_have_text("Time!")
    host.hear(seconds=10)
    host.page.clock.fast_forward(60_000)
    host.hear(seconds=0)
    expect(host.page.locator("#timer")).to_have_text("Time!")
    host.hear(seconds=2)
    host.hear(seconds=None)
    host.wait(20)
    expect(host.page.locator("#timer")).to_be_hidden()
    host.speaker.has_rung(0)


@pytest.mark.parametrize(
    ("agent", "screen", "script", "advice"),
    [
        (IPHONE, "table", "", {"Auto-Lock", "silent mode", "Camera"}),
        (IPAD, "host", "navigator.audioSession = {}", {"Auto-Lock"}),
        (ANDROID, "table", "", {"Screen timeout"}),
    ],
    ids=["iPhone", "iPad", "Android"],
)
def test_a_device_that_may_sleep_says_how_to_mend_it(stage, agent, screen, script, advice):
    phone = stage(screen, script, user_agent=agent)
    phone.device.tap("text=This screen may fall asleep")
    shown = phone.page.inner_text("main")
    every = ("Auto-Lock", "silent mode", "Camera", "Screen timeout", "this device’s")
    assert {words for words in every if words in shown} == advice


def test_a_wake_lock_is_taken_again_and_its_refusal_is_told(stage):
    host = stage(script=WAKE_LOCK).touch()
    release = "locks[locks.length - 1].dispatchEvent(new Event('release'))"
    assert host.page.evaluate("locks.length") == 1
    host.page.evaluate(release)
    host.announce("visibilitychange")
    assert host.page.evaluate("locks.length") == 2
    expect(host.page.locator("#keep-awake")).to_be_hidden()
    host.page.evaluate(f"{release}; window.savingBattery = true")
    host.touch().device.sees("This screen may fall asleep")
