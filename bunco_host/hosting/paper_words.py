"""What papers say that no screen does. Printing and the check for changes both read it here."""

from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.money import show_amount
from bunco_host.rules.wording import standings_columns


def break_after(rules: HouseRules) -> int | None:
    return rules.break_after if rules.has_break else None


def kept_back(rules: HouseRules) -> str:
    """“10% is kept back for the food bank”, which is why the prizes beside it do not add up."""
    cents, percent = rules.kept_back
    if not (rules.prizes and (cents or percent)):
        return ""
    part = f"{percent}%" if percent else show_amount(cents, rules.currency)
    return f"{part} is kept back" + (f" for {rules.kept_for}" if rules.kept_for else "")


def standings_headings(book: Scorebook) -> dict[str, str]:
    """Less any count that nobody typed from paper, whose zeros would be untrue."""
    columns = standings_columns(book.night.rules)
    if not (book.typed.figures and book.typed.beyond_the_counted):
        return columns
    typed = book.typed.in_use
    return {name: heading for name, heading in columns.items() if name in typed}
