"""The verdict on each kind of awkward list. The expected verdicts are model-labelled."""

import io
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from bunco_host.files.guest_lists import Verdict, WhichColumn, open_list, read_file, read_names
from bunco_host.rules.errors import Invalid

SIGNS = {Verdict.COMING: "", Verdict.NOT_COMING: "-", Verdict.UNSURE: "?"}


def verdicts(found):
    """“Ana, -Bo, ?Cy, ?+Di” is coming, not coming, unsure, and unsure but checked."""
    people = [(entry.name, entry.judgment) for entry in found.entries if entry.judgment.verdict in SIGNS]
    return ", ".join(
        SIGNS[verdict] + "+" * (seated and verdict is Verdict.UNSURE) + name
        for name, (verdict, _, seated) in people
    )


TYPED = {
    "🗓️ Friday 5 March\n🏠 Hall\n✅ Playing (2):\nAna\nBo\n❌ Dropped out:\nCy": "?Hall, Ana, Bo, -Cy",
    "1️⃣ Ana\n2️⃣ Bo\n3️⃣": "Ana, Bo",
    "1.\u2060 \u2060Ana\n\u20602. Bo": "Ana, Bo",
    "1.\tAna\n2.\tBo - out of town\n3.\tCy (can't come)\n\nOut this month:\nDi": "Ana, -Bo, -Cy, -Di",
    "Ana and Bo can't come\nCy": "-Ana, -Bo, Cy",
    "Ana, Bo - no\nCy": "?Ana, -Bo, Cy",
    "Ana ✅\nBo ❌\nCy\nDi ✅\nEd?": "Ana, -Bo, ?Cy, Di, ?Ed",
    "[x] Ana\n[ ] Bo": "Ana, ?Bo",
    "Ana Y\nBo N\nCy Y": "Ana, -Bo, Cy",
    "Ana Y\nBo\nCy": "Ana Y, Bo, Cy",
    "Ana\nBo\nThese ladies can't make it\nCy": "Ana, Bo, -Cy",
    "In Florida:\nCy\nRegulars:\nAna": "?+Cy, Ana",
    "Friday at mine:\nAna\nBo": "Ana, Bo",
    "Coming: Ana, Bo\nNot coming: Bo": "Ana, ?+Bo, -Bo",
    "Sue Roy\n1. Ana\n2. Bo": "?Sue Roy, Ana, Bo",
    "Here's who is coming: Ana, Bo and Cy. Di is out of town.\nLove,\nSue": "Ana, Bo, Cy, -Di, ?+Sue",
    "[1/2/27, 6:04 PM] Ana: I'm in!\n[1/2/27, 6:05 PM] Bo: sorry, can't make it": "Ana, -Bo",
    "To:\tAna <a@example.com<mailto:a@example.com>>; Lind, Cy (c@example.com)": "Ana, Cy Lind",
    "Ana [mailto:a@example.com]; Bo [mailto:b@example.com]": "Ana, Bo",
    "=?utf-8?q?In=C3=A9s?= <i@example.com>, Bo <b@example.com>": "Inés, Bo",
    "Al & Ana Roy\n~Bo~": "?+Al Roy, ?+Ana Roy, ?~Bo~",
    "Going (1)\nAna\nInvited (1)\nBo\nCan't Go (1)\nCy": "Ana, ?Bo, -Cy",
    "2 Going\nAna\n1 adult\nBo\n1 Not Going\nCy\nNot Yet Replied (1)\nDi": "Ana, Bo, -Cy, ?Di",
    "Ana\nBo\n\nNo's\nCy\nBackups\nDi": "Ana, Bo, -Cy, ?Di",
    "Ana\nBo\nNot Free\nCy": "Ana, Bo, ?+Not Free, ?+Cy",
    "Ana\nYes\nBo\nNo\nCy\nMaybe": "Ana, -Bo, ?Cy",
    "Ana\nCan't make it\nBo\nCount me in": "-Ana, Bo",
    "Ana\nNo\nBo\nCy\nYes\nDi": "?Ana, ?Bo, ?Cy, ?+Di",
    "Not coming: Di, Ed\n\nAna\nBo": "-Di, -Ed, ?+Ana, ?+Bo",
    "Ana\nBo Cho sick\nCy waitlist\nDi vacation\nEd x": "Ana, -Bo Cho, ?Cy, ?+Di vacation, ?+Ed",
    "Ana\nBo (Surgery)\nCy 🤒\nDi ⛔": "Ana, ?+Bo (Surgery), ?+Cy, -Di",
    "Sue at work\nPat Cant\nMary Smith- Jones": "?+Sue at work, ?+Pat Cant, ?+Mary Smith- Jones",
    "Ana - yes\nBo - yes, not coming after all\nCy - going out of town": "Ana, ?Bo, -Cy",
    "Ana\nBo - no-bake cookies": "Ana, ?+Bo",
    "Ana and Bo are coming but Cy can't. Di said maybe.": "Ana, Bo, -Cy, ?Di",
    "Everyone is coming except Bo\nAna\nBo": "-Bo, ?+Ana, ?Bo",
    "Hi ladies, Ana, Bo\nStill waiting on Cy, Di": "Ana, Bo, ?Still waiting on Cy, ?Di",
    "[1/5/27, 7:02 PM] Ana: yes\n[1/5/27, 7:03 PM] Bo: no\n[1/6/27, 9:05 AM] Ana: yes!": "Ana, -Bo, ?Ana",
    "Ana: yes\nBo: Sorry, I have to work\nCy: yes\nDi: Nope, sorry": "Ana, ?Bo, Cy, -Di",
    "Book Club: Ana, Bo and Cy": "Ana, Bo, Cy",
    "Church: Ana, bo, cy": "Ana, bo, cy",
    "If you need a sub:\nAna\nBo": "Ana, Bo",
    "Ana\nBo needs a sub\nCy - don't need a sub\nDi - may need a sub": "Ana, -Bo, ?+Cy, ?+Di",
    "Ana\nBo\n\nSub List\nCy\n\nNeed Subs\nDi": "Ana, Bo, Cy, ?Di",
    "Ana\nBo\n\nCancellations\nCy\nStill need to hear from\nDi": "Ana, Bo, -Cy, ?Di",
    "Ana Roy Going\nBo Cho Not Going\nCy Li Invited\nDi Confirmed": "Ana Roy, -Bo Cho, ?Cy Li, Di",
    "Ana roy\nBo cho\nCy lind\nDi vacation": "Ana roy, Bo cho, Cy lind, ?+Di vacation",
    "Ana-yes\nBo-?": "Ana, ?Bo",
    "Ana\nBo\nTotal: 2": "Ana, Bo",
    "Ana\nBo\n2 total": "Ana, Bo",
    "Mary (sick)\nJo (Maybe)\nDi cancelled\nAna smith out": "-Mary, ?Jo, -Di, -Ana smith",
    "Mary (Sub)\nJo - sub\nAna (host)": "?+Mary (Sub), ?+Jo, Ana (host)",
    "Jill (Ill)\nColleen (Cold)\nPatricia (Trip)": "?+Jill (Ill), ?+Colleen (Cold), ?+Patricia (Trip)",
    "Ana Roy (Peggy)\nMary moved\nJo florida": "?+Ana Roy (Peggy), ?+Mary moved, ?+Jo florida",
    "Ana Roy, Bo Cho, Grace No": "Ana Roy, Bo Cho, ?+Grace No",
    "Ana Roy\nBo Cho\nCarol No": "Ana Roy, Bo Cho, ?+Carol No",
    "Coming:\n1. Ana Roy\n2. Ann No\n3. Bo Cho": "Ana Roy, ?+Ann No, Bo Cho",
    "Ann (Nancy)\nLinda (Mindy)\nKathy (Kay)": "?+Ann (Nancy), ?+Linda (Mindy), ?+Kathy (Kay)",
    "Table 1\nDonna\nAna Roy\nBo Cho\n\nTable 2\nKaren\nCy Li": "Donna, Ana Roy, Bo Cho, Karen, Cy Li",
    "Ana Roy\n\nLAKESIDE\nBo Cho": "Ana Roy, ?LAKESIDE, ?+Bo Cho",
    "Ana Roy <a@example.com>; Grace No <g@example.com>; Bo Cho <b@example.com>": "Ana Roy, Grace No, Bo Cho",
    '"Grace No" <g@example.com>, "Bo Cho" <b@example.com>': "Grace No, Bo Cho",
    "Ana\nGrace No\nBo": "Ana, ?Grace No, Bo",
    "Ana, Grace No\nBo": "?Ana, ?Grace No, Bo",
    "Ana Roy\nGrace No\nBo Cho\nCy": "Ana Roy, ?+Grace No, Bo Cho, Cy",
    "Al No\nGrace No\nBo Cho": "?+Al No, ?+Grace No, Bo Cho",
    "Grace Kim\nBo Cho\nGrace No": "Grace Kim, Bo Cho, ?+Grace No",
    "Ana Roy\nSoo Jin No\nBo Cho": "Ana Roy, ?Soo Jin, Bo Cho",
    "Ana Roy\nAnn no\nBo Cho\nCy Li no": "Ana Roy, ?Ann no, Bo Cho, -Cy Li",
    "Ana Roy yes\nGrace No\nBo Cho maybe": "Ana Roy, ?Grace No, ?Bo Cho",
    "Ana Roy\n❌ Grace No\nBo Cho": "Ana Roy, -Grace No, Bo Cho",
    "Ana Roy\nBo Cho\nNot coming:\nGrace No": "Ana Roy, Bo Cho, -Grace No",
    "Snowbirds\nAna Roy\nBo Cho": "?Snowbirds, Ana Roy, Bo Cho",
    "Ana Roy\nSnowbirds\nBo Cho\nCy Li": "Ana Roy, ?Snowbirds, ?+Bo Cho, ?+Cy Li",
    "Ana Roy\n\nFlorida\nBo Cho\nCy Li": "Ana Roy, ?Florida, ?+Bo Cho, ?+Cy Li",
    "Florida\n\nBo Cho\nCy Li": "?Florida, Bo Cho, Cy Li",
    "Ana Roy\nFLORIDA\nBo Cho": "Ana Roy, ?FLORIDA, ?+Bo Cho",
    "Church\nAna Roy\nBo Cho\nWork\nCy Li": "?Church, ?+Ana Roy, ?+Bo Cho, ?Work, ?+Cy Li",
    "ANA\nCy\nDi": "ANA, Cy, Di",
    "PTA\nAna Roy\nBo Cho": "?PTA, Ana Roy, Bo Cho",
    "LAKESIDE\nCy\nDi": "?LAKESIDE, Cy, Di",
    "January\nAna\nBo": "?January, Ana, Bo",
    "April\nAna\nBo\n\nMay\nCy": "?April, ?+Ana, ?+Bo, ?May, ?+Cy",
    "1. Ana\n2. Bo\nSnowbirds\n1. Cy": "Ana, Bo, ?Snowbirds, ?+Cy",
    "Kim R.\nMary Jo\nAnn No\nSue (host)": "Kim R., Mary Jo, ?Ann No, Sue (host)",
    "Ana Roy\nBo Cho\nProbably No": "Ana Roy, Bo Cho, -Probably",
    "Ana Yes\nBo No\nCy Yes": "Ana, -Bo, Cy",
}
TABLES = {
    "Name,RSVP\nAna,Yes\nBo,\nCy,Maybe\nDi,Yes if I can\nSubs,\nEd,Revoked": "Ana, ?Bo, ?Cy, ?+Di, ?Ed",
    "Name,RSVP\nAna,\nBo,no": "?+Ana, -Bo",
    "Name,RSVP\nAna,x\nBo,": "Ana, ?Bo",
    "Name,RSVP\nAna,✓\nBo,X": "Ana, ?Bo",
    "Name,March\nAna,Y\nBo,N": "Ana, -Bo",
    "Name,Zusage\nAna,accepted\nBo,declined": "Ana, -Bo",
    "Name,Has dice\nAna,Yes\nBo,No": "?+Ana, ?+Bo",
    "Name,Vegetarian,State\nAna,Yes,IN\nBo,No,NY": "Ana, Bo",
    "Name,Notes\nAna,brings dip\nBo,had to cancel\nCy,": "Ana, ?Bo, Cy",
    "Name\nAna\tyes\nBo\tno": "Ana, -Bo",
    "Ana\tx\nBo\nCy\nDi": "Ana, ?Bo, ?Cy, ?Di",
    "Name,Yes,No,Maybe\nAna,x,,\nBo,,x,\nCy,,,x\nDi,,,": "Ana, -Bo, ?Cy, ?Di",
    "Coming,Not coming\nAna,Bo\nCy,": "Ana, Cy, -Bo",
    "Name,Order status,RSVP\nAna,Completed,Going\nBo,Refunded,Going": "Ana, ?Bo",
    "Name,RSVP,Attending\nAna,yes,Y\nBo,no,N": "Ana, -Bo",
    "Name,Phone\nAna,555-0100\nNot coming,\nBo,555-0101": "Ana, -Bo",
    'Guests,Email\n"Roy, Al and Ana",a@example.com': "?+Al Roy, ?+Ana Roy",
    "First,Last,Guest 2 first name,Guest 2 last name\nAna,Roy,Al,Roy\nBo,Cho,,": "Ana Roy, Al Roy, Bo Cho",
    "Item,Name,Email\nSeat,Ana,a@example.com\nSeat,Ana,b@example.com\nIce,Ana,a@example.com": "Ana, Ana",
    "Guest 2 last name,Guest 2 first name,Last,First\nRoy,Al,Cho,Bo": "Al Roy, Bo Cho",
    "Guest last name,Guest 2 first name,Guest 2 last name\nCho,Al,Roy": "Al Roy, Cho",
    'Name,Town\n"Ana Roy\nAl Roy\nnew this year",Salem': "Ana Roy, ?+Al Roy, ?new this year",
    "Name,March\nAna\tRoy,Y\nBo,N": "Ana Roy, -Bo",
    "Name,RSVP\nKim,yes\nKim,yes": "Kim, ?Kim",
    "Customer Name,Invoice Name\nAna,Acme\nBo,": "Ana, Bo",
    "Attendee name,Buyer name\nAna,Al\n,Bo": "Ana, ?+Bo",
    "Name,Email\nAna,a@example.com\n,b@example.com\n#REF!,": "Ana, ?b@example.com, ?#REF!",
    "Name,Member Response\nAna,Accepted\nBo,No\nCy,None": "Ana, -Bo, ?Cy",
    "Name,Can you make it this time?\nAna,Yes\nBo,No": "Ana, -Bo",
    "Name,Email Status\nAna,Attending\nBo,No": "Ana, -Bo",
    "Name,Number Attending\nAna,2\nBo,0\nCy,": "Ana, -Bo, ?Cy",
    "Name,Can't Come\nAna,\nBo,x": "Ana, -Bo",
    "Name,Not Playing\nAna,\nBo,Yes": "Ana, -Bo",
    "Name,Skipping March\nAna,\nBo,x": "?+Ana, ?+Bo",
    "Name,Are you going on vacation?\nAna,No\nBo,Yes": "?+Ana, ?+Bo",
    "Name,RSVP Regrets\nAna,\nBo,x": "?+Ana, ?+Bo",
    "Name,RSVP,Game\nAna,Yes,\nBo,No,": "Ana, -Bo",
    "Name,Coming or not?\nAna,Yes\nBo,No": "Ana, -Bo",
    "Name,Played Bunco?\nAna,Yes\nBo,No": "Ana, Bo",
    "Name,RSVP,Still on?\nAna,Yes,Yes\nBo,Yes,No": "Ana, ?+Bo",
    "Name,RSVP,Notes\nAna,Yes,So excited\nBo,Yes,maybe - will call": "Ana, ?+Bo",
    "Name,Notes\nAna,\nBo,knee surgery": "Ana, ?+Bo",
    "Name,RSVP\nAna,Yes\nBo,Going away\nCy,Yes -> No": "Ana, ?Bo, ?Cy",
    "Name,Status\nAna,Active\nBo,Regular": "Ana, ?+Bo",
    "Name,Phone\nKim,555-0100\nKim,555-0101": "Kim, Kim",
    "Name,RSVP,Guest 2,Guest 2 RSVP\nAna,Yes,Al,No\nBo,No,Ed,Yes\nCy,Yes,,": "Ana, -Al, -Bo, Ed, Cy",
    "Timestamp,Name,RSVP\n1/12/2027 9:00,Al Roy,No\n1/2/2027 10:00,Al Roy,Yes": "-Al Roy",
    "Timestamp,Name,RSVP\n1/2/2027 9:00,Kim,Yes\n1/3/2027 10:00,Kim,No": "?Kim",
    "Name,RSVP\nAna,Happily accepts\nBo,Will be attending\nCy,I plan to attend": "Ana, Bo, Cy",
    "Name,RSVP\nAna,Yes\nBo,Will not be attending\nCy,Not able to attend": "Ana, -Bo, -Cy",
    "Name,Confirmed for June\nAna,Yes\nBo,No\nCy,": "Ana, -Bo, ?Cy",
    "Name,Paid\nAna,no\nBo,not coming\nCy,pending\nDi,out": "Ana, ?Bo, Cy, ?Di",
    "Name,Bringing\nAna,dip\nBo,sick": "Ana, ?Bo",
    "First,Last name\nGrace,No": "Grace No",
    "Last,First,RSVP\nNo,Soo Jin,yes\nNO,AL,yes\nNo,Jo,no\nRoy,Ana,yes": "Soo Jin No, AL NO, -Jo No, Ana Roy",
    "Name,RSVP\nAna Roy,yes\nGrace No,yes\nBo Cho,no": "Ana Roy, Grace No, -Bo Cho",
    "Name\nAna Roy\n\nFlorida\nBo Cho\nCy Li": "Ana Roy, ?Florida, ?+Bo Cho, ?+Cy Li",
    "Name,Town\nAna Roy,Salem\nSnowbirds,\nBo Cho,Salem": "Ana Roy, ?Snowbirds, ?+Bo Cho",
    "Name,Town\nAna Roy,Salem\nNoor,\nBo Cho,Salem": "Ana Roy, Noor, Bo Cho",
    "Name,Coming,Sub\nAnn,no,Beth Ray\nBo,yes,\nCy,no,beth ray": "-Ann, Bo, -Cy, ?Beth Ray",
    "Name,Coming,Sub\nAnn,no,Bo\nBo,yes,N/A\nCy,no,needed\nDi,no,yes\nEd,no,?": "-Ann, Bo, -Cy, -Di, -Ed",
    "Player,Coming,Sub's name\nAnn,no,Beth Ray 555-0100\nBo,yes,": "-Ann, Bo, ?Beth Ray",
    "First,Last,RSVP,Sub last name,Sub first name\nAnn,Lee,no,Ray,Beth": "-Ann Lee, ?Beth Ray",
    "Name,Sub\nAnn,Beth Ray\nBo,": "?+Ann, Bo, ?Beth Ray",
    "Name,Sub\nAnn,needs one\nBo,none\nCy,not needed\nDi,sub": "?+Ann, Bo, Cy, Di",
    "Name,Coming,Sub name\nAnn,yes,Beth Ray\nBo,yes,n/a": "?+Ann, Bo, ?Beth Ray",
    "Name,Coming,Sub?\nAnn,yes,No\nBo,yes,Yes\nCy,no,555-201-0100": "Ann, Bo, -Cy",
    'Name,Coming,Sub?\nAnn,no,Yes - Beth Ray\nBo,no,"Yes, Jo"\nCy,yes,': "-Ann, -Bo, Cy, ?Beth Ray, ?Jo",
    "Name,Coming,Sub\nAnn,no,Beth is subbing for me\nBo,yes,": "-Ann, Bo, ?Beth is subbing for me",
    "Name,Coming,Sub\nAnn,no,Linda\nLinda,no,\nBo,yes,": "-Ann, -Linda, Bo, ?Linda",
    "Name,Status\nAna Roy,Active\nAnn Smith No,Active": "Ana Roy, ?Ann Smith",
    "Name,Phone\nAna Roy,555-0100\nAnn No,555-0101\nBo Cho,555-0102": "Ana Roy, ?+Ann No, Bo Cho",
    "First,Last\nDonna,\nAna,Roy\nKaren,\nGrace,No": "Donna, Ana Roy, Karen, Grace No",
    "Name,Coming,Sub\nAnn,yes,Nope\nBo,yes,1\nCy,yes,needs a sub": "Ann, Bo, ?+Cy",
    "Name,Coming\n\u2060\nAnn,yes": "Ann",
    "Name,Sub for\nBeth,Ann\nBo,": "Beth, Bo",
    "Sub name,Phone\nAnn,555-0100\nBo,555-0101": "Ann, Bo",
    "Name,RSVP\nAna,yes\nGrace No,yes\nBo,no": "Ana, Grace No, -Bo",
    "First,Last\nAna,Yes\nBo,No": "Ana, -Bo",
    "First,Last\nAna,Roy\nBo,no": "Ana Roy, ?Bo no",
}


@pytest.mark.parametrize(("text", "expected"), (TYPED | TABLES).items())
def test_each_person_has_the_right_verdict(text, expected):
    assert verdicts(read_names(text)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["Amal Said", "Sue Going", "Ana Roy"],
        ["Deborah (Deb)", "Elizabeth Roy (Liz)", "Ana"],
        ["Ana roy", "Bo Cho", "Cy lind", "Di day"],
        ["Margaret Hill (Peggy)", "Peggy Roy (Margaret)", "Mary (molly)", "Gwendolyn (Gwennie)"],
        ["Margaret (Peggy) Hill", 'Sarah "Sally" Roy', "Rebecca (Becca)"],
        ["Ana Roy", "Mary smith", "Bo Cho"],
        ["Ana", "Mary Jo mcbride", "Bo", "Inés gómez", "Cy"],
        ["Jacqueline (Jacki)", "Maryann (Ann)", "Debra (Debs)", "Emily (Emmy)", "Anne (Annie)"],
        ["Donna", "Ana Roy", "Bo Cho", "Karen", "Cy Li"],
        ["Ana Roy", "DONNA", "Bo Cho", "Grams", "Cy Li"],
        ["April", "May", "Ana", "June", "Bo"],
        ["April", "Ana Roy", "Bo Cho"],
        ["Doris", "Ana Roy", "Bo Cho"],
        ["Ana Roy", "Noor", "Bo Cho", "June", "Cy Li"],
        ["Noor", "Mary Jo", "Priya", "Kim R.", "Kim T."],
        ["Ana smith", "Bo jones", "Cy lind"],
    ],
)
def test_names_as_people_type_them_need_no_further_step(lines):
    assert read_names("\n".join(lines)).is_just(lines)


@pytest.mark.parametrize(
    "text",
    [
        "Ana Roy\n\nNoor\n\nBo Cho\n\nCy Li",
        "Ana Roy\n\nRhonda\nBo Cho\nCy Li",
        "Marilyn\n\nAna Roy\nBo Cho",
        "April\nAna\n\nJune\nBo",
    ],
)
def test_a_blank_line_alone_makes_no_heading(text):
    assert read_names(text).is_just([line for line in text.split("\n") if line])


def test_a_verdict_comes_with_its_reason_and_what_the_row_said():
    _, _, bo = read_names(
        "Name,Email,RSVP,Note\nAna,a@example.com,yes,\nBo,b@example.com,Ask Al,new knee"
    ).entries
    assert (bo.judgment.reason, bo.said) == ("Not a clear yes or no", "RSVP: Ask Al · new knee")


def test_she_is_asked_which_of_two_columns_holds_the_replies_after_which_holds_the_names():
    text = "Player name,Partner name,Jan RSVP,Feb\nAna,Al,yes,no\nBo,Ed,no,yes"
    with pytest.raises(WhichColumn, match="could say who is coming") as question:
        read_names(text, "1")
    assert question.value.choices["1:4"] == "Feb: no, yes"
    answers = [verdicts(read_names(text, answer)) for answer in question.value.choices]
    assert answers == ["Ana, -Bo", "-Ana, Bo", "Ana, Bo"]


def test_guests_side_by_side_have_their_own_replies_and_payments():
    text = "Name,RSVP,Paid,,Name,RSVP,Paid\nAna,Yes,x,,Cy,No,\nBo,Yes,,,Di,Yes,x"
    found = read_names(text, "all")
    assert (verdicts(found), found.paid) == ("Ana, -Cy, Bo, Di", ["Ana", "Di"])
    assert verdicts(read_names(text, "5")) == "-Cy, Di"
    months = "Name,Jan,Feb,Name,Jan,Feb\nAna,yes,no,Cy,no,yes"
    assert verdicts(read_names(months, "all:3")) == "-Ana, Cy"


def test_a_month_that_is_still_empty_is_offered_by_its_date():
    with pytest.raises(WhichColumn) as question:
        read_file(sheet_of([["Name", date(2027, 1, 14), date(2027, 2, 11)], ["Ana", True], ["Bo", False]]))
    assert [*question.value.choices.values()][:2] == [
        "January 14, 2027: yes, no",
        "February 11, 2027: blank, blank",
    ]


@pytest.mark.parametrize(
    "text",
    ["Name,Guests\nAna,1\nBo,0", "Name,# of Guests\nAna,1\nBo,0", "Name,Qty\nAna,2\nBo,1", "Ana +1\nBo"],
)
def test_someone_who_brings_another_is_pointed_out(text):
    assert read_names(text).notes == ["Ana: May be bringing someone, who needs a name too."]


def cards(*bodies):
    return "".join(f"BEGIN:VCARD\r\nVERSION:3.0\r\n{body}\r\nEND:VCARD\r\n" for body in bodies).encode()


def test_contacts_however_they_are_written():
    data = cards(
        "N:Roy;Ana;;;RN\r\nFN:Ana Roy\\, RN",
        "N:Cho;Bo;;;",
        "item1.FN:Cy Li\r\n\tnd\r\nFN:Cynthia Lind\r\nBDAY",
        "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:In=C3=\r\n=A9s",
        "FN:Day\\, Di",
        "ORG:Acme;Sales",
        "FN;CHARSET=unheard-of;ENCODING=QUOTED-PRINTABLE:=FF",
    )
    assert verdicts(read_file(data)) == "Ana Roy, Bo Cho, Cy Lind, Inés, Di Day, ?Acme Sales, ?No name"


def test_a_space_before_a_fold_counts_unless_every_line_ends_with_one():
    assert read_file(cards("FN:Ana \r\n Roy")).names == ["Ana Roy"]
    assert read_file(cards("FN:An\r\n a Roy").replace(b"\r\n", b" \r\n")).names == ["Ana Roy"]


def test_contacts_with_photos():
    photo = "PHOTO;ENCODING=b;TYPE=JPEG:" + "\r\n ".join(["A" * 74] * 1850)
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJKL"]
    assert read_file(cards(*(f"{photo}\r\nFN:{name}" for name in names))).names == names


def sheet_of(rows, change=lambda sheet: None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("more", [[], ["Salem"]])
def test_rows_that_a_sheet_hides_or_crosses_out(more):
    def change(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet["A4"].font = Font(strike=True)

    data = sheet_of(
        [["Name", *["Town"] * len(more)], *([name, *more] for name in ("Ana", "Bo", "Cy"))], change
    )
    assert verdicts(read_file(data)) == "Ana, ?Bo, ?Cy"
    assert "hidden" not in open_list(data).text


def test_a_merged_reply_is_everyones_beside_it():
    rows = [["Name", "RSVP"], ["Ana", "No"], ["Al"], ["Bo", "Yes"]]
    assert verdicts(read_file(sheet_of(rows, lambda sheet: sheet.merge_cells("B2:B3")))) == "-Ana, -Al, Bo"


def test_names_made_by_formulas_with_no_result_saved():
    formulas = ['=B2&" "&C2', '=PROPER(TRIM(CONCATENATE($B3," ",C3)))', "=VLOOKUP(B4,D:E,2)"]
    rows = zip(formulas, ["Ana", "bo", "Cy"], ["Roy", "cho", "Day"], strict=True)
    found = read_file(sheet_of([["Name", "X", "Z"], *rows]))
    assert verdicts(found) == "Ana Roy, Bo Cho, ?=VLOOKUP(B4,D:E,2)"


def test_a_sheet_past_the_limit_is_refused_and_not_cut_short():
    with pytest.raises(Invalid, match="more than 20,000 lines"):
        read_file(sheet_of([["Ana"], ["Bo"]], lambda sheet: sheet.cell(20_001, 1, "Cy")))


@pytest.mark.parametrize(("present", "absent"), [("P", "A"), ("Both", "Neither")])
def test_a_code_of_her_own_under_a_month_seats_nobody_without_a_word(present, absent):
    found = read_names(f"Name,March\nAnn Lee,{present}\nBev Cho,{absent}\nDee Fox,{present}")
    assert [entry.name for entry in found.given(Verdict.UNSURE)] == ["Ann Lee", "Bev Cho", "Dee Fox"]
