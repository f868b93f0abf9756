"""A device whose clock and Wi-Fi are the test's to decide. puppet.js is its other half."""

from pathlib import Path

BAD_WIFI = ("down", "losing answers", "slow to save", "slow with news")


class Puppet:
    def __init__(self, name, device, url):
        self.name, self.page, self.wifi = name, device.page, "up"
        self.page.add_init_script(path=Path(__file__).with_suffix(".js"))
        self.open(url)

    def open(self, url):
        self.page.goto(url)
        self.settle()

    def tap(self, selector, index=0):
        """Whether it could be tapped. `screen` is then as it was before any request had left."""
        if spot := self.page.evaluate("(target) => puppet.aim(...target)", [selector, index]):
            self.page.touchscreen.tap(*spot)
            self.screen = self.page.evaluate("puppet.look()")
        return bool(spot)

    def settle(self, poll=False):
        self.screen = self.page.evaluate(
            "(how) => puppet.settle(...how).then(puppet.look)", [self.wifi, poll]
        )

    def reload(self):
        self.page.reload()
        self.settle()

    def card(self, table):
        return next((card for card in self.screen["cards"] if card["table"] == table), None)
