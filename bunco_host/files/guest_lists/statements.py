"""Typed lines, put so that each says one thing and any reply is set off from its name."""

import re

from bunco_host.files.guest_lists.found import check_size
from bunco_host.files.guest_lists.people import looks_like_a_name, mentioned
from bunco_host.files.guest_lists.replies import Reply, read_reply
from bunco_host.files.guest_lists.sections import section_in
from bunco_host.rules.checks import tidy

_CHAT_TIME = re.compile(
    r"^\[[0-9/.,: ]{5,22}(?:[AP]M)?[0-9/.,: ]{0,12}\] |^[0-9/.]{6,10}, [0-9:]{4,8}(?: [AP]M)? - "
)
_SENTENCE_END = re.compile(
    r"(?:(?<=[^\W\d][a-z])|(?<=n['’]t))(?<!\b(?:Mr|Ms|Dr|St|Jr|Sr))(?<!Mrs)[.!] (?=[A-Z])"
    r"|,? but (?=[A-Z][a-z])"
)
_EXCEPT = re.compile(r"((?:Every(?:one|body)|All)\b.{0,40}?),? (except .*)")
#: Fewer words are a name with a title that we do not know, or a guest and her remark.
_WORDS_IN_A_PARAGRAPH = 8
_ONE_GUEST = re.compile(
    r"(?:[0-9.)•*-]{1,5}\s)?[A-Z][\w.'’-]*( [A-Z][\w.'’-]*){0,2}(:|\s[-–—])\s[^,]*(,[^,]*)?$"
)


def is_chat(text: str) -> bool:
    return bool(_CHAT_TIME.match(tidy(text[:80])))


def statements(lines: list[str]) -> list[str]:
    """With no blank ones. Tabs are kept."""
    lettered, checked = _are_lettered(lines), any("☑" in line for line in lines)
    worded = _are_worded(lines)
    found: list[str] = []
    for line in lines:
        one_space = lettered or (worded and _ends_in_a_reply(line) and _seems_all_name(line))
        name, _, last = line.strip().rpartition(" " if one_space else "  ")
        is_reply = read_reply(last).understood and (lettered or not (len(last) == 1 and last.isupper()))
        if is_reply and any(map(str.isalpha, name)) and name.rstrip()[-1] not in "-–—:,\t":
            line = f"{name} - {last}"
        line = _CHAT_TIME.sub("", "\t".join(map(tidy, line.split("\t"))).strip())
        if checked:
            # Beside checked boxes, it is a cross.
            line = line.replace("☒", "✗")
        is_paragraph = line.count(" ") >= _WORDS_IN_A_PARAGRAPH and not _ONE_GUEST.match(line)
        for sentence in filter(None, _SENTENCE_END.split(line) if is_paragraph else [line]):
            excepting = _EXCEPT.fullmatch(sentence)
            found += (
                excepting.groups() if excepting and not read_reply(excepting[1]).holds_back else [sentence]
            )
        check_size(entries=len(found))
    return found


def _are_worded(lines: list[str]) -> bool:
    """Whether a last word such as “Going” is a reply. One alone may be a surname."""
    filled = [line for line in lines if line.strip()]
    return sum(map(_ends_in_a_reply, filled)) > max(1, len(filled) // 2)


def _ends_in_a_reply(line: str) -> bool:
    name, _, last = line.strip().rpartition(" ")
    is_word = len(last) > 1 and last.isalpha()
    return is_word and len(line) < 80 and looks_like_a_name(name) and read_reply(last).understood


def _seems_all_name(line: str) -> bool:
    """“Bo Not Going” is read as it stands."""
    last = mentioned(line)[-1]
    return not section_in(tidy(line), first=False) and last.reply is Reply.NONE and not last.before_no


def _are_lettered(lines: list[str]) -> bool:
    """Whether a last Y or N is a reply. One alone is an initial, and so are those of two Kathys."""
    filled = [tidy(line).upper() for line in lines if line.strip()]
    lettered = {line for line in filled if line.endswith((" Y", " N"))}
    has_namesakes = len({line[:-2] for line in lettered}) < len(lettered)
    return len({line[-1] for line in lettered}) == 2 and 2 * len(lettered) > len(filled) and not has_namesakes
