"""Typed lines, put so that each says one thing and any reply is set off from its name."""

import re

from bunco_host.files.guest_lists.found import check_size
from bunco_host.files.guest_lists.replies import read_reply
from bunco_host.rules.checks import tidy

_CHAT_TIME = re.compile(
    r"^\[[0-9/.,: ]{5,22}(?:[AP]M)?[0-9/.,: ]{0,12}\] |^[0-9/.]{6,10}, [0-9:]{4,8}(?: [AP]M)? - "
)
_SENTENCE_END = re.compile(r"(?<=[^\W\d][a-z])(?<!\b(?:Mr|Ms|Dr|St|Jr|Sr))(?<!Mrs)[.!] (?=[A-Z])")
#: Fewer words are a name with a title that we do not know, or a guest and her remark.
_WORDS_IN_A_PARAGRAPH = 8
_ONE_GUEST = re.compile(
    r"(?:[0-9.)•*-]{1,5}\s)?[A-Z][\w.'’-]*( [A-Z][\w.'’-]*){0,2}(:|\s[-–—])\s[^,]*(,[^,]*)?$"
)


def statements(lines: list[str]) -> list[str]:
    """With no blank ones. Tabs are kept."""
    endings = [line.rstrip()[-2:].upper() for line in lines if line.strip()]
    # One such letter is an initial.
    lettered = {" Y", " N"} <= {*endings} and 2 * (endings.count(" Y") + endings.count(" N")) > len(endings)
    found: list[str] = []
    for line in lines:
        name, _, last = line.strip().rpartition(" " if lettered else "  ")
        if any(map(str.isalpha, name)) and name.rstrip()[-1] not in "-–—:,\t" and read_reply(last).understood:
            line = f"{name} - {last}"
        line = _CHAT_TIME.sub("", "\t".join(map(tidy, line.split("\t"))).strip())
        is_paragraph = line.count(" ") >= _WORDS_IN_A_PARAGRAPH and not _ONE_GUEST.match(line)
        found += filter(None, _SENTENCE_END.split(line) if is_paragraph else [line])
        check_size(entries=len(found))
    return found
