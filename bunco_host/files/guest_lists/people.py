"""The people in one piece of a list, and what is written beside their names."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from email.errors import HeaderParseError
from email.header import decode_header, make_header

from bunco_host.files.guest_lists.found import Judgment, Verdict, quoted
from bunco_host.files.guest_lists.known_names import is_middle_name, is_nickname, is_surname
from bunco_host.files.guest_lists.replies import CHECK_MARKS, CROSSES, MONTH, Reply, is_harmless, read_reply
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
    rf"(?i)(.+?)(?:[\s-]*([{CHECK_MARKS}{CROSSES}❓❔🤔].*|\?+)|[\s-]+((?:yes|no|maybe)\W*|(?:is )?out\W*"
    r"|(?:can['’]?t|cannot|won['’]?t|(?:is |are )?not|isn['’]?t|aren['’]?t|declined|cancell?ed"
    r"|(?:is|are) (?:out|away|sick|in|coming|a maybe)|out of town|said(?= )|says|might|maybe|no reply"
    r"|needs (?:a )?sub)\b.*))"
)
#: Nobody's reply comes between her name and its address.
_ADDRESSED_NO = re.compile(rf'"?([^",<]+ No)"? (?=<){EMAIL.pattern}')
#: What tells one Kim from another.
_TAG = re.compile(
    r"(?i)(from|the) \w+( \w+)?|\w+['’]s \w+|[^\W\d]+ (st|ave|rd|street|lane)\.?|neighbou?r|friend"
    r"|sister|cousin|mom|daughter|aunt|church|bun[ck]o|[jst]r\.?|\w\.?|[0-9]+"
)
#: Small words that belong to a name.
_PARTICLE = re.compile(
    r"d[aeiou]s?|del+a?|de[nr]|l[aeo]s?|v[ao]n|te[nr]|bint?|ibn|[ae]l|y|e|[jst]r\.?|(d|l|al|el)['’-].+"
)
_PLUS = re.compile(
    r"(?i)\s?\(?(\+\s?([1-9]|guest)|\bplus (one|[1-9]))\)?$|\s(and|&) (guest|friend|husband|wife)$"
)
_WORDY = re.compile(
    r"[?!]|\b(is|are|will|you|we|I(?= )|my|for|with|please|so far|list|at|from|to|the|and|not)\b(?!\.)"
)
_NUMBERED_NAME = re.compile(r"(?i)(jan|april|may|june) [1-3]")
_WHEN = re.compile(
    rf"(?i)\b[0-9]{{1,2}}(:[0-9]{{2}}| ?[ap]\.?m\b|/[0-9])"
    r"|^\W*(mon|tues|wednes|thurs|fri|satur|sun)day\b.*[0-9]"
    rf"|^{MONTH}\.? [0-9]|^[0-9]{{1,2}}\w{{0,2}} {MONTH}\b|https?://|www\."
)
_EMPTY_PLACE = re.compile(r"(?i)tb[ad]|n/a|none|open|empty|vacant|null")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|ERROR!|SPILL!)")
BRINGS_SOMEONE = "May be bringing someone, who needs a name too"
NO_NAME = Judgment(Verdict.UNSURE, "May not be a name")
_MAY_BE_A_DATE = Judgment(Verdict.UNSURE, "May be a date", True)
_MORE_THAN_A_NAME = Judgment(Verdict.UNSURE, "May be more than a name", True)
_SUB_EITHER_WAY = Judgment(Verdict.UNSURE, "May be a sub, or may have one", True)


@dataclass(frozen=True)
class Mention:
    """One name as the list gives it, before the rest of the list is taken into account."""

    name: str
    reply: Reply = Reply.NONE
    #: Why the name may be wrong, or is none.
    doubt: Judgment | None = None
    note: str = ""
    #: Her name without words that, if she has a namesake, are only there to tell the two apart.
    untagged: str = ""
    #: Her name without its last word, if that is a “No” that may be her reply.
    before_no: str = ""

    def beside_a_namesake(self) -> "Mention":
        reply = Reply.NONE if self.reply is Reply.UNKNOWN else self.reply
        return replace(self, reply=reply, doubt=None if self.doubt == _MAY_BE_A_DATE else self.doubt)

    @property
    def may_lack_a_capital(self) -> bool:
        """“Mary smith”, as a phone leaves it."""
        first, *others = self.name.split() or [""]
        is_small = len(others) == 1 and others[0].islower() and not first.islower()
        return is_small and (self.doubt == _MORE_THAN_A_NAME or (not self.doubt and is_surname(others[0])))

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
    if (addressed := _ADDRESSED_NO.fullmatch(tidy(text))) and looks_like_a_name(addressed[1]):
        return [Mention(addressed[1])]
    bare, extras = _PLUS.subn("", bare)
    one = _with_reply(bare)
    if one.reply is Reply.NONE and EMOJI.search(one.name):
        one = replace(one, reply=Reply.UNKNOWN)
    if _NUMBERED_NAME.fullmatch(bare):
        return [Mention(bare, doubt=_MAY_BE_A_DATE, untagged=bare[:-2])]
    name, more = _PLUS.subn("", one.name)
    names, doubt = _split(_trimmed(name), shared_surname)
    note = BRINGS_SOMEONE if extras or more else ""
    people = [replace(one, name=name, doubt=_odd(name) or doubt or one.doubt, note=note) for name in names]
    whole = bare.rstrip(".")
    if len(names) == 1 and whole.lower() == f"{names[0]} no".lower() and not read_reply(whole).understood:
        return [replace(people[0], name=whole, reply=Reply.NONE, before_no=names[0])]
    return people or [Mention(quoted(text), doubt=Judgment(Verdict.NOT_A_NAME, "No name here"))]


def plain_name(text: str) -> str:
    """Without pictures and quotation marks, and with the first name first."""
    name = _trimmed(text)
    last, comma, first = (part.strip() for part in name.partition(","))
    surname_first = comma and "," not in first and "(" not in last and not SUFFIX.fullmatch(first)
    return f"{first} {last}".strip() if surname_first else name


def looks_like_a_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 3 and all(word[0].isalpha() and not word[0].islower() for word in words)


def is_whole_name(text: str) -> bool:
    """It may have a reply after it. “Kim R.” and “Mary Jo” are at home among first names."""
    first, second, *_ = [*(text.title() if text.islower() else text).split(), "", ""]
    is_surname_like = len(second.rstrip(".")) > 1 and not is_middle_name(second)
    return is_surname_like and looks_like_a_name(f"{first} {second}")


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
        if trailing[3] in ("Might", "Cant", "Wont", "Says"):
            # With its capital, it may be her surname.
            return Mention(text, doubt=_MORE_THAN_A_NAME)
        words = re.sub("(?i)^sa(id|ys) ", "", trailing[2] or trailing[3])
        return Mention(trailing[1], read_reply(words))
    if not aside:
        return _with_last_words(text)
    remark, in_brackets = aside[aside.lastindex or 1].strip(), aside[2] is not None
    if is_harmless(remark):
        name = text if in_brackets and not re.search("(?i)paid|bring", remark) else aside[1]
        return Mention(name, doubt=_SUB_EITHER_WAY if remark.lower().startswith("sub") else None)
    reply = read_reply(remark)
    if not reply.understood and remark.istitle() and text == f"{aside[1]}- {remark}":
        # A double surname, with a stray space.
        return Mention(text, doubt=_MORE_THAN_A_NAME)
    if reply.understood or not in_brackets or remark.count(" ") > 1:
        return Mention(aside[1], reply)
    # Brackets may be what tells two Kims apart, so they stay.
    is_tag = _TAG.fullmatch(remark) or is_nickname(remark, aside[1].split()[0])
    return Mention(text, Reply.NONE if is_tag else Reply.UNKNOWN, untagged=aside[1])


def _with_last_words(text: str) -> Mention:
    """“Bev Cho sick”: only its small letters set the reply off from the name."""
    words = text.split()
    at = next((at for at, word in enumerate(words) if _is_small(word) and word != "and"), 0)
    rest = " ".join(words[at:])
    if at and rest.islower() and "”" not in rest and (reply := read_reply(rest)).understood:
        # An x may be a check mark, a cross or a kiss.
        return Mention(" ".join(words[:at]), Reply.UNKNOWN if rest == "x" else reply)
    return Mention(text)


def _is_small(word: str) -> bool:
    return word[0].islower() and not _PARTICLE.fullmatch(word) and not is_surname(word)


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
    return _wordy(name)


def _wordy(name: str) -> Judgment | None:
    """Words beside a name, or in place of one, that were not understood."""
    first, *others = words = re.sub(r"\s*\(.*\)$", "", name).split() or [name]
    if (
        not others
        or re.fullmatch(r"\w+['’]s \w+", name)
        or (first.istitle() and _TAG.fullmatch(" ".join(others)))
    ):
        return None
    small = [at for at, word in enumerate(words) if _is_small(word)]
    # “will smith” and “my linh” are names.
    if _WORDY.search(" ".join(words), 1 if len(words) == 2 else 0):
        begins_with_a_name = first.istitle() and small == [*range(1, len(words))] and len(words) <= 3
        return NO_NAME._replace(seated=len(words) <= 2 or begins_with_a_name)
    if name.islower():
        says_more = len(small) > 4 or (len(others[-1]) > 1 and read_reply(" ".join(others)).holds_back)
        return (
            _MORE_THAN_A_NAME if says_more or (len(words) > 2 and read_reply(words[-1]).holds_back) else None
        )
    if small and read_reply(name).holds_back:
        return NO_NAME
    marked = first in ("X", "NO") or (
        len(words[-1]) > 1 and words[-1].isalpha() and read_reply(words[-1]).holds_back
    )
    return _MORE_THAN_A_NAME if small or marked or re.search(r" [0-9]+ \w", name) else None
