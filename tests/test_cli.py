import os
import socket
import tempfile
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bunco_host.cli import main
from bunco_host.hosting.scorebook import scorebook
from bunco_host.store.folder import UnusableFolder, usable_folder
from tests.support.clients import PIN


def run(*words, **options):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)


def test_serving_prints_the_way_in(server):
    for words in (f"http://localhost:{server.port}", PIN, str(server.data)):
        assert words in server.banner
    assert set("".join(server.process.stdout.readline() for _ in range(4))) & set("█▀▄")


def test_a_busy_port_gets_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = run("--host", "127.0.0.1", "--port", busy.getsockname()[1], "--data", tmp_path)
    assert result.exit_code == 1
    assert "is already in use" in result.stderr


def test_an_unwritable_folder_gets_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    result = run("demo", "--data", tmp_path / "file" / "data")
    assert result.exit_code == 1
    assert "cannot keep its data in" in result.stderr
    assert "Choose another folder with --data." in result.stderr


def test_a_folder_that_refuses_a_file_is_asked_once(tmp_path, monkeypatch):
    """On Windows, `tempfile` would go on asking for hours."""
    asked = []

    def refuse(path, *_, **__):
        asked.append(path)
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as windows:
        windows.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt", "open": refuse}))
        windows.setattr(tempfile, "_O_TMPFILE_WORKS", False)
        windows.setattr(os, "open", refuse)
        with pytest.raises(UnusableFolder, match="Access is denied"):
            usable_folder(tmp_path)
    assert len(asked) == 1


def test_a_damaged_database_gets_the_command_that_restores_it(tmp_path):
    (tmp_path / "bunco.sqlite3").write_bytes(b"\xff" * 4096)
    assert "bunco-host restore FILE" in run("demo", "--data", tmp_path).stderr


def test_demo(db):
    options = ["--players", 9, "--sets", 2, "--movement", "climb", "--seed", 1, "--rounds", 7]
    book = scorebook(db, int(run("demo", *options, env={"BUNCO_HOST_DATA": str(db.path.parent)}).stdout))
    assert (len(book.totals), book.night.round_number, book.night.rules.movement) == (9, 8, "climb")


@pytest.mark.parametrize("option", [("--players", 1), ("--players", 10**9), ("--sets", 11), ("--rounds", 25)])
def test_a_demo_past_the_limits_is_refused(tmp_path, option):
    assert "must be a whole number from" in run("demo", *option, "--data", tmp_path).stderr


def test_guests_prints_names_and_puts_notes_on_standard_error(tmp_path):
    (file := tmp_path / "list.csv").write_bytes("Name;RSVP\nLucía;yes\nBo;no\n".encode("utf-16"))
    result = run("guests", file, "--data", tmp_path / "unused")
    assert (result.stdout, result.stderr) == ("Lucía\n", "Left out, because they declined: Bo\n")
    file.write_text("Peña, Ana\nLind, Zoë", "utf-8")
    assert "--column 2+1\tAna Peña" in run("guests", file).stderr
    assert run("guests", file, "--column", "2+1").stdout == "Ana Peña\nZoë Lind\n"
    file.write_text("Name,May,June\nAna,yes,no\nBo,maybe,yes", "utf-8")
    assert "--column :2\tMay: yes, maybe" in run("guests", file).stderr
    result = run("guests", file, "--column", ":2")
    assert (result.stdout, "Left out, but unsure: Bo." in result.stderr) == ("Ana\n", True)
    file.write_text("")
    assert run("guests", file).exit_code == 1


def test_export_and_import(party, tmp_path):
    night, file, away = party().play(), tmp_path / "night.json", tmp_path / "away"
    file.write_bytes(run("export", night.id, "--data", night.db.path.parent).stdout_bytes)
    assert [run("import", file, "--data", away).stdout for _ in range(2)] == ["1\n"] * 2
    refused = run("import", file, "--data", night.play().db.path.parent)
    assert (refused.exit_code, night.round.number) == (1, 3)
    assert "--replace" in refused.stderr
    assert run("import", file, "--replace", "--data", night.db.path.parent).exit_code == 0
    assert night.round.number == 2
    assert "no such night" in run("export", 9, "--data", away).stderr


def test_backup_and_restore_into_a_new_folder(party, tmp_path):
    data, file = party().play().db.path.parent, tmp_path / "all.sqlite3"
    assert run("backup", file, "--data", data).exit_code == 0
    assert run("restore", file, "--data", tmp_path / "new").exit_code == 0
    assert "Maria" in run("export", 1, "--data", tmp_path / "new").stdout
    assert "cannot write the backup" in run("backup", tmp_path / "missing" / "x", "--data", data).stderr
    assert "the database itself" in run("backup", data / "bunco.sqlite3", "--data", data).stderr
