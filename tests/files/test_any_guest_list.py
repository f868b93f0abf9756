"""Seeded lists of every layout: nobody is lost, and nobody is seated unasked without a clear yes.

What each reply means is model-labelled here, and shares nothing with the reader's own patterns.
"""

import csv
import io
from random import Random

import pytest

from bunco_host.files.guest_lists import Verdict, WhichColumn, read_names
from bunco_host.rules.errors import Invalid

FIRST = ["Ana", "Ruth", "Zoë", "May", "June", "Hope", "Inés", "Jo", "Noor", "Will", "Ina", "Nona", "Mary-Jo"]
LAST = ["Peña", "O'Dell", "Lind", "Young", "Nolan", "Yesler", "Cho", "Outlaw", "Day", "McKay", "Ng", "Goings"]
YES = ["Yes", "yes", "YES!", "Attending", "Going", "I'll be there", "✅", "Confirmed", "Count me in"]
NO = ["No", "no", "Declined", "Not attending", "can't make it", "❌", "Sorry, no", "Out of town", "Regrets"]
#: Many of these begin like a yes, or hold one.
NEITHER = [
    *("Maybe", "?", "No reply", "Invited", "Waitlist", "yes?", "Yes if I find a sitter", "yes, next month"),
    *("Going to Florida", "in the hospital", "Coming down with a cold", "not confirmed", "was yes, now no"),
    *("ask her sister", "left a message", "ok to skip me", "will try", "yes but not this time", "surgery"),
]
HEADINGS = [
    *("RSVP", "Coming?", "Status", "March", "3/12", "Answer", "approval_status", "", "Member Response"),
    *("Can we count on you?", "Does this date work for you?", "New Year's Bunco", "Email Status"),
]
#: Nobody could be sure what a yes means under these.
UNKNOWN_HEADINGS = ["Zusage", "Col B", "Member list", "New date", "Total fun"]
AWAY_HEADINGS = ["Can't Come", "Unable to attend", "Not Playing", "Out This Month", "Away"]
UNKNOWN_AWAY_HEADINGS = ["Skipping March", "Will miss Bunco", "Trouble attending", "Busy Friday", "Abwesend"]
EXTRAS = {"Email": "{n}@example.com", "Phone": "555-01{n:02}", "Town": "Salem", "Paid": "yes"}
MARKERS = ["", "", "{n}. ", "{n})\t", "• ", "- "]
BETWEEN = ["{} - {}", "{} – {}", "{}: {}", "{} ({})", "{}\t{}"]
YES_HEADINGS = ["Coming:", "✅ Playing (4):", "YES", "Confirmed so far:", "In", "Going (3)", "3 Going"]
OTHER_HEADINGS = [
    "Not coming:",
    "Maybe",
    "❌ Dropped out:",
    "Haven't heard from",
    "In Florida:",
    "Next time:",
    *(
        "Can't Go (1)",
        "Awaiting Reply",
        "2 Not Going",
        "Unable to attend",
        "Not Responded",
        "No's",
        "Backups",
    ),
]
TOPS = ["Bunco in March", "Hi all!", "Friday at 7pm", "Here is who I have"]


def people(rng):
    """Names, each with a reply and whether that is a clear yes. Someone says yes, and someone no."""
    count = rng.randint(4, 11)
    names = [" ".join(pair) for pair in zip(rng.sample(FIRST, count), rng.sample(LAST, count), strict=True)]
    made_up = "".join(rng.choices("bcdfgklmpraeiou", k=7))
    kinds = [YES, NO, *rng.choices([YES, YES, NO, NEITHER, [""], [made_up]], k=count - 2)]
    rng.shuffle(kinds)
    return [(name, rng.choice(kind), kind is YES) for name, kind in zip(names, kinds, strict=True)]


def as_table(rng, guests, headings=HEADINGS):
    columns = [
        ("reply", rng.choice(headings)),
        *((key, key) for key in rng.sample([*EXTRAS], rng.randint(0, 3))),
    ]
    columns += rng.choice(
        [[("name", "Name")], [("name", "Guest")], [("first", "First"), ("last", "Last name")]]
    )
    rng.shuffle(columns)
    rows = [[rng.choice(TOPS)]] * rng.randint(0, 1) + [[title for _, title in columns]]
    for n, (name, reply, _) in enumerate(guests):
        cells = {key: form.format(n=n) for key, form in EXTRAS.items()} | {"name": name, "reply": reply}
        cells["first"], cells["last"] = name.split()
        rows += [[cells[key] for key, _ in columns]] + [[]] * (rng.random() < 0.1)
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
    return text.getvalue()


def under_an_unknown_heading(rng, guests):
    return as_table(rng, guests, UNKNOWN_HEADINGS)


def marking_those_away(rng, guests, headings=AWAY_HEADINGS):
    here, away = rng.choice([("", "x"), ("", "Yes"), ("No", "Yes")])
    return as_table(rng, [(name, here if yes else away, yes) for name, _, yes in guests], headings)


def marking_those_away_in_unknown_words(rng, guests):
    return marking_those_away(rng, guests, UNKNOWN_AWAY_HEADINGS)


def side_by_side(rng, guests):
    order, gap = rng.choice([1, -1]), rng.choice([",", ",,"])
    cells = [",".join([name, f'"{reply}"'][::order]) for name, reply, _ in guests] + [","]
    pairs = [[",".join(["Name", "RSVP"][::order])] * 2, *zip(cells[::2], cells[1::2], strict=False)]
    return "\n".join(map(gap.join, pairs))


def replies_under_names(rng, guests):
    lines = [line for name, reply, yes in guests for line in (name, reply if yes else rng.choice(NO[:6]))]
    return "\n".join([rng.choice(TOPS)] * rng.randint(0, 1) + lines)


def words_after_names(rng, guests):
    words = ["sick", "regrets", "waitlist", "vacation", "moved", "(Surgery)", "🤒", "at work"]
    return "\n".join(name if yes else f"{name} {rng.choice(words)}" for name, _, yes in guests)


def as_lines(rng, guests):
    marker, between = rng.choice(MARKERS), rng.choice(BETWEEN)
    lines = [between.format(name, reply) if reply else name for name, reply, _ in guests]
    numbered = [marker.format(n=n) + line for n, line in enumerate(lines, 1)]
    return "\n".join([rng.choice(TOPS)] * rng.randint(0, 1) + numbered + ["Thanks!"] * rng.randint(0, 1))


def as_sections(rng, guests):
    marker, in_a_line = rng.choice(MARKERS), rng.random() < 0.3
    parts = []
    for headings, wanted in rng.sample([(YES_HEADINGS, True), (OTHER_HEADINGS, False)], 2):
        names, heading = [name for name, _, yes in guests if yes is wanted], rng.choice(headings)
        lines = [marker.format(n=n) + name for n, name in enumerate(names, 1)]
        parts.append(
            f"{heading.rstrip(':')}: {', '.join(names)}" if in_a_line else "\n".join([heading, *lines])
        )
    return rng.choice(["\n", "\n\n"]).join([rng.choice(TOPS)] * rng.randint(0, 1) + parts)


#: With the least share of the yeses that must be seated with no doubt.
LAYOUTS = {
    **dict.fromkeys([as_table, as_lines, as_sections, marking_those_away, side_by_side], 0.95),
    **dict.fromkeys([replies_under_names, words_after_names], 0.95),
    **dict.fromkeys([under_an_unknown_heading, marking_those_away_in_unknown_words], 0),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_everyone_has_one_verdict_and_only_a_clear_yes_goes_unremarked(layout):
    asked = yeses = seated = 0
    for seed in range(400):
        rng = Random(seed)
        text = layout(rng, guests := people(rng))
        try:
            found = read_names(text, "all" if layout is side_by_side else "")
        except WhichColumn:
            asked += 1
            continue
        coming = {entry.name for entry in found.given(Verdict.COMING)}
        assert coming - {*TOPS} <= {name for name, _, is_yes in guests if is_yes}, (seed, text)
        for name, _, is_yes in guests:
            entries = [entry for entry in found.entries if name in entry.name]
            assert len(entries) == 1, (seed, name, text)
            verdict = entries[0].judgment.verdict
            assert verdict is not Verdict.NOT_A_NAME, (seed, name, text)
            assert verdict is not (Verdict.NOT_COMING if is_yes else Verdict.COMING), (seed, name, text)
            assert verdict is Verdict.COMING or name in "\n".join(found.notes), (seed, name, text)
            yeses, seated = yeses + is_yes, seated + (verdict is Verdict.COMING)
    # Or asking about everything, or doubting everyone, would pass.
    assert (asked < 12, seated >= LAYOUTS[layout] * yeses) == (True, True), (asked, seated, yeses)


def test_a_plain_list_of_awkward_names_is_kept_whole():
    firsts = [*FIRST, "Jan", "Mary", "Marge", "Julie", "April", "Augusta", "Deci"]
    tails = [*LAST, "1", "2", "B.", "from church", "the Great", "(Oak St)", "de la Cruz", "Might", "at work"]
    for seed in range(400):
        rng = Random(seed)
        names = [f"{first} {rng.choice(tails)}" for first in rng.sample(firsts, 6)]
        assert read_names("\n".join(names)).names == names, seed


def test_no_line_with_a_name_is_dropped_whatever_is_around_it():
    scraps = [
        *TOPS,
        *YES,
        *NO,
        *NEITHER,
        *HEADINGS,
        *OTHER_HEADINGS,
        "Name",
        "Total",
        "From:",
        "a@example.com",
    ]
    read = 0
    for seed in range(1000):
        rng = Random(seed)
        names = [name for name, *_ in people(rng)]
        gaps = rng.choices([" ", ", ", "\t", ": ", " - ", ";"], k=2)
        lines = [
            rng.choice(gaps).join(rng.sample([name, *rng.sample(scraps, n := rng.randint(0, 2))], n + 1))
            for name in names
        ]
        text = "\n".join(rng.sample(lines + rng.sample(scraps, 2), len(lines) + 2))
        try:
            found = read_names(text)
        except Invalid:
            continue
        read += 1
        shown = "\n".join(f"{entry.name} {entry.said}" for entry in found.entries)
        assert [name for name in names if name not in shown] == [], (seed, text)
        passed = "\n".join(entry.name for entry in found.given(Verdict.NOT_A_NAME))
        if "\t" not in text and "," not in text and ";" not in text:
            assert [name for name in names if name in lines and name in passed] == [], (seed, text)
    assert read > 700
