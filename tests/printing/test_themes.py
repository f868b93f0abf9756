"""The themes: which a night gets, what heads its pages, and where the art may lie."""

import datetime as dt
import re
from contextlib import closing
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from PIL import ImageChops, ImageColor, ImageStat

from bunco_host.display import artwork
from bunco_host.display.masthead import masthead_of
from bunco_host.display.themes import PALETTES
from bunco_host.hosting import groups, planning, reading
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.documents import Printout
from bunco_host.printing.press import Press, job_for
from bunco_host.printing.protocol import with_blanks
from bunco_host.values.stationery import MONTH_THEMES, Stationery, Theme
from tests.support.party import DATE, LONG_NAME
from tests.support.pdfs import pages

PIXELS_PER_MM = 2


def theme_shown(host, url):
    """Told by the color of its border on paper, or of its ground on a screen."""
    page = host.open(url).page
    paper = bool(page.select(".art"))
    color = page.select_one(".art path" if paper else ".backdrop rect")["fill"]
    return next(theme for theme, its in PALETTES.items() if color == (its.band if paper else its.ground))


def lightness(color):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in ImageColor.getrgb(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def test_every_theme_has_art_of_its_own():
    assert set(PALETTES) == set(Theme) - {Theme.MONTHLY}
    assert len(set(MONTH_THEMES)) == 12
    colorful = [theme for theme in PALETTES if theme is not Theme.INK_SAVER]
    assert len({artwork.corner(theme, index) for theme in colorful for index in range(4)}) == 4 * 13
    assert all(len(set(artwork.border_motifs(theme))) > 1 for theme in colorful)


@pytest.mark.parametrize("theme", PALETTES)
def test_words_and_lines_stand_out_in_gray_and_on_the_board(theme):
    colors = PALETTES[theme]
    assert lightness(colors.tint) / lightness(colors.ink) >= 7
    assert lightness(colors.tint) / lightness(colors.accent) >= 4.5
    assert lightness("#fff") / lightness(colors.line) >= 3
    assert lightness("#fff") / lightness(colors.band) < 1.35
    assert lightness(colors.ground) <= lightness("#3d1b45") + 0.005


def test_a_night_takes_its_months_theme_until_one_is_chosen(app, host, party):
    night = party(4)
    places = [f"{night.url}/print/score-sheets.html", f"{night.url}/print/table-signs.html", night.link(app)]
    assert {theme_shown(host, url) for url in places} == {"winter"}
    night.do(planning.rename_night, "", dt.date(2026, 10, 9))
    assert {theme_shown(host, url) for url in places} == {"halloween"}
    host.open(f"{night.url}/print").press("Use these", theme="beach")
    night.do(planning.rename_night, "", dt.date(2027, 2, 9))
    assert {theme_shown(host, url) for url in places} == {"beach"}


def test_the_picker_shows_her_choice_and_folds_the_rest_away(host, party):
    night = party(4)
    night.do(planning.change_stationery, {"theme": "beach"})
    page = host.open(f"{night.url}/print").page
    in_view = [" ".join(card.text.split()) for card in page.select("#theme > .themes .theme")]
    assert in_view == ["Match the month Winter holly", "Beach day", "Ink saver"]
    assert sorted(box["value"] for box in page.select("#theme input")) == sorted(Theme)


@pytest.mark.parametrize(
    ("chosen", "later"), [("halloween", "monthly"), ("classic", "classic"), ("ink_saver", "ink_saver")]
)
def test_a_holidays_theme_is_for_one_night(host, db, party, chosen, later):
    night = party(4).play().finish()
    night.do(planning.change_stationery, {"theme": chosen, "per_page": 2})
    host.open(night.url).follow("Play again").press("Draw the seats")
    group = groups.get_group(db, night.do(groups.group_from_night, "Maple"))
    expected = Stationery(theme=Theme(later), per_page=2)
    assert reading.get_night(db, night.id + 1).stationery == group.stationery == expected


def test_the_ink_saver_carries_on_until_she_leaves_it(host, party):
    party(4).do(planning.change_stationery, {"theme": "ink_saver"})
    assert host.open("/blank-kit").page.select_one("#theme [checked]")["value"] == "ink_saver"
    second = party(4)
    assert second.book.night.stationery.theme == "ink_saver"
    second.do(planning.change_stationery, {"theme": "snow"})
    assert party(4).book.night.stationery.theme == "monthly"


@pytest.mark.parametrize(
    ("title", "name", "group", "headline", "under"),
    [
        ("", "December Bunco", "", "Bunco!", "December Bunco"),
        ("", "November Bunco", "Maple", "Maple", "November Bunco"),
        ("", "Roll for a Cure", "Maple", "Roll for a Cure", "Maple"),
        ("", "Roll for a Cure", "", "Roll for a Cure", ""),
        ("Dice!", "December Bunco", "Maple", "Dice!", "Maple"),
    ],
)
def test_the_headline(party, title, name, group, headline, under):
    night = replace(party(4).book.night, name=name)
    masthead = masthead_of(night, Stationery().changed({"title": title}), group)
    assert masthead[1:] == (headline, " · ".join(filter(None, [under, "December 18, 2026"])))


def test_a_groups_name_heads_its_sheets_and_one_border_serves_them_all(host, party):
    night = party(8)
    night.do(groups.group_from_night, "<b>Maple</b>")
    page = host.open(f"{night.url}/print/score-sheets.html").page
    assert [line.text for line in page.select(".sheet .display")] == ["<b>Maple</b>"] * 8
    [border] = page.select(".art > g")
    assert [use["href"] for use in page.select(".art > use")] == ["#" + border["id"]] * 7


def test_art_keeps_clear_of_the_star_the_writing_and_the_papers_edges(party):
    """Each theme's art alone is laid over the fullest words and lines, with the pale border left aside."""
    night = party([LONG_NAME, "Bev", "Dee", "Kim"], sets=5).play().finish()
    night.do(planning.rename_night, LONG_NAME, DATE)
    book, first = night.do(book_and_round, 1)

    def pictures(theme, is_art):
        source = Printout(book, first, Stationery(theme=theme), "/t/{}".format)
        firsts = [next(source.score_sheets()), next(source.table_signs())]
        source.pages = lambda _: firsts
        job = job_for(source, "kit")
        html = with_blanks(job["html"], job["blanks"])
        if is_art:
            page = BeautifulSoup(html, "html.parser")
            for mark in page.select(".fit, .panel, .cut, svg:not(.art)"):
                mark.decompose()
            html = str(page).replace("viewbox", "viewBox")
        else:
            html = re.sub("<g data-drawing>.*?<!--/drawing--></g>", "", html, flags=re.DOTALL)
            html = re.sub('<div class="cut[^>]*></div>', "", html)
        found = pages(press.make({"html": html, "blanks": []}).pdf)
        grays = (page.to_image(PIXELS_PER_MM * 25.4, antialias=True).original.convert("L") for page in found)
        return [gray.point(lambda level: 255 * (level < 200)) for gray in grays]

    with closing(Press(idle_seconds=600, makers=["weasyprint"])) as press:
        writing = pictures(Theme.INK_SAVER, is_art=False)
        for theme in PALETTES:
            for art, words in zip(pictures(theme, is_art=True), writing, strict=True):
                left, top, right, bottom = art.getbbox()
                assert min(left, top, art.width - right, art.height - bottom) >= 6 * PIXELS_PER_MM, theme
                assert ImageChops.darker(art, words).getbbox() is None, theme
                if theme is Theme.INK_SAVER:
                    assert ImageStat.Stat(art).mean[0] / 255 < 0.03


def test_a_title_is_for_one_night():
    look = Stationery().changed({"title": "Happy Birthday Sue!", "theme": "garden", "spares": 2})
    assert look.for_later_nights() == Stationery().changed({"theme": "garden", "spares": 2})
