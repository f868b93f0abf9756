"""Every reason for which a request must be refused."""

from enum import Enum


class Why(Enum):
    """The kind of error that the host must get, and what she did."""

    NOT_STARTED = "Conflict", "play has not started"
    FINISHED = "Conflict", "the night is finished"
    NO_SUCH_ROUND = "NotFound", "there is no such round"
    NO_SUCH_TABLE = "NotFound", "there is no such table"

    NOT_LISTED = "NotFound", "she is not on the list"
    NAME_TAKEN = "Conflict", "someone of that name is here"
    HER_OWN_SUBSTITUTE = "Conflict", "she would replace herself"
    HANDED_ON = "Conflict", "her place has already gone to someone else"
    TOO_FEW = "Conflict", "fewer than two would be left"
    HAS_PLAYED = "Conflict", "she has results"
    HAS_ROLLED = "Conflict", "something has been counted for her"

    STALE = "Stale", "the table has changed since it was seen"
    LEFT_OUT = "Conflict", "finishing early left that round out"
    ROUND_OVER = "Conflict", "a round that is over cannot be cleared"
    LEVEL = "NeedsRollOff", "a round that is over cannot be left level"
    PHONES_OFF = "Conflict", "the phones are switched off"
    MOVED_ON = "MovedOn", "the phone's round is not being played"
    HOSTS_RESULT = "Conflict", "a phone may not re-pair the host's result"

    NOT_ITS_TABLE = "Conflict", "the slip's table is gone, or has other seats"
    GOT_THERE_FIRST = "GotThereFirst", "the host has not seen the table's score"
    DOUBTED = "Doubted", "it may be the last round's score"
    TURNED_DOWN = "Conflict", "the host did not choose the phone's score"
    GHOST_GONE = "Conflict", "the ghost has left that table"
    BEYOND_THE_END = "Invalid", "the night has no such round to come"

    WHO_ROLLED = "WhoRolled", "only the host knows whose rolls those are"
    OTHER_PEOPLE = "Invalid", "those are not the table's four"
    GHOST_TEAM = "Invalid", "two ghosts would be partners"
    ONE_TO_SWAP = "Invalid", "a swap takes two"
    SEATS_CHANGED = "Conflict", "the seats have changed since they were seen"
    REPORTED = "Conflict", "a table that has reported cannot be swapped"

    OWED = "Conflict", "a result is still owed"
    DISPUTED = "Conflict", "a phone gives another result"
    PLAYED_ON = "Conflict", "the next round has results"
    UNDER_WAY = "Conflict", "a round with results cannot be unstarted"

    SETS_OUT_OF_RANGE = "Invalid", "a night has 1 to 10 sets"
    SETS_PLAYED = "Conflict", "play has gone beyond that set"
    FIXED_RULE = "Conflict", "that rule cannot change in play"
    OVER_100_PERCENT = "Invalid", "the percentages come to more than 100"
    UNWINNABLE = "Invalid", "a prize is for something that is not counted"

    NOT_FINISHED = "Conflict", "prizes wait for the end"
    NO_SUCH_PRIZE = "NotFound", "there is no such prize"
    TIE_CHANGED = "Conflict", "the tie has changed since it was seen"
    WAITING = "Conflict", "the prize waits for another tie"
    NOT_TIED = "Conflict", "the prize is not tied"
    OUTSIDER = "Invalid", "she is not in the tie"
    NOT_A_DRAW = "Conflict", "that prize is not drawn"
    NOT_DRAWN = "Conflict", "she is not the one who was drawn"
    DRAW_WAITS = "Conflict", "nobody is drawn while a tie is open"
    EMPTY_HAT = "Conflict", "there is nobody else to draw"
    HAS_WON = "Conflict", "she has won something else since"

    @property
    def kind(self):
        return self.value[0]


class Refused(Exception):
    """The manual does not rank the reasons, so the app may give any that holds."""

    def __init__(self, reasons):
        super().__init__(", and ".join(why.value[1] for why in reasons))
        self.reasons = reasons


class Uncharted(Exception):
    """The app is known to get this wrong, or it is not modeled, so the request is not made."""


def refuse(reasons):
    """Takes each reason with whether it holds."""
    if holding := [why for why, holds in reasons.items() if holds]:
        raise Refused(holding)


def keep_off(path_taken, limit):
    if path_taken:
        raise Uncharted(limit)
