"""Guest lists as people type them: lines, commas, numbers and bullets, or an e-mail's To line."""

import re

from bunco_host.files.guest_lists.found import EMAIL, MAX_ENTRY, SUFFIX, GuestList, is_reply
from bunco_host.rules.checks import tidy

_MARKER = re.compile(
    r"(?:[(#]?[0-9]{1,4}(?:\s?[.):]|\s[-–—]|-|(?=\s[^\W\d]))(?![0-9])|[-–—*+>](?!\d)|[•·◦▪●○‣⁃☐☑✓✔✅\uf0b7]"  # noqa: RUF001
    r"|\[[ xX]?\]|o(?=\s[A-Z]))\s*"
)
_NUMBER_WITHIN = re.compile(r"\s[0-9]{1,3}[.)]\s|\s[•·]\s")
_LABEL = re.compile(r"([^:,;@<\"]{1,60}):(?!\d)\s*(.*)")
_TITLE = re.compile(r"(?i).{0,60}\b(bunco|bunko|guest ?list|sign[- ]?ups?|roster)\b|#")
_HEADING = re.compile(
    r"(?i).*\b(to|cc|bcc|guests?|names?|players?|subs?|regulars?|table|list|invited|so far|coming|playing)\b"
)
_SECTION = re.compile(
    r"(?i)(not )?(coming|going|attending|playing)|can['’]?t (come|make it)|regrets|declined|yes|no|maybes?"
    r"|subs|regulars|(head |middle |low )table|table [0-9]+"
)
_MAIL_HEADING = re.compile(r"(?i)from|subject|date|sent|reply-to")
#: A run of text up to a separator, in which quotation marks and brackets hide separators.
_ENTRY = re.compile(r'(?:"[^"]{0,200}"|\([^()]{0,200}\)|[^,;\t|])+')
_AND = re.compile(r"(?:^|\s)(?:and|&)\s(?![^()]{0,80}\))")
_PHONE = re.compile(r"\(?\+?[0-9][0-9 ()./-]{5,20}[0-9]")
_DASH = re.compile(r"\s[-–—]\s")
_ASIDE = re.compile(r"(.+?)\s*(?:\((.*)\)|\s[-–—]\s(.*)|:\s(.*))")
_TRAILING_REPLY = re.compile(
    r"(?i)(.+?)\s*(❌|\b(?:can['’]?t|cannot|won['’]?t|(?:is )?not|isn['’]?t)"
    r" (?:make it|come|coming|be there)\b.*"
    r"|\b(?:declined|cancell?ed|is out)\W*)"
)
_CHATTER = re.compile(
    r"(?i)((many )?thanks?( you)?|thx|cheers|xo+|see (you|ya)|sent from|get outlook|let me know"
    r"|(hi|hey|hello) (all|everyone|ladies|girls|there|folks))\b"
)
_PLUS = re.compile(r"\s\(?\+\s?[1-9]\)?$")


def read_prose(lines: list[str]) -> GuestList:
    found, reply = GuestList(), ""
    lines = [line.strip() for line in lines if line.strip()]
    bulleted = 2 * sum(bool(_MARKER.match(line)) for line in lines) > len(lines)
    for index, line in enumerate(lines):
        marker = _MARKER.match(line)
        opening = not found.names and index < len(lines) - 1
        if not marker and (label := _label(line)):
            heading, line = label
            reply = heading if is_reply(heading) else ""
            if _MAIL_HEADING.fullmatch(heading):
                continue
        elif not marker and (_is_chatter(line) or (opening and (bulleted or is_title(line)))):
            found.skip(line)
            continue
        entries = _entries(without_marker(line))
        for entry in entries:
            _add(found, entry, reply)
        might_be_one = len(entries) == 2 and "," in line and "@" not in line and len(lines) > 2
        if might_be_one and len(found.remarks) < 5:
            found.remarks.append(f"“{tidy(line[:80])}” was read as two people.")
    return found


def is_title(text: str) -> bool:
    return bool(_TITLE.match(text))


def without_marker(text: str) -> str:
    marker = _MARKER.match(text)
    return text[marker.end() :] if marker else text


def _is_chatter(line: str) -> bool:
    """“Thanks!” is; “Hi all! Maria, Joyce, Dee” holds guests, so must not be dropped."""
    return bool(_CHATTER.match(line)) and line.count(",") < 2


def _label(line: str) -> tuple[str, str] | None:
    """“Not coming: Dee, Bev” has a label. “Dee: no” has not."""
    before, *after = _DASH.split(line, maxsplit=1)
    if after and _SECTION.fullmatch(before):
        return before, after[0]
    match = _LABEL.fullmatch(line)
    if not match:
        return (line, "") if line.endswith(":") or _SECTION.fullmatch(line) else None
    heading, rest = match[1].strip(), match[2]
    known = (
        is_reply(heading) or _HEADING.match(heading) or is_title(heading) or _MAIL_HEADING.fullmatch(heading)
    )
    return (heading, rest) if known or not rest or ("," in rest and not is_reply(rest)) else None


def _entries(line: str) -> list[str]:
    if len(halves := _DASH.split(line)) == 2 and len(line) <= MAX_ENTRY and len(_entries(halves[0])) == 1:
        # One guest and a remark: “Dee - yes, bringing wine”.
        return [line]
    if ";" in line and "@" not in line and all(part.count(",") == 1 for part in line.strip("; ").split(";")):
        # “Ortiz, Maria; Bell, Joyce”.
        return line.strip("; ").split(";")
    pieces = [piece.strip() for piece in _ENTRY.findall(_NUMBER_WITHIN.sub(",", line))]
    entries: list[str] = []
    for piece in filter(None, pieces):
        # Outlook writes “Bell, Joyce <…>; …” without quotation marks.
        surname_first = (
            "<" in piece and ";" in line and entries and "@" not in entries[-1] and f", {piece}" in line
        )
        if entries and (SUFFIX.fullmatch(piece) or surname_first):
            entries[-1] += f", {piece}"
        elif entries and len(pieces) == 2 and is_reply(piece):
            entries[-1] += f" - {piece}"
        else:
            entries += filter(None, [piece] if '"' in piece else _AND.split(piece))
        if len(entries) > 5000:
            break
    return entries


def _add(found: GuestList, entry: str, reply: str) -> None:
    if len(entry) > MAX_ENTRY:
        found.add(entry)
    name = tidy(_PHONE.sub("", EMAIL.sub("", entry))).replace("()", "").strip(" -–—:")
    if _PLUS.search(name):
        name = _PLUS.sub("", name)
        found.remarks.append(f"{name} is bringing someone, who needs a name too.")
    if aside := _ASIDE.fullmatch(name):
        remark = aside[aside.lastindex or 1].strip()
        # Brackets may be what tells two Kims apart, so they stay unless they hold a reply or a remark.
        if is_reply(remark) or aside[2] is None or remark.count(" ") > 1 or remark.startswith("bring"):
            name, reply = aside[1], remark if is_reply(remark) else reply
            if not is_reply(remark):
                found.skip(remark)
    elif declined := _TRAILING_REPLY.fullmatch(name):
        name, reply = declined[1], "no"
    # A sentence's full stop goes, but not an initial's.
    if re.search(r"[^\W\d]{3}[.!]$", name) and not SUFFIX.fullmatch(name.split()[-1]):
        name = name[:-1]
    found.add(name or entry, reply)
