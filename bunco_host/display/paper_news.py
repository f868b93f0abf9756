"""Saying which of the host's papers are out of date or missing, and why."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from bunco_host.hosting.papers import Outdated
from bunco_host.rules.names import counted, listed, listed_or_counted
from bunco_host.rules.room import the_table
from bunco_host.values.papers import Change

#: More people than this are counted and not named.
_NAMED = 6
_PAPERS = {
    "rules": "rule card",
    "seating": "seating chart",
    "table-signs": "table signs",
    "tally-sheets": "tally sheets",
    "score-sheets": "score sheets",
    "star-draw": "star-draw sheets",
    "door-list": "door list",
    "results": "results",
}
_SINGULAR = (["rules"], ["seating"], ["door-list"])
_COUNTS = {"players": "player", "tables": "table", "sets": "set"}
_SENTENCES = {
    "stars": "The seats are now drawn another way.",
    "seated": "The seats are now drawn another way.",
    "moving": "The way of moving has changed.",
    "keys": "You now roll for different numbers.",
    "entry": "The way of scoring has changed.",
    "counts": "The prizes now need different tallies.",
    "target": "The head table now plays to {now}.",
    "minutes": "The length of a round has changed.",
    "seconds": "The length of a round has changed.",
    "break": "The break has changed.",
    "mini_name": "Your word for a mini Bunco has changed.",
    "own_counts": "The things that you count have changed.",
    "columns": "The things that you count have changed.",
    "own_rules": "Your own rules have changed.",
    "bunco_points": "A Bunco now scores {now}.",
    "mini_points": "A mini Bunco’s points have changed.",
    "wipeouts": "The wipeout rule has changed.",
    "roll_off": "Ties are now broken another way.",
    "ghost_buncos": "The rule for a ghost’s Buncos has changed.",
    "ghosts": "A ghost has a new name.",
    "prizes": "The prizes have changed.",
    "one_prize_each": "The prizes have changed.",
    "buy_in": "The buy-in has changed.",
    "kept_back": "What is kept back has changed.",
    "name": "The night has a new name.",
    "group": "The group has a new name.",
    "date": "The date has changed.",
    "scores": "The scores have changed.",
    "rounds": "The scores have changed.",
    "unsettled": "A prize or its winner has changed.",
    "awards": "A prize or its winner has changed.",
    "pot": "The pot has changed.",
    "jar": "The money in the jar has changed.",
}
_DEAD_CODES = {
    "links": "The links were renewed, so the QR codes on the table signs no longer work.",
    "address": "This computer is no longer at {then}, so the table signs’ QR codes will not open.",
}
_DEAD_CODES_ONLINE = _DEAD_CODES | {
    "address": "The table signs were printed for another address, so their QR codes will not open."
}


def paper_trouble(outdated: Outdated) -> str:
    """What is missing, then what is wrong."""
    sentences = []
    if names := [change.now for change in outdated.missing if change.player]:
        sentences.append(f"{_who(names, 'has', 'have')} no score sheet.")
    if added := _tables_added(outdated):
        tables = "The extra table has" if added == 1 else f"The {added} extra tables have"
        sentences.append(f"{tables} no tally sheet.")
    if spoiled := outdated.spoiled:
        verb = "is" if spoiled in _SINGULAR else "are"
        sentences.append(f"Your printed {_names(spoiled)} {verb} out of date.")
    return " ".join(sentences)


def paper_news(outdated: Outdated) -> str:
    """What has changed, for the papers that are out of date."""
    changes = [change for paper in outdated.spoiled for change in outdated.changes[paper]]
    moves = _moves(changes, outdated.table_count)
    return " ".join([*_guests(changes), *_counts(changes), *moves, *_said(_SENTENCES, changes)])


def dead_codes(outdated: Outdated, online: bool = False) -> str:
    changes = outdated.changes.get("table-signs", [])
    were_online = any(change.about == "address" and urlsplit(change.then).path for change in changes)
    return " ".join(_said(_DEAD_CODES_ONLINE if online or were_online else _DEAD_CODES, changes))


def reprint_label(outdated: Outdated) -> str:
    if outdated.spoiled:
        return f"Print the {_names(outdated.reprint)}" if len(outdated.reprint) == 1 else "Print new ones"
    sheets = len(outdated.extras.players) + _tables_added(outdated)
    return "Print just that sheet" if sheets == 1 else "Print just those sheets"


def _tables_added(outdated: Outdated) -> int:
    return outdated.table_count - (outdated.extras.had_tables or outdated.table_count)


def _names(papers: list[str]) -> str:
    return listed([_PAPERS[paper] for paper in papers])


def _who(names: list[str], one: str, many: str) -> str:
    who = listed_or_counted(names, "guest", _NAMED)
    return f"{who} {one if len(names) == 1 else many}"


def _each(about: str, changes: list[Change]) -> list[Change]:
    """Once each, though several papers have it."""
    return list({change.mark: change for change in changes if change.about == about}.values())


def _said(sentences: dict[str, str], changes: list[Change]) -> list[str]:
    said = (words.format(**c._asdict()) for about, words in sentences.items() for c in _each(about, changes))
    return list(dict.fromkeys(said))


def _guests(changes: list[Change]) -> Iterator[str]:
    for about, where in [("joined", "now on the list"), ("gone", "not coming")]:
        if names := [change.now for change in _each(about, changes)]:
            yield f"{_who(names, 'is', 'are')} {where}."
    if len(respelled := _each("respelled", changes)) > _NAMED:
        yield f"{len(respelled)} names have changed."
    else:
        yield from (f"The name “{change.then}” is now “{change.now}”." for change in respelled)


def _counts(changes: list[Change]) -> Iterator[str]:
    for about, unit in _COUNTS.items():
        for change in _each(about, changes)[:1]:
            # Papers printed at different times may disagree with each other too.
            agreed = all(other.then == change.then for other in changes if other.about == about)
            there_are = f"There {'is' if change.now == 1 else 'are'} now {counted(change.now, unit)}"
            yield f"{there_are}, not {change.then:,}." if agreed else f"{there_are}."


def _moves(changes: list[Change], table_count: int) -> Iterator[str]:
    if len(moved := _each("moved", changes)) > _NAMED:
        yield f"{len(moved)} people have new seats."
    else:
        for name, table, seat in (change.now for change in moved):
            yield f"{name} now sits at {the_table(table, table_count)}, seat {seat}."
