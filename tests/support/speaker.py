"""A browser that is as strict about sound as Safari, and a count of what it has really played."""

from playwright.sync_api import expect

#: Two strikes of four overtones.
TONES_IN_A_RING = 8

#: Headless Chromium may play untouched, and remembers a touch from one page to the next. Safari does neither.
_LIKE_SAFARI = """(() => {
    const Real = window.AudioContext, realState = Object.getOwnPropertyDescriptor(
        BaseAudioContext.prototype, "state").get;
    const contexts = [], note = (name) => {
        const counts = document.documentElement.dataset;
        counts[name] = Number(counts[name] || 0) + 1;
    };
    const inGesture = () =>
        window.event && event.isTrusted && ["touchend", "click", "keydown"].includes(event.type);
    window.AudioContext = class extends Real {
        constructor() {
            super();
            this.held = "suspended";
            contexts.push(this);
        }
        get state() { return this.held || realState.call(this); }
        resume() {
            if (inGesture()) this.allowed = true;
            if (!this.allowed) return new Promise(() => {});
            return super.resume().then(() => this.hold(null));
        }
        hold(state) {
            this.held = state;
            this.dispatchEvent(new Event("statechange"));
        }
    };
    window.interruptSound = (needsTouch) => contexts.forEach((context) => {
        context.allowed = !needsTouch;
        context.hold("interrupted");
    });
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) {
        note(this.context.state === "running" ? "played" : "queued");
        return start.apply(this, when);
    };
})()"""


class Speaker:
    """Make it before the device opens its page. Its count starts again when a page is loaded."""

    def __init__(self, device):
        self.page = device.page
        self.page.add_init_script(_LIKE_SAFARI)

    def has_rung(self, times):
        root = self.page.locator("html")
        if times:
            expect(root).to_have_attribute("data-played", str(times * TONES_IN_A_RING))
        else:
            assert root.get_attribute("data-played") is None
        assert root.get_attribute("data-queued") is None

    def interrupt(self, needs_touch):
        """As when the device is locked, or takes a call."""
        self.page.evaluate("needsTouch => interruptSound(needsTouch)", needs_touch)
