"""Reading a table's Paid column. A wrong yes loses the host money, so only what is plain counts."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from bunco_host.rules.checks import tidy
from bunco_host.rules.names import unaccented

#: A heading with any other word, such as “Payment due” or “Paid last month”, is about something else.
_HEADING_WORD = (
    r"(pre)?paid|pd|payments?|amount|amt|total|money|dues|buy|in|buyin|entry|fee|ticket|status|date|on|full"
    r"|received|made|have|has|you|your|she|the|already|yet|y|n|yes|no|or|usd|cash|check|venmo|[0-9]+"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|[eo]?m?ber)?\b\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:[0-9]{{1,4}}([-/.])[0-9]{{1,2}}\1[0-9]{{2,4}}|(?:1[0-2]|0?[3-9]|0?[12](?!/[2-4]\b))/[0-9]{{1,2}}"
    rf"|(?:\b{_MONTH}[- ]?{_DAY}|{_DAY}[- ]{_MONTH})(?:,?[- ][0-9]{{2,4}})?)(?![0-9])"
    r"(?:[ t][0-9]{1,2}:[0-9:.]{2,12}z?(?: ?[ap]m)?)?"
)
_AMOUNT = re.compile(r"[0-9][0-9.,]*")
_NEGATIVE = re.compile(r"^\W*[-−(][\s$€£]*[0-9]")
_YES = re.compile(
    r"\b(y|yes|yep|x|true|(pre)?paid|pd|received|complete|completed|done|cash ?app|cash|che(ck|que)|venmo"
    r"|zelle|pay ?pal|(credit )?card)\b|[✓✔✅☑☒√]"
)
_FILLER = re.compile(r"\b(in full|by|via|with|on|in|usd|dollars?)\b|[-–—\s$€£#.,;:!()/\ufe0f]")
_NO = re.compile(
    r"\b(n|no|nope|none|false|not( yet)?( paid)?|unpaid|ow(es?|ed|ing)|due|pending|refund(ed)?|door|will"
    r"|later)\b|[✗✘❌☐]"
)


class Payment(Enum):
    PAID = auto()
    NOT_PAID = auto()
    UNCLEAR = auto()


def mentions_paying(heading: str) -> bool:
    """`heading` is in plain words."""
    return bool(re.search(r"\b((pre)?paid|pd|payments?)\b", heading))


def is_paid_heading(heading: str) -> bool:
    words = re.sub("^paid (or )?(unpaid|not)$", "paid", heading).split()
    # “No” belongs only in “Paid (yes/no)”, and not in “No payment” or “Payment no.”
    if {"no", "n"} & {*words} and not {"yes", "y"} & {*words}:
        return False
    return mentions_paying(heading) and all(re.fullmatch(_HEADING_WORD, word) for word in words)


def payment(cells: Iterable[str]) -> Payment:
    """What a row's Paid columns say together."""
    said = {_read(cell) for cell in cells} - {None}
    return Payment.UNCLEAR if len(said) > 1 else next(filter(None, said), Payment.NOT_PAID)


def _read(cell: str) -> Payment | None:
    """None for a blank or a zero, which gainsays no other column."""
    text = unaccented(tidy(cell[:100]))
    if _NO.search(text):
        # “Paid $5, owes $5”.
        mixed = re.search(r"\b(yes|paid)\b", _NO.sub("", text))
        return Payment.UNCLEAR if mixed else Payment.NOT_PAID
    rest, dates = _DATE.subn(" ", text)
    amounts = [bool(amount.strip("0.,")) for amount in _AMOUNT.findall(rest)]
    # A sum below zero may be a refund, and “1/2” may be half.
    if (_NEGATIVE.search(rest) and not dates) or re.search("[0-9][-/⁄][0-9]", rest):  # noqa: RUF001
        return Payment.UNCLEAR
    rest, yeses = _YES.subn(" ", _AMOUNT.sub(" ", rest))
    if _FILLER.sub("", rest):
        return Payment.UNCLEAR
    if amounts and not any(amounts):
        return Payment.UNCLEAR if yeses or dates else None
    return Payment.PAID if yeses or dates or amounts else None
