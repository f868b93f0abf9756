"""Titles, and the headings that divide a list: “Coming”, “Subs”, “Out this month:”."""

import re
from collections import Counter
from typing import NamedTuple

from bunco_host.files.guest_lists.people import EMOJI, looks_like_a_name
from bunco_host.files.guest_lists.replies import Reply, read_reply
from bunco_host.rules.checks import tidy

_LABEL = re.compile(r"([^:;@<\"]{1,80}):(?![\d/])\s*(.*)")
_DASHED = re.compile(r"(.{1,40}?)\s[-–—]\s(.*)")
_TITLE = re.compile(r"(?i).{0,60}\b(bunco|bunko|guest ?list|sign[- ]?ups?|roster)\b|#(?!N/A|[A-Z/0]+[!?])")
_COUNT = re.compile(r"[\s:-]*\(?\b[0-9]{1,3}\)?$|^[0-9]{1,3} (?=[^\W\d])")
_WHEN = re.compile(r"(?i)\s(so far|tonight|yet|from|this (month|time|week)|(for |on )?\w+day)$")
_WHO = re.compile(r"(?i)^(who['’]?s|who is|those|every(one|body)( is)?|still|definitely|said) ")
_SEVERAL = re.compile(r"(?i)(these|those|the (following|rest|others)|people|ladies|everyone)\b")
_AFTER_A_NAME = re.compile(r"[,(<&]|\s(?:and|[-–—])\s")
#: Names with no capitals.
_WORDS = re.compile(r" ?\w+(, ?\w+)+")
_PLACE = re.compile("(In|On|At) ")
#: Headings that say nothing about who is coming.
_NEUTRAL = re.compile(
    r"(?i)to|cc|bcc|(our |the )?(guests?|names?|players?|subs?|substitutes|regulars?|members|ladies|list)"
    r"|subs? list|(head |middle |low )?table( [0-9]+)?|hosts?|hostess|invited"
)
#: Headings that need no colon, and say nothing about who is coming.
_GROUP = re.compile(
    r"(?i)subs|subs? list|substitutes|regulars|invited|(head |middle |low )table|table [0-9]+"
)
#: A line of only these words is about replies, if it has one of the first kind.
_REPLY_WORD = re.compile(
    r"yes(es|'s)?|no(e?s|'s)?|nope|not|maybe('?s)?|in|out|can'?t|cannot|\w+n't|unable|sorry|regrets?|away|sick"
    r"|absent|(un)?available|(un)?confirmed|accepted|declined|cancell?ed|coming|going|attending|playing|there"
    r"|a?waiting|wait-?list(ed)?|wait|pending|tentative|undecided|unsure|interested|vacation|backups?"
    r"|alternates|standby|reserves|missing|cancell?ations|declines|inactive|possibles"
)
#: Each is about replies, though none of its words is.
_REPLY_PHRASE = re.compile(r"need(s|ing)? (a )?subs?|subs? needed|possible subs|need to hear( back)?( from)?")
_OTHER_WORD = re.compile(
    r"i|i'm|i'll|we|me|us|count|be|will|can|come|go|attend|play|make|it|to|of|on|from|for|a|an|yet|have|has"
    r"|heard?|back|repl(y|ies|ied)|respon(ses?|ded)|answer(ed)?|rsvp('?d)?|sure|list|town|dropped|able"
)
_NEGATIVE = re.compile(r"(?i)(not|\w+n['’]t|cannot|unable|awaiting) \w")
_COUNTED = re.compile(r"\D{3,40} \([0-9]{1,3}\)")


class Section(NamedTuple):
    #: What the heading says of everyone under it.
    reply: Reply = Reply.NONE
    label: str = ""
    #: An unknown heading at the very top, such as “Friday at mine:”, which may be about the whole list.
    opening: bool = False


def are_sections(cells: list[str]) -> bool:
    return len(cells) > 1 and all(_is_bare(cell.rstrip(":")) for cell in cells)


def is_title(text: str) -> bool:
    return bool(_TITLE.match(text))


def is_heading(line: str) -> bool:
    """Whether it says something of the lines under it."""
    heading = section_in(tidy(line), first=False)
    return heading is not None and heading[0].reply is not Reply.NONE and not heading[1]


def is_reply(line: str) -> bool:
    """Whether it is a reply and no more, which may be a heading or the answer of the name above it."""
    words = re.findall(r"[^\s,.!]+", tidy(EMOJI.sub("", line[:80])).casefold().replace("’", "'"))
    telling = [word for word in words if not _OTHER_WORD.fullmatch(word)]
    if not words:
        return read_reply(line).understood
    if _REPLY_PHRASE.fullmatch(" ".join(words)):
        return True
    return bool(telling) and all(map(_REPLY_WORD.fullmatch, telling))


def possible_headings(lines: list[str]) -> set[str]:
    """With the shape of one, in unknown words: “Not Free”, or “Snowbirds (2)”, but not two numbered Kims."""
    labels = Counter(line.partition(" (")[0] for line in lines)
    return {
        line
        for line in lines[:-1]
        if _NEGATIVE.match(line) or (_COUNTED.fullmatch(line) and labels[line.partition(" (")[0]] == 1)
    }


def section_in(line: str, *, first: bool) -> tuple[Section, str] | None:
    """With the rest of the line. “Not coming: Dee, Bev” begins a section, and “Dee: no” does not."""
    if len(line) < 80 and _is_bare(line):
        return _section(line, first), ""
    if line.startswith("except "):
        return Section(Reply.NO), line.removeprefix("except ")
    if (dashed := _DASHED.fullmatch(line)) and _is_bare(dashed[1]):
        return _section(dashed[1], first), dashed[2]
    if not (match := _LABEL.fullmatch(line)):
        return (_section(line[:-1], first), "") if line.endswith(":") else None
    label, rest = match[1].strip(), match[2].strip(" *_")
    words = _words(label)
    known = read_reply(words).understood or _NEUTRAL.fullmatch(words) or is_title(label)
    one, _, others = rest.partition(",")
    has_names = not read_reply(rest).understood and looks_like_a_name(one)
    # “Pat: Sorry, I have to work” has a capital and a comma too.
    has_another = any(map(looks_like_a_name, _AFTER_A_NAME.split(others))) or _WORDS.fullmatch(others)
    a_list = has_names and (has_another or not looks_like_a_name(label) or _PLACE.match(label))
    if re.search(r"\s[-–—]\s|,", label) and rest:
        return None
    return (_section(label, first), rest) if known or a_list or not rest else None


def _is_bare(text: str) -> bool:
    of_several = _SEVERAL.match(text) and read_reply(text).understood and ":" not in text
    words = _words(text)
    return bool(
        _GROUP.fullmatch(text) or _GROUP.fullmatch(words) or (words and is_reply(words)) or of_several
    )


def _words(label: str) -> str:
    words = _COUNT.sub("", tidy(EMOJI.sub("", label[:200])).strip(" *_#=-:"))
    return _WHO.sub("", _WHEN.sub("", _WHEN.sub("", words)))


def _section(label: str, first: bool) -> Section:
    words = _words(label)
    reply = read_reply(re.sub("(?i)^(yes|no|maybe)(e?s|['’]s)$", r"\1", words) or label)
    if reply is Reply.UNKNOWN and is_reply(words):
        # Such as “Backups”. Whatever it means, it is no yes.
        reply = Reply.UNDECIDED
    if _NEUTRAL.fullmatch(words) or (not reply.understood and is_title(label)):
        return Section()
    return Section(reply, tidy(label[:80]), opening=first and not reply.understood)
