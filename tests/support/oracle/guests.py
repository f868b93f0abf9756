"""Who is here, and whose buy-in each plays on."""

from dataclasses import dataclass


@dataclass
class Guest:
    #: Each seat is sold as a numbered ticket, which a substitute is handed.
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
        gone = self.pop(name)
        for guest in self.values():
            guest.came_for = gone.came_for if guest.came_for == name else guest.came_for

    def tickets(self, names):
        return {self[name].ticket for name in names if name in self}

    def envelopes(self, rounds):
        """Those on each buy-in, given when each plays. Holders of a ticket share if they never meet."""
        envelopes, put_in = [], {}
        for name in (name for name in self if name in rounds):
            hers = [put_in[self[name].came_for]] if self[name].came_for in put_in else []
            for envelope in hers + [each for each in envelopes if self.tickets(each) == self.tickets([name])]:
                if not any(rounds[name] & rounds[other] for other in envelope):
                    break
            else:
                envelopes.append(envelope := [])
            envelope.append(name)
            put_in[name] = envelope
        return envelopes

    def heirs(self, room):
        """For each of these who has gone, whoever is waiting for her seat."""
        heirs, waiting = {}, self.here - set(room)
        for name in (name for name in room if name in self and not self[name].here):
            if (heir := self._next_in_line(name)) in waiting - set(heirs.values()):
                heirs[name] = heir
        return heirs

    def _next_in_line(self, name):
        """Whoever last came for her, and so on. Failing that, the last to be listed with her ticket."""
        while not self[name].here:
            if not (stand_ins := [other for other in self if self[other].came_for == name]):
                holders = [other for other in self if self[other].ticket == self[name].ticket]
                return next((other for other in reversed(holders) if self[other].here), None)
            name = stand_ins[-1]
        return name
