import io
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bunco_host.files.guest_lists import Verdict, WhichColumn, read_file, read_names
from bunco_host.rules.errors import Invalid
from tests.support.fuzz import mangled
from tests.support.party import NAMES

THREE = ["Ana Peña", "Ruth O'Dell", "Zoë Lind"]
KINDS = {
    "lines": "Ana Peña\n\n  Ruth O'Dell \nZoë Lind",
    "sentence": "Ana Peña, Ruth O'Dell, and Zoë Lind.",
    "labelled": "Coming: Ana Peña; Ruth O'Dell & Zoë Lind",
    "numbered": "Friday at mine\n1. Ana Peña\n2) Ruth O'Dell\n3 - Zoë Lind",
    "numbered on one line": "1. Ana Peña 2. Ruth O'Dell 3. Zoë Lind",
    "bullets": "Bunco in March\n•\tAna Peña\n- Ruth O'Dell (paid)\n[x] Zoë Lind 555-010-0199",
    "to line": 'To: Ana Peña <a@example.com>, "O\'Dell, Ruth" <r@example.com>; Lind, Zoë <z@example.com>',
    "one column": "Guest list\nName\nAna Peña\nRuth O'Dell\nZoë Lind",
    "cells": "1\tAna Peña\t555-0100\n2\tRuth O'Dell\t\n3\tZoë Lind\t555-0102",
    "one row of cells": "Ana Peña\tRuth O'Dell\tZoë Lind",
    "title rows": "Names, for March;;\n;;\nPaid;GUEST_NAME *\n5,00;Ana Peña\n"
    ";\n;Ruth O'Dell\n;Zoë Lind\n5,00;Total",
    "surname first": 'Name,Phone\n"Peña, Ana",1\n"O\'Dell, Ruth",2\n"Lind, Zoë",3',
    "two columns": "sep=|\nSurname|firstName\nPeña|Ana\nO'Dell|Ruth\nLind|Zoë",
    "german": "Name;Vorname\nPeña;Ana\nO'Dell;Ruth\nLind;Zoë",
    "contacts": "Name,Given Name,Additional Name,Family Name,Organization Name\n"
    "Ana Peña,,,,\nR. O'Dell,Ruth,,O'Dell,Acme\n,Zoë,B,Lind,",
    "tickets": "Buyer First Name,Buyer Last Name,Attendee First Name,Attendee Last Name,Event Name\n"
    "Al,Roy,Ana,Peña,Bunco\nAl,Roy,Ruth,O'Dell,Bunco\nAl,Roy,Zoë,Lind,Bunco",
    "a remark in the first row": "Ana Peña\t555-0100\tHost\nRuth O'Dell\t555-0101\nZoë Lind\t555-0102",
    "remarks": "Ana Peña - yes, bringing wine\nRuth O'Dell - no nuts\nZoë Lind - can't drive",
    "surnames first on one line": "Peña, Ana; O'Dell, Ruth; Lind, Zoë",
    "sections": "Regulars\nAna Peña\nRuth O'Dell\nSubs\nZoë Lind",
    "a text message": "Hi all!\nAna Peña (bringing dip, maybe late)\nRuth O'Dell 🎲\nZoë Lind\n"
    "Barb can't make it\nThanks!\nSent from my iPhone",
    "nothing beside the first": "Ana Peña\nRuth O'Dell\t555-0101\nZoë Lind\t555-0102",
    "a label and a dash": "Coming - Ana Peña, Ruth O'Dell, Zoë Lind",
    "a longer label": "Coming tonight: Ana Peña and Ruth O'Dell\nZoë Lind",
    "cards": "".join(f"BEGIN:VCARD\nN:x\nFN:{name}\nEND:VCARD\n" for name in THREE),
}


def names_in(data, column=""):
    return read_file(data, column).names


def given_verdict(found, verdict):
    return [entry.name for entry in found.given(verdict)]


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_each_kind_of_list(kind, ending):
    assert read_names(KINDS[kind].replace("\n", ending)).names == THREE


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"]
)
def test_each_usual_encoding(encoding):
    assert names_in(KINDS["title rows"].encode(encoding)) == THREE


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Ирина Белова", "Ольга"], "cp1251"),
        (["Małgorzata", "Paweł"], "cp1250"),
        (["O’Hara", "Éva"], "cp1252"),
    ],
)
def test_other_code_pages(names, encoding):
    assert names_in("\n".join(names).encode(encoding)) == names


def test_a_workbook_with_notes_on_its_first_sheet():
    rows = [
        ["March Bunco"],
        [],
        [None, "First name", "Last name", "Paid"],
        *([None, *n.split(), 5] for n in THREE),
    ]
    assert names_in(workbook([["Bring snacks"]], rows)) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "Name,RSVP\nAna,Yes\nBo,\"Sorry, can't make it\"\nCy,Maybe\nDi,Can't wait!",
        "Name,Payment status,Attendee Status\nAna,No,Attending\nBo,Paid,Not Attending\nCy,,\nDi,,No response",
        "Name,Cancelled\nAna,no\nBo,yes\nCy,\nDi,FALSE",
        "Timestamp,Your name,Email,Can you come?\n1,Ana,a@x,No\n2,Bo,b@x,Yes\n"
        "3,Cy,c@x,Yes\n5,Ana,a@x,Yes\n6,Bo,b@x,No",
        "Full Name,Status,Total Attending\nAna,Attending,1\nBo,Regrets,\nCy,Opened,0\nDi,No RSVP,0",
        "Name,Are you going to bring a dish?,Are you in?\nAna,No,Yes\nBo,,No\n"
        "Cy,No,Y\nDi,,I'll be there but can't play late",
        "Coming\nAna\nCy\nDi\nNot coming\nBo",
        "Ana - yes\nBo - no\nCy (maybe)\nDi",
        "Coming:\nAna\nCy\nDi\n\nCan't make it:\nBo",
    ],
)
def test_those_who_declined_are_left_out_and_listed(text):
    found = read_names(text)
    assert ("Ana" in found.names, "Bo" in found.names) == (True, False)
    assert given_verdict(found, Verdict.NOT_COMING) == ["Bo"]
    assert "Left out, because they declined: Bo" in found.notes


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Peña, Ana\nO'Dell, Ruth\nLind, Zoë", "2+1"),
        ("1. Peña, Ana\n2. O'Dell, Ruth\n3. Lind, Zoë", "2+1"),
        ("Ana\tPeña\nRuth\tO'Dell\nZoë\tLind", "1+2"),
        ("Player name,Partner name\nAna Peña,Al\nRuth O'Dell,Bo\nZoë Lind,Cy", "1"),
        ("Dish,Cook,Phone\nSalad,Ana Peña,555\nPie,Ruth O'Dell,556\nDip,Zoë Lind,557", "2"),
    ],
)
def test_an_unclear_column_is_asked_about(text, column):
    with pytest.raises(WhichColumn) as question:
        read_names(text)
    assert "Ana Peña" in question.value.choices[column]
    assert read_names(text, column).names == THREE


def test_ordinary_names_are_left_alone():
    names = [
        "Kim R.",
        "Al Roy, Jr.",
        "Nora",
        "No-Eul",
        "Andy",
        "Kim (tall)",
        "Mary-Jo",
        "Player 2",
        "李小龙",
        "O Yun",
    ]
    assert read_names("\n".join(names)).names == names


@pytest.mark.parametrize(
    "names",
    [["Ana", "Bo", "Ana's friend (name TBD)", "Cy"], ["Ana", "Guest", "Cy"], ["Player 1", "Player 2"]],
)
def test_a_name_like_a_heading_costs_nobody_her_place(names):
    assert read_names("\n".join(names)).names == names


@pytest.mark.parametrize(
    "text",
    [
        "Jan 1|Jan 2|Mary 1|Marge 2|Julie 2",
        "Kathy Y|Kathy N|Sue Y|Barb",
        "Kim (1)|Kim (2)|Barb",
        "Ana Roy|Mary  X|Jo  N",
        "maria de la cruz|mary jo van dyke|ana roy",
        "Kim (Oak St)|Kim (tall)|Sue (neighbor)|Sue's sister",
        "Kathy from church|Linda the Great|Anna van der Berg|Soo Jin In|Joy Will",
    ],
)
def test_a_clean_list_needs_no_checking(text):
    assert read_names(text.replace("|", "\n")).is_just(text.split("|"))


def test_a_surname_like_a_total():
    assert read_names("Last Name,First Name\nSum,Amy").names == ["Amy Sum"]


def test_a_row_of_teams():
    assert read_names("Team Name,Player 1,Player 2\nAces,Ana,Bo\nPips,Cy,Di", "all").names == [
        "Ana",
        "Bo",
        "Cy",
        "Di",
    ]


def test_every_guess_is_owned_up_to():
    found = read_file(workbook([[name] for name in THREE], [["Name", "Score"], ["Al", 3]]))
    assert (found.names, found.notes) == (THREE, ["Only the sheet “Sheet” was read."])
    assert "The replies were read from “Friday?”." in read_names("Name,Friday?\nAna,yes\nBo,no").notes
    assert "who is hosting. May not be a name" in read_names("Ana\nBo\nCy\nDi\nwho is hosting?").notes[0]
    assert read_names("Ana - Bo's sister\nCy").notes == [
        "Kept, but unsure: Ana. Not a clear yes or no (“Ana - Bo's sister”)."
    ]
    assert "accents" in read_file("Peña".encode("cp1252")).notes[0]


def test_an_address_with_no_name_is_pointed_out():
    found = read_names("Ana <a@example.com>, bo@example.com")
    assert (found.names, given_verdict(found, Verdict.UNSURE)) == (["Ana"], ["bo@example.com"])


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "at most 5 MB": lambda: b"a" * (5 * 2**20 + 1),
    "more than 1,000 names": lambda: b"Ana\n" * 1001,
    "more than 20,000 lines": lambda: b"\n" * 30_000,
    "does not look like a guest list": lambda: (b"(" * 290 + b"\n") * 17_000,
    "too long": lambda: b"a" * 2**20,
    "far too large": lambda: zipped({"xl/workbook.xml": b" " * 50 * 2**20}),
    "not an Excel workbook": lambda: zipped({"word/document.xml": b""}),
    "damaged or cut short": lambda: workbook([["Ana"]])[:-40],
    "a PDF": lambda: b"%PDF-1.7",
    "not text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_no_guest_list_is_refused_with_its_cause(cause):
    with pytest.raises(Invalid, match=cause):
        names_in(REFUSED[cause]())


@given(
    st.lists(st.sampled_from(NAMES), min_size=1, unique=True),
    st.sampled_from(",;\t"),
    st.sampled_from(["Name", "FULL NAME", "guest", "What is your name?"]),
    st.integers(0, 2),
    st.booleans(),
)
def test_any_layout_of_a_table_gives_its_names(names, separator, heading, position, titled):
    def row(name, *others):
        return separator.join([*others[:position], name, *others[position:]])

    lines = ["Our list", ""] * titled + [row(heading, "Email", "Notes")]
    assert (
        read_names("\n".join(lines + [row(name, "x@example.com", "brings dip") for name in names])).names
        == names
    )


@settings(max_examples=300)
@given(st.text(st.sampled_from('Ana name,;\t\n"<>@().:-1&|') | st.characters(), max_size=80))
def test_any_text_gives_tidy_names_or_a_sentence(text):
    with suppress(Invalid):
        assert all(name and name == " ".join(name.split()) for name in read_names(text).names)


def test_mangled_files_give_names_or_a_sentence():
    rng, outcomes = Random(6), set()
    samples = [*(text.encode() for text in KINDS.values()), workbook([["Name"], ["Ana"]])]
    for _ in range(1500):
        try:
            outcomes.add(type(names_in(mangled(rng.choice(samples), rng), rng.choice(["", "", "2", "all"]))))
        except Invalid:
            outcomes.add(Invalid)
    assert outcomes == {list, Invalid}
