"""Who is here, and whose buy-in each plays on."""

from dataclasses import dataclass

from tests.support.oracle.refusals import keep_off


@dataclass
class Guest:
    #: Each buy-in is a numbered ticket, which a substitute is handed.
    ticket: int
    here: bool = True
    came_for: str | None = None
    no_show: bool = False


class GuestList(dict):
    """By name."""

    def __init__(self):
        self.tickets_sold = 0

    @property
    def here(self):
        return {name for name, guest in self.items() if guest.here}

    def add(self, name, came_for=None):
        self.tickets_sold += came_for is None
        self[name] = Guest(self[came_for].ticket if came_for else self.tickets_sold, came_for=came_for)

    def strike_off(self, name):
        stand_ins = [guest for guest in self.values() if guest.came_for == name]
        keep_off(
            len(stand_ins) + bool(self[name].came_for) > 1,
            "Taking off the list someone who links two others on one buy-in makes it two buy-ins.",
        )
        for guest in stand_ins:
            guest.came_for = None
        del self[name]

    def tickets(self, names):
        return {self[name].ticket for name in names if name in self}

    def heirs(self, seated):
        """For each of these who has gone, whoever is waiting with her ticket."""
        waiting = {self[name].ticket: name for name in self.here - seated}
        return {
            name: waiting[self[name].ticket] for name in seated - self.here if self[name].ticket in waiting
        }

    def keep_one_to_a_ticket(self, together):
        keep_off(
            len(self.tickets(together)) < len(together),
            "When a substitute and the one whom she replaced both play, the pot is a buy-in short.",
        )
