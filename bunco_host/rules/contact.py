"""A member's phone number and email address. They are checked for slips, and otherwise kept as typed."""

import re

from bunco_host.rules.checks import short_text
from bunco_host.rules.errors import Invalid

MAX_PHONE = 40
MAX_EMAIL = 254
_FEWEST_DIGITS = 7


def read_phone(value: object) -> str:
    phone = short_text(value, "A phone number", MAX_PHONE, "phone")
    if phone and sum(map(str.isdecimal, phone)) < _FEWEST_DIGITS:
        raise Invalid(f"“{phone}” has too few digits for a phone number.", "phone")
    return phone


def read_email(value: object) -> str:
    email = short_text(value, "An email address", MAX_EMAIL, "email")
    if email and not re.fullmatch(r"[^@\s,;<>]+@[^@\s,;<>.]+(\.[^@\s,;<>.]+)+", email):
        raise Invalid(f"“{email}” is not an email address. One looks like ann@example.com.", "email")
    return email


def dialed(phone: str) -> str:
    """The first number in it, as a phone's link needs it: “(555) 010-0199 x2” is 5550100199."""
    numbers = (re.sub(r"[^+\d]", "", found) for found in re.findall(r"\+?\d[\d\s().\u2010-\u2015-]*", phone))
    return next((number for number in numbers if len(number) >= _FEWEST_DIGITS), re.sub(r"\D", "", phone))
