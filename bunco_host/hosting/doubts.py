"""What the host should know before she trusts a night's prizes, as sentences."""

from collections.abc import Iterator

from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules import prize_words
from bunco_host.rules.names import counted
from bunco_host.rules.prizes import Prize
from bunco_host.rules.typed_totals import asked_for


def warnings(book: Scorebook) -> list[str]:
    overturned = (prize_words.overturned(award, book.roster) for award in book.awards)
    return [*about_the_sheets(book), *part_of_the_night(book), *picked_twice(book), *filter(None, overturned)]


def picked_twice(book: Scorebook) -> list[str]:
    """One prize each is not forced on the host's own pick. Nobody is named, so nothing is spoiled."""
    won, said = set[int](), []
    for award in book.awards if book.night.rules.one_prize_each else ():
        if award.picked and won.intersection(award.winners):
            said.append(
                f"You picked someone for “{award.title}” who has another prize, and the rule is one each."
            )
        won.update(award.winners)
    return said


def about_the_sheets(book: Scorebook) -> list[str]:
    typed = book.typed
    # What is still to type is said once, for all of them.
    unfinished = set(typed.without_losses)
    said = [doubt.sentence for doubt in typed.doubts if doubt.player not in unfinished]
    if (typed.figures or book.night.finished) and (missing := typed.still_to_type()):
        said.insert(0, missing)
    all_in = typed.beyond_the_counted and not typed.missing and "points" in asked_for(book.night.rules)
    if all_in and (unknown := sum(own.points_missing for own in book.totals.values())):
        said.append(f"A prize depends on points, and none are typed for {counted(unknown, 'player')}.")
    if typed.figures and book.night.playing and not book.night.rules.on_paper:
        who = counted(len(typed.figures), "player")
        said.append(
            f"Typed totals stand in for the counted ones of {who}, so later rounds will not add to them."
        )
    return said


def part_of_the_night(book: Scorebook) -> list[str]:
    """For each contest whose figures were not kept in every round."""
    rules = book.night.rules
    first_places = {
        prize.contest: (prize, title)
        for prize, title in reversed(list(zip(rules.prizes, rules.prize_titles, strict=True)))
    }
    return [
        sentence for prize, title in reversed(first_places.values()) for sentence in _gaps(book, prize, title)
    ]


def _gaps(book: Scorebook, prize: Prize, title: str) -> Iterator[str]:
    name = "points" if prize.kind.by_points else prize.count or prize.kind.tally
    if name is None or name == "buncos" or book.typed.beyond_the_counted:
        return
    played = [round_ for round_ in book.counted if round_.has_results]
    if name == "points":
        missed = sum(not any(table.result and table.result.points for table in r.tables) for r in played)
    else:
        missed = dict(book.night.bookkeeping.missed).get(name, 0)
        # She has been back and filled them in.
        missed *= not any(any(table.tally(name)) for round_ in played[:missed] for table in round_.tables)
    if missed := min(missed, len(played)):
        yield (
            f"“{title}” is judged on only part of the night: {counted(missed, 'round')} went by before "
            "it was counted. You can fill those in from the scorebook."
        )
