"""What the results say, read from their pages before any PDF is made."""

import pytest
from bs4 import BeautifulSoup

from bunco_host.hosting import awarding, guests, money, typing_in
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing import money_pages
from bunco_host.printing.documents import Printout
from bunco_host.printing.fitting import fit
from bunco_host.rules.jar import MoneyLine

FOUR = ["Ana", "Bev", "Dee", "Kim"]


def said(night, name="results", link=None):
    """Each page's pieces of text."""
    book, first = night.do(book_and_round, 1)
    pages = Printout(book, first, book.night.stationery, link).pages(name)
    soups = (BeautifulSoup(page.blank + page.writing, "html.parser") for page in pages)
    return [[" ".join(p.text.split()) for p in soup.select("p") if p.text] for soup in soups]


def certificates(night):
    return [page[3:] for page in said(night) if "goes to" in page]


def ledger(night):
    return [tuple(row[:3]) for page in money_pages.in_pages(night.book) for row in page]


def test_the_money_page_balances_the_jar(party):
    prizes = [{"for": "most_buncos", "cents": 700}, {"for": "most_wins", "cents": 400}]
    night = party([*FOUR, "Zoë"], buy_in=500, kept_back={"cents": 300}, kept_for="Charity", prizes=prizes)
    night.do(money.mark_paid, [night.id_of(name) for name in ("Ana", "Bev", "Dee", "Zoë")])
    night.do(guests.leave, night.id_of("Zoë"))
    night.do(money.keep_line, MoneyLine("a", "Raffle", 1250, pot=True))
    night.do(money.keep_line, MoneyLine("b", "Snacks", -825))
    roller = night.start().record(1, [21, 8], buncos=[1, 0, 0, 0]).table.seats[0]
    assert ledger(night.finish()) == [
        ("Money in", "", 3250),
        ("Buy-ins paid", "4 × $5", 2000),
        ("Raffle", "Added to the pot", 1250),
        ("Still owed", "", 500),
        ("Buy-in", "Kim", 500),
        ("Money out", "", 2725),
        ("Most Buncos", night.name(roller), 700),
        ("Most wins", "Held until it is settled", 400),
        ("Kept back from the pot", "Charity", 300),
        ("Buy-in to give back", "Zoë", 500),
        ("Snacks", "", 825),
    ]
    balance = "Money in $32.50 + Still owed $5 − Money out $27.25 = Left $10.25"
    assert balance in " ".join(said(night)[1])


def test_a_jar_that_is_short_says_so_and_a_night_with_no_money_has_no_such_page(party):
    short = party(FOUR, buy_in=100, prizes=[{"for": "most_wins", "cents": 1000}]).play().finish()
    assert "Once everyone has paid and been paid, the jar is $6 short." in said(short)[1]
    assert ledger(short)[:2] == [
        ("Still owed", "", 400),
        ("Buy-ins, with nobody marked as paid", "4 × $1", 400),
    ]
    assert not any("The money" in page for page in said(party(FOUR).play().finish()))


@pytest.mark.parametrize("coming_in", [21, 22, 23, 70])
def test_many_lines_run_on_and_no_heading_is_left_at_the_foot_of_a_page(party, coming_in):
    night = party(FOUR, prizes=[])
    for n in range(100):
        night.do(money.keep_line, MoneyLine(f"k{n}", f"Line {n}", 100 if n < coming_in else -1))
    first, *rest = pages = money_pages.in_pages(night.book)
    assert [row.label for page in pages for row in page if not row.heading] == [
        f"Line {n}" for n in range(100)
    ]
    assert all(page[0].heading and not page[-1].heading for page in pages)
    assert (len(first) in (22, 23), max(map(len, rest))) == (True, 28)


def test_sharers_are_not_each_promised_the_gift_and_a_pick_gets_a_blank_certificate(party):
    prizes = [
        {"for": "most_wins", "gift": "Jam"},
        {"for": "most_wins", "cents": 500},
        {"for": "host_picks", "title": "Best hat", "gift": "A pin"},
    ]
    night = party(FOUR, prizes=prizes).play().finish()
    night.do(awarding.settle_tie, 0, tied := night.book.awards[0].tied)
    assert certificates(night) == [
        *(
            ["Most wins, 1st and 2nd place", night.name(p), "$2.50 + Jam (shared by 2)", "1 win"]
            for p in tied
        ),
        ["Best hat", "A pin"],
    ]
    assert "Still to be picked" in said(night)[0]


def test_two_hundred_prizes(party):
    prizes = [{"for": "host_picks", "title": f"Prize {n}", "cents": 100} for n in range(200)]
    night = party(FOUR, buy_in=500, prizes=prizes).play().finish()
    pages = said(night)
    for heading in ("The results", "The money", "goes to"):
        titles = [text for page in pages if heading in page for text in page if text.startswith("Prize ")]
        assert titles == [prize["title"] for prize in prizes]
    assert sum(text.startswith("$20 pot") for page in pages for text in page) == 1


@pytest.mark.parametrize("counted", [0, 2])
def test_a_night_on_paper_has_standings_and_certificates_but_no_sheets(party, counted):
    night = party(FOUR, sets=1, counts=["Snake eyes"], prizes=[{"for": "most_wins"}]).play(counted)
    night.do(typing_in.go_over_to_paper)
    typed = {
        night.id_of(name): {"wins": wins, "buncos": 1} for name, wins in zip(FOUR, (2, 4, 3, 3), strict=True)
    }
    night.do(typing_in.type_totals, typed)
    summary, certificate = said(night.finish())
    assert summary[summary.index("Player") :] == [
        *("Player", "Bev", "Dee", "Kim", "Ana"),
        *("Wins", "4 3 3 2", "Losses", "2 3 3 4", "Buncos", "1 1 1 1", "After 6 rounds."),
    ]
    assert certificate[3:] == ["Most wins", "Bev", "4 wins"]


@pytest.mark.parametrize(("entry", "phones"), [("totals", False), ("team_points", True)])
def test_on_paper_no_sign_or_rule_card_speaks_of_a_phone_or_a_screen(party, entry, phones):
    card, _, sign, *_ = map(" ".join, said(party(FOUR, entry=entry), "kit", lambda table: "http://x"))
    assert ("scan" in sign, "screen" in sign, "screen" in card) == (phones,) * 3


def test_a_figure_stays_beside_a_word_that_reads_from_the_right():
    lines = [fit(text, 100, 9, 4).lines for text in ("נחש × 7", "Most נחש, 2nd place", "נר, גדול", "Dee × 7")]
    assert lines == [["נחש\u200e × 7"], ["Most נחש\u200e, 2nd place"], ["נר, גדול"], ["Dee × 7"]]
