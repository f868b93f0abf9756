"""The rules in the party's words, shared by the screens and the printouts."""

from collections.abc import Mapping
from typing import NamedTuple

from bunco_host.rules.awards import Award
from bunco_host.rules.counts import COUNTS
from bunco_host.rules.dice import score
from bunco_host.rules.house_rules import SETTINGS, Entry, GhostBuncos, HouseRules, Keys, RollOff
from bunco_host.rules.money import show_amount
from bunco_host.rules.movement import Movement, destinations
from bunco_host.rules.names import counted, listed
from bunco_host.rules.needs_line import NEEDED, OWED, list_tables
from bunco_host.rules.pot import Pot
from bunco_host.rules.prizes import Prize
from bunco_host.rules.results import Result, Round, Table
from bunco_host.rules.room import HEAD, SEATS, Seats, ghosts_for, tables_for, the_table
from bunco_host.rules.roster import Roster
from bunco_host.rules.tally import Totals, lines, total, unseated_lines

_MOVES = {
    Movement.LADDER: (
        "Winners move up a table and losers move down one. Head-table winners and low-table losers stay."
    ),
    Movement.CIRCLE: (
        "Winners go around the room to the head table, and stay until they lose and go to table 2. "
        "Other losers stay."
    ),
    Movement.CLIMB: "Winners move up a table. Head-table losers drop to the low table. Everyone else stays.",
    Movement.LOSERS_MOVE: "Winners stay. Losers move up, or from the head table to the low.",
    Movement.WINNERS_MOVE: "Losers stay. Winners move up, or from the head table to the low.",
}
#: Each movement's name, and what happens in it.
MOVEMENTS = {way: (SETTINGS["movement"].as_label(way), _MOVES[way]) for way in Movement}

_ROLL_OFF_QUESTIONS = {
    RollOff.ONE_DIE: "Who rolled higher?",
    RollOff.EXTRA_TURN: "Who scored more?",
    RollOff.SUDDEN_DEATH: "Who scored first?",
}
#: How a tie is broken, and the question that then settles it.
ROLL_OFFS = {way: (SETTINGS["roll_off"].as_label(way).lower(), _ROLL_OFF_QUESTIONS[way]) for way in RollOff}

TALLIES = COUNTS


class _Counting(NamedTuple):
    """What How we play says for one way of entering results."""

    whose: str
    wiped: str
    bell: str
    won: str


_BY_TEAM = _Counting(
    "Points go to your team, but a Bunco is your own.",
    "your team’s points",
    "a team at the head table has {target} or rolls a Bunco",
    "The team with more points marks a W each, the other an L. If the points are tied",
)
_COUNTING = {
    Entry.TEAM_POINTS: _BY_TEAM,
    Entry.PLAYER_POINTS: _Counting(
        "Your points and Buncos are your own.",
        "your points and your partner’s",
        "two partners at the head table have {target} between them, or one rolls a Bunco",
        "Write down your own points, and add your partner’s. The higher team marks a W each, the other an L. "
        "If tied",
    ),
    Entry.TOTALS: _BY_TEAM,
    Entry.WINNER_ONLY: _BY_TEAM._replace(
        won="The team with more points marks a W each, the other an L. Points are not turned in. "
        "If they are tied"
    ),
}

# Which chair each takes does not matter, and either way of splitting two teams is right.
_SPLIT = "sit next to your old partner, not across."
_OTHER_WAY = "If the screen pairs you differently, tap “Other partners.”"


class Example(NamedTuple):
    dice: tuple[int, int, int]
    name: str
    worth: str


EXAMPLE_KEY = 6


def example_rolls(rules: HouseRules) -> list[Example]:
    """One roll of each kind, in a round for `EXAMPLE_KEY`."""
    rolls = [((6, 2, 4), "One 6"), ((6, 6, 3), "Two 6s"), ((6, 6, 6), "Bunco!")]
    if rules.mini_points:
        rolls.append(((3, 3, 3), rules.mini_name or "Mini Bunco"))
    examples = [
        Example(dice, name, counted(score(dice, EXAMPLE_KEY, rules)[1], "point")) for dice, name in rolls
    ]
    if rules.wipeouts:
        examples.append(Example((1, 1, 1), "Wipeout", "Team back to 0"))
    return [*examples, Example((2, 5, 4), "No 6s", "Pass the dice")]


def how_we_play(rules: HouseRules, table_count: int | None = None) -> list[tuple[str, str]]:
    """Tonight's rules for a first-timer, as headings and short paragraphs."""
    keys = {
        Keys.ONE_TO_SIX: "six rounds: first we roll for 1s, then 2s, and so on up to 6s",
        Keys.TWO_TO_SIX: "five rounds: first we roll for 2s, then 3s, and so on up to 6s",
        Keys.SIXES: "six rounds, and we roll for 6s in all of them",
    }[rules.keys]
    counting = _COUNTING[rules.entry]
    bell = "when " + counting.bell.format(target=counted(rules.target, "point"))
    if rules.round_seconds:
        bell = f"after {round_length(rules)}"
    mini = rules.count("minis").one
    article = "an" if mini[0] in "AEIOaeio" else "a"
    triples = f" Three of any other number are {article} {mini}." if rules.mini_points else ""
    if rules.wipeouts:
        unless = ", unless we are rolling for 1s" if 1 in rules.set_keys else ""
        triples += f" Three 1s wipe out {counting.wiped}{unless}."
    credit = (
        "go to the partner" if rules.ghost_buncos is GhostBuncos.PARTNER else "count toward nobody’s prize"
    )
    night = f"We play {counted(rules.sets, 'set')} of {keys}. Your partner sits across from you."
    if rules.has_break:
        night += f" There is a break after set {rules.break_after}."
    if rules.counts:
        night += f" We also count {listed(rules.counts)}."
    if rules.on_paper:
        night += " Turn in your sheet at the end."
    return [
        ("The night", night),
        (
            "Your turn",
            "Everyone rolls one die, and the highest starts. Roll three dice, and keep rolling while "
            f"you score; then pass them left. {counting.whose}{triples}",
        ),
        ("The bell", f"A round starts with the bell, and ends {bell}. Finish a turn that is under way."),
        ("Who won", f"{counting.won}, roll off: {ROLL_OFFS[rules.roll_off][0]}."),
        ("Moving", _moving(rules, table_count)),
        ("Ghosts", f"A ghost fills an empty seat. Its partner rolls for it, and its Buncos {credit}."),
    ]


def round_length(rules: HouseRules) -> str:
    """“90 seconds” or “1 minute 30 seconds”, as the group put it."""
    parts = (rules.minutes, "minute"), (rules.seconds, "second")
    return " ".join(counted(number, unit) for number, unit in parts if number)


def _moving(rules: HouseRules, table_count: int | None) -> str:
    if table_count == 1:
        stay = "" if rules.keeps_head_partners else "With one table, everyone stays. "
        return stay + partners_line(rules, HEAD, table_count)
    return f"{_MOVES[rules.movement]} {_new_partners(rules)}"


def _splitting(rules: HouseRules) -> str:
    """A night on paper has no screen to disagree with."""
    return _SPLIT if rules.on_paper else f"{_SPLIT} {_OTHER_WAY}"


def _new_partners(rules: HouseRules) -> str:
    if not rules.keeps_head_partners:
        return f"Everyone gets a new partner: {_splitting(rules)}"
    return f"Head-table winners stay partners, as do the two who play them next. Others: {_splitting(rules)}"


def head_count_line(players: int) -> str:
    ghosts = counted(ghosts_for(players), "ghost") if ghosts_for(players) else "no ghosts"
    return f"{counted(players, 'player')}: {counted(tables_for(players), 'table')}, {ghosts}"


def where_teams_go(movement: Movement, table: int, table_count: int) -> list[str]:
    """For the winners, then the losers: “stay here” or “go to the low table”."""
    return [
        "stay here" if to == table else f"go to {the_table(to, table_count)}"
        for to in destinations(movement, table, table_count)
    ]


def partners_line(rules: HouseRules, table: int, table_count: int) -> str:
    """What a table's sign says about partners."""
    if not rules.keeps_head_partners:
        return f"New partners every round: {_splitting(rules)}"
    if table_count == 1:
        return "With one table, everyone keeps the same chair and the same partner."
    if table == HEAD:
        return f"Winners keep their chairs and stay partners, as do the two who arrive. Losers: {_SPLIT}"
    if HEAD in destinations(rules.movement, table, table_count):
        return f"The two who go to the head table stay partners. Others: {_splitting(rules)}"
    return f"New partners at this table: {_splitting(rules)}"


def way_of_moving(rules: HouseRules) -> str:
    """Differs whenever the table signs would."""
    return rules.movement.value + ("+head_partners_stay" if rules.keeps_head_partners else "")


def prize_worth(prize: Prize, money: int, currency: str) -> str:
    return show_amount(money, currency) if money else prize.gift


def share_of(prize: Prize, rules: HouseRules) -> str:
    fixed = any(other.cents for other in rules.prizes)
    return f"{prize.percent}% of {'what the fixed amounts leave' if fixed else 'the pot'}"


def card_prizes(rules: HouseRules) -> list[tuple[str, str]]:
    """As many as the rule card has room for, each with its title and what it is worth."""
    return [
        (
            title,
            share_of(prize, rules) if prize.percent else prize_worth(prize, prize.cents or 0, rules.currency),
        )
        for prize, title in zip(rules.prizes[:8], rules.prize_titles, strict=False)
    ]


def unknown_points(prize: Prize, totals: Mapping[int, Totals], roster: Roster) -> str:
    """Why a prize for points may have passed someone over."""
    unknown = sorted(player for player, own in totals.items() if own.points_missing)
    if not unknown or not prize.kind.by_points:
        return ""
    who = roster.names_or_count(unknown)
    so = "they cannot win this" if prize.kind.lowest_wins else "it adds nothing for them"
    return f"A round’s points are not known for {who}, so {so}."


def award_reason(award: Award) -> str:
    """“16 wins”."""
    return award.prize.kind.reason(award.score)


def needs(table: Table, table_count: int, entry: Entry) -> str:
    """What a table that owes is still to give: “the low table’s points”."""
    what = "roll-off" if table.result else "winners" if entry is Entry.WINNER_ONLY else "points"
    return OWED.format(table=the_table(table.number, table_count), what=what)


def result_line(result: Result | None, seats: Seats, roster: Roster, rules: HouseRules | None = None) -> str:
    """“21–8, won by Bev & Dee, 1 Bunco for Dee”."""
    if result is None:
        return "no result"
    parts = ["–".join(map(str, result.points))] if result.points else []
    if result.winner is not None:
        parts.append(f"won by {roster.team_names(seats)[result.winner]}")
    for name, by_seat in result.tallies.items():
        count, rolled = (rules or HouseRules()).count(name), zip(seats, by_seat, strict=True)
        parts += [f"{count.of(times)} for {roster.name(sitter)}" for sitter, times in rolled if times]
    return ", ".join(parts)


def rolled_after(counting: int, current: Round, roster: Roster, rules: HouseRules) -> dict[int, list[str]]:
    """What was rolled after the last round that counts, by round: “2 Buncos for Dee”."""
    seated = (line for table in current.tables for line in lines(table, rules))
    found: dict[int, list[str]] = {}
    for line in (*seated, *unseated_lines(roster.players.values())):
        own = total([line])
        for name, count in rules.countable.items():
            if line.round_number > counting and own.tally(name):
                words = f"{count.of(own.tally(name))} for {roster.name(line.player)}"
                found.setdefault(line.round_number, []).append(words)
    return dict(sorted(found.items()))


def next_round_line(rules: HouseRules, number: int) -> str:
    coming = f"rolling {rules.key(number)}s · set {rules.set_of(number)} of {rules.sets}"
    return f"Next: {coming} · partners sit across"


def still_needed(round_: Round, entry: Entry) -> str:
    owed = [needs(table, len(round_.tables), entry) for table in round_.tables if table.owes]
    return NEEDED.format(tables=list_tables(owed) or "a result")


def pot_line(pot: Pot, currency: str) -> str:
    """“$60 pot: $45 paid out, $15 left over”."""
    parts = [f"{show_amount(pot.paid, currency)} paid out"]
    if pot.held:
        parts.append(f"{show_amount(pot.held, currency)} not settled yet")
    parts.append(f"{show_amount(abs(pot.spare), currency)} {'short' if pot.spare < 0 else 'left over'}")
    return f"{show_amount(pot.total, currency)} pot: {', '.join(parts)}"


def standings_columns(rules: HouseRules) -> dict[str, str]:
    """The totals worth showing tonight, with their headings."""
    columns = {"wins": "Wins", "losses": "Losses"} | {
        name: rules.count(name).heading for name in rules.tallies()
    }
    for_points = any(prize.kind.by_points for prize in rules.prizes)
    return columns | ({"points": "Points"} if for_points else {})


def subs_needed(coming: int, regulars: int) -> str:
    """To fill the tables that these need, and those that the group usually has if that is more."""
    tables, usual = tables_for(coming), tables_for(regulars)
    short, short_of_usual = SEATS * tables - coming, SEATS * usual - coming
    if usual > tables:
        fewer = f", or {short or 'none'} for {tables}" if coming >= SEATS // 2 else ""
        return f"You need {counted(short_of_usual, 'sub')} for your usual {counted(usual, 'table')}{fewer}."
    fewer = f", or {counted(SEATS - short, 'fewer player')} for {tables - 1}" if tables > usual > 0 else ""
    return f"You need {counted(short, 'sub')} to fill {counted(tables, 'table')}{fewer}." if short else ""
