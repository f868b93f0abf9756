"""What a reply means. A yes must be made only of words that we know, so a new wording is a doubt."""

import re
from enum import Enum, auto
from functools import lru_cache

from bunco_host.files.guest_lists.found import LISTED, Judgment, Verdict
from bunco_host.rules.checks import tidy
from bunco_host.rules.names import unaccented

SAID_YES = Judgment(Verdict.COMING, "Said yes", True)
CHECK_MARKS, CROSSES = "✓✔✅☑☒√👍", "✗✘✖❌❎🚫⛔👎"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)"
)
#: Nothing longer is plain, and cutting it keeps every pattern quick.
_LONGEST = 300

_YES = (
    r"(y|yes+|yep|yup|yeah|x|true|in|ok|okay|sure|of course|definitely|absolutely|si|oui|ja|here|present"
    r"|((i|we)('m|'re| am| are) |is |are )?(in|coming|going|attending|playing)"
    r"|((i|we)('ll)? )?((will|can) )?(be there|come|attend|play|make it)|(i|we) (will|can)"
    r"|((i|we)('ll| will) |will )be (coming|attending|playing|joining)"
    r"|((i|we)('m|'re| am| are)? )?(plan(s|ning)?|able) to (be there|come|attend|play)"
    r"|looking forward to it|ready to roll|(happily|gladly|joyfully) accepts?"
    r"|count (me|us) in|can'?t wait|wouldn'?t miss it|see you( there| then)?|available"
    r"|accept(s|ed)?( with pleasure)?|confirmed|joined|approved|active|redeemed|checked[ _-]?in|attended"
    rf"|registered|signed up|valid|completed?|paid|[{CHECK_MARKS}])"
)
#: What may follow a yes and leave it one.
_PLEASANTRY = r"(please|thanks?( you)?|and|\+ ?[1-9]|plus one|with bells on|(i'll )?bring(ing)?( \w+){1,2})"
_GAP = r"[^\w?+]"
_CLEAR_YES = re.compile(rf"{_YES}({_GAP}{{1,6}}({_YES}|{_PLEASANTRY})){{0,4}}{_GAP}*")
_BEGINS_YES = re.compile(
    r"(yes|yep|yeah|(coming|going|attending)(?! (?!but|with|and|if)\w)|(i|we)('ll| will) (be there|come))\b"
    rf"|[{CHECK_MARKS}]"
)
_TAKES_IT_BACK = re.compile(r"\b(no|not|\w+n't)\W*$|\bnext (time|month|week)")
_TURN_UP = r"(be |able to )?(attend|com(e|ing)|go\b|going|join|play|mak|avail|there|here|this|do it|tonight)"
#: Words that mean a no wherever they are, even in a column of remarks.
_EXCUSE = re.compile(
    r"\b(declin|regret|cancel|refunded|unable|unavailable|absent|dropped out|dropping out|backed out"
    r"|withdr[ae]w|out of town|on vacation|count (me|us) out"
    r"|(?:^|(?<=[,.-] ))(i |i'll |will )?need(s|ing)? (a )?sub\b(?!.*\?)"
    r"|out (this|tonight|sick)|(is|i'm|we're) (out|away|sick)\b"
    rf"|no[ -]show|(can'?t|cannot|won'?t)(\W*$| {_TURN_UP})|(not|isn'?t|aren'?t)[ _]{_TURN_UP})"
)
_NO = re.compile(
    rf"(sorry\W+)?((sorry|n|0|false|out|away|sick|non|nein|nope|nah|rejected)\W*$|[{CROSSES}]"
    r"|no(pe)?($|(?!-\w)\s*[^\w\s]| (thanks?|sorry|i|we|not|can)\b))"
)
_LATE = re.compile(r"\b((maybe|might|may|probably|possibly) )?(be )?(a (little|bit) )?late\b")
_UNDECIDED = re.compile(
    r"\b(maybes?|might|tentative|not sure|unsure|perhaps|probably|possibly|undecided|interested|pending"
    r"|wait(ing)?[ -]?list(ed)?|waiting|awaiting|invited|unconfirmed|no (reply|response|answer|rsvp|word)"
    r"|(not|\w+n'?t)( yet)? (replied|responded|answered|heard|confirmed))\b|^([?❓❔🤔]+|tbd)$"
)
_HARMLESS = re.compile(
    r"(un)?paid|owes|(is )?bring(s|ing)( \w+){1,2}|sub(stitute)?|host(ess|ing)?|new|regular|member|guest"
)


class Reply(Enum):
    NONE = auto()
    YES = auto()
    NO = auto()
    UNDECIDED = auto()
    YES_BUT = auto()
    YES_AND_NO = auto()
    UNKNOWN = auto()

    @property
    def understood(self) -> bool:
        return self not in (Reply.NONE, Reply.UNKNOWN)

    @property
    def holds_back(self) -> bool:
        return self in (Reply.NO, Reply.UNDECIDED, Reply.YES_AND_NO)


def read_reply(text: str) -> Reply:
    return _read(text[:_LONGEST])


def is_excuse(text: str) -> bool:
    return bool(_EXCUSE.search(_plain(text[:_LONGEST])))


def is_harmless(text: str) -> bool:
    """Whether a remark is plainly about something other than coming."""
    return bool(_HARMLESS.fullmatch(_plain(text[:_LONGEST])))


def judge(reply: Reply, *, expected: bool, hopeful: bool) -> Judgment:
    """`expected` is whether the list has replies. `hopeful` seats someone whose reply tells us nothing."""
    match reply:
        case Reply.YES:
            return SAID_YES
        case Reply.NO:
            return Judgment(Verdict.NOT_COMING, "Said no")
        case Reply.UNDECIDED:
            return Judgment(Verdict.UNSURE, "Has not said yes or no")
        case Reply.YES_BUT:
            return Judgment(Verdict.UNSURE, "Said more than a plain yes", True)
        case Reply.YES_AND_NO:
            return Judgment(Verdict.UNSURE, "Begins like a yes, but may be a no")
        case Reply.UNKNOWN:
            return Judgment(Verdict.UNSURE, "Not a clear yes or no", hopeful)
        case Reply.NONE:
            return Judgment(Verdict.UNSURE, "No reply", hopeful) if expected else LISTED


@lru_cache(maxsize=256)
def _read(text: str) -> Reply:
    words = _plain(text)
    if not words.strip("-–—. "):
        return Reply.NONE
    refusal = _NO.match(words) or _EXCUSE.search(words)
    if _UNDECIDED.search(_LATE.sub("", words)):
        return Reply.UNDECIDED
    if _CLEAR_YES.fullmatch(words) and not refusal and not re.search(f"[{CROSSES}❓]", words):
        return Reply.YES
    if _BEGINS_YES.match(words) and (refusal or _TAKES_IT_BACK.search(words)):
        return Reply.YES_AND_NO
    if _BEGINS_YES.match(words) or (_LATE.search(words) and not refusal):
        return Reply.YES_BUT
    return Reply.NO if refusal else Reply.UNKNOWN


def _plain(text: str) -> str:
    return unaccented(tidy(text)).replace("’", "'")
