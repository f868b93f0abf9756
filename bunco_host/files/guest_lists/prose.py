"""Guest lists as people type them: lines, commas, numbers and bullets, or an e-mail's To line."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from bunco_host.files.guest_lists.bare_headings import MAY_BE_A_HEADING, Line, bare_headings, under
from bunco_host.files.guest_lists.company import Company
from bunco_host.files.guest_lists.found import (
    HEADING,
    TITLE,
    Entry,
    GuestList,
    Judgment,
    Verdict,
    check_size,
    quoted,
)
from bunco_host.files.guest_lists.people import (
    AND,
    EMAIL,
    MAX_ENTRY,
    NO_NAME,
    SUFFIX,
    Mention,
    looks_like_a_name,
    mentioned,
    unsure,
)
from bunco_host.files.guest_lists.replies import CROSSES, Reply, judge, read_reply
from bunco_host.files.guest_lists.sections import Section, is_title, possible_headings, section_in
from bunco_host.files.guest_lists.sheet_marks import unmarked
from bunco_host.files.guest_lists.stacked import unstacked
from bunco_host.files.guest_lists.statements import statements
from bunco_host.rules.checks import tidy

_MARKER = re.compile(
    r"(?:(?:[0-9]\ufe0f?\u20e3){1,4}|[🔟①-⑳]|[(#]?[0-9]{1,4}(?:\s?[.):]|\s[-–—]|-|\t|(?=\s[^\W\d]))(?![0-9])"
    r"|[-–—*+>](?!\d)|[•·◦▪●○‣⁃\uf0b7]|o(?=\s[A-Z]))\s*"  # noqa: RUF001
)
_BOX = re.compile(rf"(?:(\[ ?\]|[☐⬜])|(\[[xX]\]|[☑☒])|([✓✔✅{CROSSES}❓❔]))\ufe0f?\s*")
_NUMBER_WITHIN = re.compile(r"\s[0-9]{1,3}[.)]\s|\s[•·]\s")
_MAIL_HEADING = re.compile(r"(?i)(from|subject|date|sent|reply-to|when|where|time):")
#: A run of text up to a separator, in which quotation marks and brackets hide separators.
_PIECE = re.compile(r'(?:"[^"]{0,200}"|\([^()]{0,200}\)|[^,;\t|])+')
_DASH = re.compile(r"\s[-–—]\s|:\s")
#: Another name after a remark.
_GOES_ON = re.compile(r"[,;]\s*[A-Z]\w+( [A-Z]\w+)?\s*(,|;|$)")
_CHATTER = re.compile(
    r"(?i)((many )?thanks?( you)?|thx|cheers|xo+|see (you|ya)|sent from|get outlook|let me know"
    r"|(hi|hey|hello) (all|everyone|ladies|girls|there|folks))\b|(love|hugs|best|regards),$"
)
_HEAD_COUNT = re.compile(
    r"(?i)([0-9]{1,3} (adults?|kids?|child(ren)?|guests?|people|players|total)\b[, ]*)+|total\W*[0-9]{1,3}"
)
_MOST_ON_A_LINE = 5000
_MESSAGE = Judgment(Verdict.NOT_A_NAME, "Part of the message")
_EITHER_WAY = "The replies may be for the names above them or below them"


@dataclass(frozen=True)
class _Listed:
    """A name, with all that its line and the heading above it say."""

    mention: Mention
    said: str
    section: Section
    #: Whether her check box is checked, if she has one.
    box: bool | None = None


def read_prose(lines: list[str], known: Collection[str] = ()) -> GuestList:
    """The `known` lines are names as they stand."""
    spaced = {tidy(line) for above, line in pairwise(lines) if not above.strip()}
    lines, either_way = unstacked(statements(lines))
    read: list[_Listed | Entry] = []
    passed = possible = 0
    for item in _read_lines(lines, known, _doubtful_headings(lines, spaced)):
        read.append(item)
        doubt = item.judgment if isinstance(item, Entry) else item.mention.doubt
        if doubt and doubt.verdict is Verdict.NOT_A_NAME:
            passed += 1
        elif isinstance(item, _Listed):
            possible += Reply.NO not in (item.mention.reply, item.section.reply)
        # Who is seated hangs on the whole list, which may be far too long to wait for.
        check_size(possible, passed, len(read))
    people = [item for item in read if isinstance(item, _Listed)]
    found, judged = GuestList(), _entries(people, either_way)
    for item in read:
        found.add(next(judged) if isinstance(item, _Listed) else item)
    return found


def _entries(people: list[_Listed], either_way: bool) -> Iterator[Entry]:
    """Each is judged in the light of the others."""
    yes_section = any(person.section.reply is Reply.YES for person in people)
    yeses = sum(person.mention.reply is Reply.YES for person in people)
    boxes = {person.box for person in people} >= {True, False}
    # One “yes, bringing wine” among a dozen bare names is hardly a list of replies.
    hopeful = not yes_section and not boxes and yeses <= max(1, len(people) // 4)
    is_divided = len({person.section for person in people}) > 1
    company = Company(person.mention for person in people)
    replied: set[str] = set()
    for person in people:
        mention = company.settled(person.mention)
        if mention.name != person.mention.name:
            person = replace(person, said=person.said or person.mention.name)
        person = replace(person, mention=mention)
        if person.section.opening and not is_divided:
            person = replace(person, section=Section())
        judgment = _judged(person, expected=yes_section or boxes or yeses > 0, hopeful=hopeful)
        if either_way and judgment.verdict in (Verdict.COMING, Verdict.NOT_COMING):
            judgment = unsure(_EITHER_WAY, seated=judgment.seated)
        if judgment.seated and mention.reply.understood:
            if mention.name in replied:
                judgment = unsure("Same name as an earlier line", seated=False)
            replied.add(mention.name)
        said = quoted(": ".join(filter(None, [person.section.label, person.said])))
        yield Entry(mention.name, judgment, said, mention.note)


def without_marker(text: str) -> str:
    marker = _MARKER.match(text)
    return text[marker.end() :] if marker else text


def is_typed(lines: list[str]) -> bool:
    """Whether the tabs only follow numbers, bullets or labels, as a word processor or e-mail leaves them."""
    tabbed = [line.strip(" ").partition("\t") for line in lines if "\t" in line.strip()]
    return bool(tabbed) and all(
        "\t" not in rest.strip() and (lead.endswith(":") or not without_marker(f"{tidy(lead)}\t").strip())
        for lead, _, rest in tabbed
    )


def _judged(person: _Listed, *, expected: bool, hopeful: bool) -> Judgment:
    own, section = person.mention.reply, person.section
    if own is Reply.NONE and person.box and expected:
        own = Reply.YES
    judgment = judge(section.reply if own is Reply.NONE else own, expected=expected, hopeful=hopeful)
    if section.reply is Reply.YES and own is Reply.UNKNOWN:
        judgment = judgment._replace(seated=True)
    elif section.reply not in (Reply.NONE, Reply.YES) and judgment.seated and own is not Reply.NONE:
        judgment = judgment.doubted("Her reply and the heading above it differ", seated=own is Reply.YES)
    return person.mention.judged(judgment)


def _doubtful_headings(lines: list[str], spaced: Collection[str]) -> dict[int, Judgment]:
    """By their places. The `spaced` lines had a blank one above them."""
    bulleted = [bool(_MARKER.match(line)) for line in lines]
    laid_out = [
        Line(without_marker(line), set_off=line in spaced or bulleted[at : at + 2] == [False, True])
        for at, line in enumerate(lines)
    ]
    bare = {at: MAY_BE_A_HEADING for at in bare_headings(laid_out) if not bulleted[at]}
    worded = possible_headings(lines)
    return bare | {
        at: MAY_BE_A_HEADING._replace(seated=not read_reply(line).holds_back)
        for at, line in enumerate(lines)
        if line in worded
    }


def _read_lines(
    lines: list[str], known: Collection[str], headings: dict[int, Judgment]
) -> Iterator[_Listed | Entry]:
    bulleted = 2 * sum(bool(_MARKER.match(line)) for line in lines) > len(lines)
    section, begun, has_guests = Section(), False, False
    #: A doubt about every line from here to the next heading.
    below: Judgment | None = None
    for index, whole in enumerate(lines):
        line, mark = unmarked(whole)
        if line in known:
            begun = has_guests = True
            yield _Listed(Mention(line, doubt=below), "", section)
            continue
        # “3 Going” is a heading with its count.
        marked = bool(_MARKER.match(line)) and not re.match(r"[0-9]+ [^\W\d]", line)
        opening = not begun and index < len(lines) - 1
        heading = None if marked or _MAIL_HEADING.match(line) else section_in(line, first=not begun)
        if heading:
            (section, line), below = heading, None
            if not line:
                yield Entry(quoted(whole), TITLE if section.reply is Reply.UNKNOWN else HEADING)
                continue
        elif aside := _not_a_guest(line, opening, bulleted):
            yield Entry(quoted(line), aside)
            continue
        elif index in headings:
            mark = mark or headings[index]
            is_over_all = not begun and len(headings) == 1 and not mark.seated
            below = None if is_over_all and not read_reply(line).holds_back else under(line)
        if not marked and 0 < index == len(lines) - 1 and _CHATTER.match(lines[index - 1]):
            mark = mark or unsure("May only be who signed the message", seated=True)
        for person in _on_line(line, section, len(lines)):
            doubt = person.mention.doubt
            begun = begun or doubt is None or doubt.seated
            graver = doubt if doubt and not doubt.seated else mark or doubt
            graver = graver or (below if person.mention.reply is Reply.NONE else None)
            yield replace(person, mention=replace(person.mention, doubt=graver))
        has_guests = has_guests or not section.reply.holds_back
        if heading and section.reply.holds_back and not line.endswith(","):
            # “Not coming: Dee, Eve” may go on to the next line, or be done.
            section, below = Section(), unsure(f"Comes after “{quoted(whole)[:40]}”", seated=not has_guests)


def _not_a_guest(line: str, opening: bool, bulleted: bool) -> Judgment | None:
    if _HEAD_COUNT.fullmatch(line):
        return Judgment(Verdict.NOT_A_NAME, "A head count")
    if _MARKER.match(line):
        return None
    # “Hi all! Maria, Joyce, Dee” holds guests.
    chatter = _CHATTER.match(line) if line.count(",") < 2 else None
    if chatter and looks_like_a_name(line[chatter.end() :].lstrip("!,. ")):
        return unsure("May only be part of the message", seated=False)
    if chatter or _MAIL_HEADING.match(line):
        return _MESSAGE
    if opening and is_title(line):
        return TITLE
    if opening and bulleted:
        return unsure("Above the list itself", seated=False) if looks_like_a_name(line) else TITLE
    return None


def _on_line(whole: str, section: Section, lines: int) -> Iterator[_Listed]:
    line, box, mark = without_marker(whole), None, Reply.NONE
    if boxed := _BOX.match(line):
        line, mark = line[boxed.end() :], read_reply(boxed[3] or "")
        box = None if boxed[3] else bool(boxed[2])
    pieces = _pieces(line) or [whole]
    people = [
        (piece, mention)
        for piece in pieces
        for mention in mentioned(piece, shared_surname=len(pieces) == 1 or " & " in piece)
    ]
    last = _last_reply([mention for _, mention in people])
    # What a sentence says of one name, it may say of the rest.
    wordy = [piece for piece, mention in people if mention.doubt == NO_NAME]
    hopeful = not any(read_reply(piece).holds_back for piece in wordy)
    for piece, mention in people:
        if _CHATTER.fullmatch(piece.strip("!.")):
            mention = replace(mention, doubt=_MESSAGE)
        elif mention.reply is Reply.NONE and mention.doubt is None and not mention.before_no:
            if wordy:
                mention = replace(mention, doubt=unsure("Part of a sentence", seated=hopeful))
            elif last not in (Reply.NONE, Reply.YES) and not pieces[-1].endswith(")"):
                doubt = unsure("The end of the line may be about all of them", seated=len(people) > 3)
                mention = replace(mention, doubt=doubt)
            elif len(pieces) == len(people) == 2 and "," in line and "@" not in line and lines > 2:
                mention = replace(mention, doubt=unsure("Read as two people", seated=True))
        if mention.reply is Reply.NONE or (mention.reply is Reply.UNKNOWN and mark.holds_back):
            mention = replace(mention, reply=mark)
        words = whole if len(people) <= 4 else piece
        plain = not mention.doubt and mention.reply is Reply.NONE and not mention.note and box is None
        yield _Listed(mention, "" if plain or tidy(words) == mention.name else quoted(words), section, box)


def _last_reply(mentions: list[Mention]) -> Reply:
    last = Company(mentions).settled(mentions[-1])
    return Reply.NO if last.before_no and last.doubt and not last.doubt.seated else last.reply


def _pieces(line: str) -> list[str]:
    """One for each guest or couple, with whatever is said of them."""
    head, *remarks = _DASH.split(line)
    one_remark = len(remarks) == 1 and len(line) <= MAX_ENTRY and not _GOES_ON.search(remarks[0])
    if one_remark and len(_pieces(head)) == 1:
        # One guest and a remark: “Dee - yes, bringing wine”.
        return [line]
    if ";" in line and "@" not in line and all(part.count(",") == 1 for part in line.strip("; ").split(";")):
        # “Ortiz, Maria; Bell, Joyce”.
        return line.strip("; ").split(";")
    parts = [part.strip() for part in _PIECE.findall(_NUMBER_WITHIN.sub(",", line))[:_MOST_ON_A_LINE]]
    pieces: list[str] = []
    for part in filter(None, parts):
        if pieces and _continues(pieces[-1], part, line, len(parts)):
            pieces[-1] += f", {part}"
        elif pieces and read_reply(part).understood and not mentioned(part[:MAX_ENTRY])[0].reply.understood:
            pieces[-1] += f" - {part}"
        else:
            pieces += filter(None, AND.split(part)) if "@" in part and '"' not in part else [part]
    return pieces


def _continues(before: str, part: str, line: str, parts: int) -> bool:
    if SUFFIX.fullmatch(part):
        return True
    if "@" not in part or "@" in before:
        return False
    if EMAIL.fullmatch(part):
        return parts == 2
    # Outlook writes “Bell, Joyce <…>; …” without quotation marks.
    return (";" in line or (parts == 2 and " " not in before)) and f"{before}, {part}" in line
