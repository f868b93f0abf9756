"""Setting pages out, and the papers that need only the rules and the size of the room.

A page is a *blank* with something written on it. Many pages share a blank, which is then laid out
only once. Pagination is done in Python, so that every page is a fixed box that nothing can flow out of.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from bunco_host.display import assets
from bunco_host.display.masthead import Masthead
from bunco_host.display.templating import equip
from bunco_host.display.themes import PALETTES
from bunco_host.folders import TEMPLATES
from bunco_host.hosting import paper_words
from bunco_host.printing import rule_card, sheets
from bunco_host.printing.fitting import fit
from bunco_host.printing.stamps import column, drawing, stamp
from bunco_host.rules.house_rules import HouseRules
from bunco_host.values.stationery import Stationery

T = TypeVar("T")


class Page(NamedTuple):
    writing: Markup
    blank: Markup = Markup()
    wide: bool = False


class Typesetter(ABC):
    def __init__(
        self,
        rules: HouseRules,
        stationery: Stationery,
        table_count: int,
        masthead: Masthead,
        **context: object,
    ) -> None:
        self.rules, self.stationery, self.table_count = rules, stationery, table_count
        self._modules: dict[str, Any] = {}
        self._context = context | {
            "rules": rules,
            "stationery": stationery,
            "palette": PALETTES[masthead.theme],
            "grid": sheets.Grid(rules),
            "table_count": table_count,
            **masthead._asdict(),
        }

    @abstractmethod
    def pages(self, name: str) -> Iterator[Page]: ...

    @abstractmethod
    def titles(self, name: str) -> tuple[str, str]:
        """What the document is, and what it is for."""

    def html(self, name: str, pages: Sequence[Page], asset: Callable[[str], str], **context: object) -> str:
        title, subtitle = self.titles(name)
        template = _environment().get_template("print/document.html")
        return template.render(
            self._context, title=title, subtitle=subtitle, pages=pages, asset=asset, **context
        )

    def _card_pages(self, prize_lines: int = 0) -> Iterator[Page]:
        card = rule_card.lay_out(self.rules, self.table_count, prize_lines)
        yield Page(self._macros("rule_card").card(card, prize_lines), self._frame("How we play"))

    def _sign_pages(self, link: Callable[[int], str] | None = None) -> Iterator[Page]:
        macros = self._macros("tables")
        blank = macros.sign_blank(with_code=bool(link))
        for table in range(1, self.table_count + 1):
            yield Page(macros.sign(table, link and link(table)), blank)

    def _tally_pages(self, tables: Iterable[int]) -> Iterator[Page]:
        macros = self._macros("tables")
        blanks = [macros.tally_blank(sets) for sets in batches(range(1, self.rules.sets + 1), 4)]
        return (Page(macros.tally(table), blank) for table in tables for blank in blanks)

    def _sheet_pages(self, all_sheets: list[sheets.Sheet]) -> Iterator[Page]:
        macros, per_page = self._macros("sheets"), self.stationery.per_page
        blanks = cache(macros.blanks)
        for batch in batches(all_sheets, per_page):
            yield Page(macros.writing(batch), blanks(len(batch)), wide=per_page == 2)

    def _frame(self, heading: str) -> Markup:
        return Markup(self._macros("parts").frame(heading))

    def _macros(self, name: str) -> Any:
        if name not in self._modules:
            self._modules[name] = _environment().get_template(f"print/{name}.html").make_module(self._context)
        return self._modules[name]


def load_templates() -> None:
    """With the fonts' widths, ahead of the first printout."""
    for name in _environment().list_templates(filter_func=lambda name: name.startswith("print/")):
        _environment().get_template(name)
    for font in (assets.TEXT, assets.BOLD, assets.DISPLAY):
        fit("A", 1, 1, 1, font)


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


@cache
def _environment() -> Environment:
    env = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    equip(env)
    env.globals |= {"fit": fit, "stamp": stamp, "column": column}
    env.globals |= {"paper_words": paper_words, "drawing": drawing}
    env.globals |= {"TEXT": assets.TEXT, "BOLD": assets.BOLD, "DISPLAY": assets.DISPLAY}
    return env
