"""Who a guest list says has paid."""

import datetime as dt

import pytest

from bunco_host.files.guest_lists import read_file, read_names
from tests.files.test_guest_lists import workbook

PAID = (
    "Yes|y|X|✓|✔️|✅|TRUE|Paid|PAID!|pd|cash|Check|Venmo|Zelle|10|$10.00|5,00 €|0.50|1,000|12/1|12/01/2026"
    "|2026-12-01|1.12.2026|Dec 3|3-Dec|December 3rd, 2026|Sept. 9|12/1/2026 7:05 PM|Yes - cash|paid in full"
    "|$10 via Venmo|check #1042|Paid 12/1|1/15|Yes ($10)"
)
NOT_PAID = (
    "|no|N|FALSE|0|$0.00|0,00 €|$ -|-|unpaid|Not paid|not yet|not yet paid|owes|owes $10|pending|Refunded"
    "|at the door|cash at the door|will pay by Venmo|$10 due|due 12/1|❌|☐"
)
UNCLEAR = "half|1/2|?|yes?|maybe|-10|($10.00)|Ruth is paying|paid $5, owes $5|paid $0|partially paid|5 of 10"


def row_with(cell, heading="Paid"):
    return read_names(f"Name\t{heading}\nAna Peña\t{cell}\nRuth\t\n")


@pytest.mark.parametrize("cell", PAID.split("|"))
def test_what_means_paid(cell):
    found = row_with(cell)
    assert (found.names, found.paid) == (["Ana Peña", "Ruth"], ["Ana Peña"])
    assert found.notes == ["Marked as paid: 1 guest"]


@pytest.mark.parametrize("cell", NOT_PAID.split("|"))
def test_what_means_not_paid_and_still_coming(cell):
    found = row_with(cell)
    assert (found.names, found.paid, found.notes) == (["Ana Peña", "Ruth"], [], [])


@pytest.mark.parametrize("cell", UNCLEAR.split("|"))
def test_what_is_unclear_is_not_paid_and_is_named(cell):
    found = row_with(cell)
    assert (found.paid, found.notes) == ([], ["Not marked as paid, because the list is not clear: Ana Peña"])


@pytest.mark.parametrize(
    "heading",
    [
        "Paid?",
        "PAYMENT",
        "Payment status",
        "amount_paid",
        "Dues paid",
        "Paid (Y/N)",
        "Have you paid?",
        "Paid $10",
        "Paid/Unpaid",
    ],
)
def test_headings_that_say_who_has_paid(heading):
    assert row_with("x", heading).paid == ["Ana Peña"]


@pytest.mark.parametrize(
    "heading",
    [
        "Unpaid",
        "Un-paid",
        "Not paid",
        "Amount due",
        "Payment due",
        "Owes",
        "Balance",
        "To be paid",
        "Payment method",
        "Paid out",
        "No payment",
        "Payment no.",
        "Amount",
        "Dues",
    ],
)
def test_headings_that_do_not(heading):
    assert [row_with(cell, heading).paid for cell in ("x", "10", "Venmo")] == [[], [], []]


def test_a_column_that_was_not_understood_is_pointed_out():
    assert row_with("x", "Paid in May").notes == [
        "Nobody is marked as paid from “Paid in May”. If it says who has paid, change its heading to “Paid”."
    ]


def test_only_those_coming_are_paid_under_the_names_that_they_are_given():
    found = read_names(
        'Name,RSVP,Amount due,Paid\n"Peña,  Ana",yes,0,10\n'
        "Ruth,no,0,10\nZoë,yes,10,\nBev 🎲,yes,0,10\nTotal,,10,30"
    )
    assert (found.names, found.paid) == (["Ana Peña", "Zoë", "Bev"], ["Ana Peña", "Bev"])
    assert "Marked as paid: 2 guests" in found.notes


def test_two_columns_must_not_disagree():
    found = read_names("Name,Payment status,Amount paid\nAna,,10\nRuth,Refunded,10\nZoë,Paid,\nBev,Pending,0")
    assert (found.paid, found.perhaps_paid) == (["Ana", "Zoë"], ["Ruth"])


def test_a_forms_last_reply_counts():
    found = read_names("Timestamp,Name,Paid?\n1,Ana,no\n2,Ruth,yes\n3,Ana,yes\n4,Ruth,refunded")
    assert (found.names, found.paid) == (["Ana", "Ruth"], ["Ana"])


def test_a_workbooks_own_dates_numbers_and_check_boxes():
    cells = {"Ana": dt.date(2026, 12, 1), "Bev": True, "Dee": False, "Kim": 7.5, "Ruth": 0, "Zoë": None}
    assert read_file(workbook([["Name", "Paid"], *cells.items()])).paid == ["Ana", "Bev", "Kim"]
