"""A host at Files and backups, online."""

from contextlib import closing
from io import BytesIO

from bunco_host.hosting.transfer import whole
from bunco_host.store.folder import open_database
from tests.support.party import Party


def upload(club, data):
    """Her browser, once she has opened the file."""
    host = club.host().open(f"{club.root}/files")
    return host.press("Open the file", file=(BytesIO(data), "file"))


def restore(club, data):
    host = upload(club, data)
    return host.press("Yes, restore") if "Restore this backup?" in host.text else host


def nights_of(club):
    return [night["id"] for night in club.api("GET")["nights"]]


def backup_of_a_night(folder):
    with closing(open_database(folder)) as db:
        Party(db).play(2)
        return whole.backup_bytes(db)
