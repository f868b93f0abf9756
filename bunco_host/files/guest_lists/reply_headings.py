"""What a column's heading asks. One word that we do not know could turn it around, so it is then unknown."""

import re
from enum import Enum, auto

from bunco_host.files.guest_lists.headings import plain
from bunco_host.files.guest_lists.replies import MONTH, is_excuse

_VERB = r"attend(ing)?|com(e|ing)|going|play(ing)?|join(ing)?|make it|be there|availab\w+"
_ASKS = re.compile(
    rf"\b(r ?s ?v ?p[s]?|(attendee|guest|registration|invitation) status|attendance|{_VERB}|are you in"
    r"|count (on you|me in)|works? for you|response|reply|answer)\b|^(replied|confirmed|in|yes)$"
    r"|^confirmed(?= for )"
)
#: These may go on as they like: “Can you come to Sue's?”
_OPENLY_ASKS = re.compile(
    rf"\brsvp\b|^(will|can|are|do|would) you (be |able to |plan\w* (to|on) )*(?!going)({_VERB})\b"
)
_EITHER_WAY = re.compile(r"\b(or not|in (or )?out|y n|yes (or )?no( maybe)?)\b")
_NEGATION = re.compile(r"\b(no|not|never|t|can(no)?t|unable|out|away|miss\w*|skip\w*|declin\w+|cancel\w*)\b")
_ABSENCE = re.compile(
    r"(declined|cancell?ed|refunded|regrets|out( of town)?|away|absent|unavailable|no|maybe"
    rf"|(not|can ?t|cannot|won ?t( be)?|unable to) ({_VERB}|go))\b"
)
_NIGHT = re.compile(rf"\b({MONTH}|\w{{3,6}}day|bun[ck]o|night|tonight|month|week|game|party)\b|^[0-9 t]+$")
_FILLER = re.compile(
    r"\b(an?|the|this|our|your?|we|us|i|she|is|are|be|will|can|do|does|have|for|on|in|at|to|of|s|please"
    r"|status|year|[0-9]+(st|nd|rd|th|t[0-9]+)?)\b"
)
#: What else a host asks her guests.
_TOPIC = re.compile(
    r"\b(bring\w*|dish|dinner|help\w*|host\w*|driv\w*|ride|spouse|partner|next time|first time|before|played"
    r"|(un|pre)?paid|pay\w*|owes?|dues?|fee|amount|balance|veg\w+|gluten|allerg\w+|diet\w*|newsletter"
    r"|marketing|opt|consent|subscribed?|sent|check(ed)? in|birthday|wins?|loss(es)?|buncos|score|points)\b"
)
#: Alone, each is another matter. “Member response” and “Number attending” are not.
_DETAIL = re.compile(
    r"\b(total|number|how many|count|(new )?members?|subs?|regular|new|e ?mail|phone|(middle )?initial"
    r"|middle( name)?|mi|gender|sex|size|state|guests?|adults|kids|plus one|quantity|qty|tickets|seats"
    r"|date|time|table)\b"
)
_REMARKS = re.compile(r"\b(notes?|comments?|remarks?|messages?)$")


class Asks(Enum):
    COMING = auto()
    NOT_COMING = auto()
    #: It names a night, or is blank.
    WHEN = auto()
    STATUS = auto()
    REMARKS = auto()
    SOMETHING_ELSE = auto()
    UNKNOWN = auto()


def asked_by(title: str) -> Asks:
    heading = plain(title)
    if not heading:
        return Asks.WHEN
    heading = _EITHER_WAY.sub("", heading).strip() or "rsvp"
    if (absence := _ABSENCE.match(heading)) and not _without(heading[absence.end() :], _NIGHT, _DETAIL):
        return Asks.NOT_COMING
    if _REMARKS.search(heading):
        return Asks.REMARKS
    if _NEGATION.search(heading) or is_excuse(heading):
        return Asks.UNKNOWN
    if _TOPIC.search(heading) and not (_OPENLY_ASKS.match(heading) and "bunco" in heading):
        leads = _TOPIC.match(_FILLER.sub("", re.sub("going to|able to|need", "", heading)).strip())
        is_known = not _without(heading, _TOPIC, _DETAIL)
        return (
            Asks.SOMETHING_ELSE
            if is_known or (leads and not _ASKS.fullmatch(heading.split()[-1]))
            else Asks.UNKNOWN
        )
    is_known = not _without(heading, _ASKS, _NIGHT, _DETAIL)
    if _OPENLY_ASKS.search(heading) or (is_known and _ASKS.search(heading)):
        return Asks.COMING
    if "status" in heading:
        return Asks.STATUS
    if is_known and _NIGHT.search(heading):
        return Asks.WHEN
    return Asks.SOMETHING_ELSE if _DETAIL.fullmatch(_without(heading)) else Asks.UNKNOWN


def is_dated(title: str) -> bool:
    return bool(re.search(rf"\b{MONTH}\b|[0-9]", plain(title)))


def _without(heading: str, *known: re.Pattern[str]) -> str:
    for words in (*known, _FILLER):
        heading = words.sub("", heading)
    return heading.strip()
