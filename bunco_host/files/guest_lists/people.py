"""The people in one piece of a list, and what is written beside their names."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from email.errors import HeaderParseError
from email.header import decode_header, make_header

from bunco_host.files.guest_lists.found import Judgment, Verdict, quoted
from bunco_host.files.guest_lists.replies import CHECK_MARKS, CROSSES, Reply, read_reply
from bunco_host.rules.checks import tidy
from bunco_host.rules.errors import Invalid

#: Nothing longer is a name, and refusing it early keeps every pattern quick.
MAX_ENTRY = 300
EMAIL = re.compile(r"[<\[]?(?:mailto:)?[^\s<>@,;()\[\]]{1,64}@[^\s<>@,;()\[\]]{1,64}\.\w{2,20}[>\]]{0,2}")
PHONE = re.compile(r"\(?\+?[0-9][0-9 ()./-]{5,20}[0-9]")
SUFFIX = re.compile(r"(?i:jr|sr|ii|iii|iv|m\.?d|ph\.?d|ed\.?d|esq)\.?|RN|LPN|NP|DDS|DVM|CPA|MBA|JD|R\.N\.")
EMOJI = re.compile("[\u2300-\u23ff\u2600-\u27bf\u2b50\U0001f000-\U0001faff][\u200d\ufe0f]*")
AND = re.compile(r"(?:^|\s)(?:and|&)\s(?![^()]{0,80}\))")

_ASIDE = re.compile(r"(.+?)\s*(?:[(\[](.*)[)\]]|(?:\s[-–—=]+\s?|[-–—]\s|--|[–—]|:\s)(.*))")
_TRAILING_REPLY = re.compile(
    rf"(?i)(.+?)(?:\s*([{CHECK_MARKS}{CROSSES}❓❔🤔].*|\?+)|[\s-]+((?:yes|no|maybe)\W*|(?:is )?out\W*"
    r"|(?:can['’]?t|cannot|won['’]?t|(?:is |are )?not|isn['’]?t|aren['’]?t|declined|cancell?ed"
    r"|(?:is|are) (?:out|away|sick|in|coming|a maybe)|out of town|said|says|might|maybe|no reply)\b.*))"
)
_HARMLESS = re.compile(r"(?i)(un)?paid|(is )?bringing( \w+){1,2}|sub|host(ess|ing)?|new|regular")
_PLUS = re.compile(
    r"(?i)\s?\(?(\+\s?([1-9]|guest)|\bplus (one|[1-9]))\)?$|\s(and|&) (guest|friend|husband|wife)$"
)
_WORDY = re.compile(
    r"[?!]|\b(is|are|will|you|we|I(?= )|my|for|with|please|so far|list|at|from|to|the|and|not)\b(?!\.)"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WHEN = re.compile(
    rf"(?i)\b[0-9]{{1,2}}(:[0-9]{{2}}| ?[ap]\.?m\b|/[0-9])"
    r"|^\W*(mon|tues|wednes|thurs|fri|satur|sun)day\b.*[0-9]"
    rf"|^{_MONTH}\.? [0-9]|^[0-9]{{1,2}}\w{{0,2}} {_MONTH}\b|https?://|www\."
)
_EMPTY_PLACE = re.compile(r"(?i)tb[ad]|n/a|none|open|empty|vacant|null")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|ERROR!|SPILL!)")
BRINGS_SOMEONE = "May be bringing someone, who needs a name too"


@dataclass(frozen=True)
class Mention:
    """One name as the list gives it, before the rest of the list is taken into account."""

    name: str
    reply: Reply = Reply.NONE
    #: Why the name may be wrong, or is none.
    doubt: Judgment | None = None
    note: str = ""

    def judged(self, by_reply: Judgment) -> Judgment:
        if self.doubt is None:
            return by_reply
        unseats = not self.doubt.seated and by_reply.verdict is not Verdict.NOT_COMING
        if unseats or self.doubt.verdict is Verdict.NOT_A_NAME:
            return self.doubt
        return by_reply.doubted(self.doubt.reason, seated=self.doubt.seated)


def unsure(reason: str, *, seated: bool) -> Judgment:
    return Judgment(Verdict.UNSURE, reason, seated)


def mentioned(text: str, *, shared_surname: bool = True) -> list[Mention]:
    """Never empty. In a run of first names, “Dee and Carol Ann” are not a couple with a `shared_surname`."""
    if len(text) > MAX_ENTRY:
        raise Invalid(f"“{tidy(text[:24])}…” is too long to be a name. Put one name on each line.", "players")
    bare = tidy(PHONE.sub("", EMAIL.sub("", _decoded(text)))).replace("()", "").strip(" -–—:")
    if doubt := _no_name(bare, text):
        return [Mention(quoted(text), doubt=doubt)]
    bare, extras = _PLUS.subn("", bare)
    one = _with_reply(bare)
    name, more = _PLUS.subn("", one.name)
    names, doubt = _split(_trimmed(name), shared_surname)
    note = BRINGS_SOMEONE if extras or more else ""
    return [replace(one, name=name, doubt=_odd(name) or doubt or one.doubt, note=note) for name in names] or [
        Mention(quoted(text), doubt=Judgment(Verdict.NOT_A_NAME, "No name here"))
    ]


def plain_name(text: str) -> str:
    """Without pictures and quotation marks, and with the first name first."""
    name = _trimmed(text)
    last, comma, first = (part.strip() for part in name.partition(","))
    surname_first = comma and "," not in first and "(" not in last and not SUFFIX.fullmatch(first)
    return f"{first} {last}".strip() if surname_first else name


def looks_like_a_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 3 and all(word[0].isalpha() and not word[0].islower() for word in words)


def _decoded(text: str) -> str:
    """A saved e-mail spells accents as “=?utf-8?…?=”."""
    with suppress(HeaderParseError, LookupError, ValueError):
        return str(make_header(decode_header(text))) if "=?" in text else text
    return text


def _no_name(bare: str, text: str) -> Judgment | None:
    if _SPREADSHEET_ERROR.search(bare):
        return unsure("The spreadsheet has an error where this name should be", seated=False)
    if bare.startswith("="):
        return unsure("A formula with no result saved, where a name should be", seated=False)
    if not any(letter.isalpha() for letter in bare):
        if "@" in text:
            return unsure("An address with no name", seated=False)
        return Judgment(Verdict.NOT_A_NAME, "No name here")
    return Judgment(Verdict.NOT_A_NAME, "An empty place") if _EMPTY_PLACE.fullmatch(bare) else None


def _with_reply(text: str) -> Mention:
    aside, trailing = _ASIDE.fullmatch(text), _TRAILING_REPLY.fullmatch(text)
    # “Barb can't come (sick)” ends its name before the brackets, and “Kim (tall) - no” after them.
    if trailing and not (aside and len(aside[1]) <= len(trailing[1]) + 1):
        words = re.sub("(?i)^sa(id|ys) ", "", trailing[2] or trailing[3])
        return Mention(trailing[1], read_reply(words))
    if not aside:
        return Mention(text)
    remark, in_brackets = aside[aside.lastindex or 1].strip(), aside[2] is not None
    if _HARMLESS.fullmatch(remark):
        return Mention(text if in_brackets and not re.search("(?i)paid|bring", remark) else aside[1])
    reply = read_reply(remark)
    if reply.understood or not in_brackets or remark.count(" ") > 1:
        return Mention(aside[1], reply)
    # Brackets may be what tells two Kims apart, so they stay.
    return Mention(text, Reply.UNKNOWN if remark[:1].islower() or " " in remark else Reply.NONE)


def _trimmed(text: str) -> str:
    name = tidy(EMOJI.sub("", text).replace("**", "")).strip(" ,*")
    if len(name) > 1 and name[0] in "\"'“" and name[-1] in "\"'”":
        name = name[1:-1].strip()
    # A sentence's period goes, but not an initial's.
    if re.search(r"[^\W\d]{3}[.!]$", name) and not SUFFIX.fullmatch(name.split()[-1]):
        name = name[:-1]
    return name


def _split(text: str, shared_surname: bool) -> tuple[list[str], Judgment | None]:
    if '"' in text:
        return [plain_name(text)], None
    several = unsure("Read as more than one person", seated=True)
    names = [name for part in re.split(f"{AND.pattern}|\\s[/+]\\s", text) if (name := part.strip(" ,"))]
    parts = [part.strip() for part in re.split("[,;]", text) if not SUFFIX.fullmatch(part.strip())]
    if len(parts) > 2 or (len(parts) == 2 and len(names) == 1 and all(" " in part for part in parts)):
        return [name.strip() for part in parts for name in AND.split(part) if name.strip()], several
    if len(names) == 2 and shared_surname:
        surname, comma, first = names[0].partition(", ")
        if comma and " " not in names[1]:
            return [f"{first} {surname}", f"{names[1]} {surname}"], several
        if " " not in names[0] and " " in names[1] and "," not in names[1]:
            return [f"{names[0]} {names[1].partition(' ')[2]}", names[1]], several
    return [name for name in map(plain_name, names) if name], None


def _odd(name: str) -> Judgment | None:
    if when := _WHEN.search(name):
        # “Dee after 7:30” has a name in it.
        verdict = Verdict.UNSURE if when.start() else Verdict.NOT_A_NAME
        return Judgment(verdict, "Looks like a date, a time or a link")
    if not any(letter.isalpha() for letter in name):
        return Judgment(Verdict.NOT_A_NAME, "No name here")
    if name[0] == name[-1] == "~":
        return unsure("Crossed out", seated=False)
    words = name.split()
    # “will smith” and “my linh” are names.
    if len(words) > 1 and _WORDY.search(name, 1 if len(words) == 2 else 0):
        return unsure("May not be a name", seated=len(words) <= 2)
    if len(words) > 3 and 2 * sum(word[0].islower() for word in words) > len(words):
        return unsure("May not be a name", seated=True)
    return None
