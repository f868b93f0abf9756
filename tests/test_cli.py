import socket

import pytest
from click.testing import CliRunner

from bunco_host.cli import main
from bunco_host.hosting.scorebook import scorebook
from tests.support.clients import PIN


def run(*words, **options):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)


def test_serving_prints_the_way_in(server):
    for words in (f"http://localhost:{server.port}", PIN, str(server.data)):
        assert words in server.banner
    assert set(server.process.stdout.readline() + server.process.stdout.readline()) & set("█▀▄")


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


def test_demo(db):
    options = ["--players", 9, "--sets", 2, "--movement", "climb", "--seed", 1, "--rounds", 7]
    book = scorebook(db, int(run("demo", *options, env={"BUNCO_HOST_DATA": str(db.path.parent)}).stdout))
    assert (len(book.totals), book.night.round_number, book.night.rules.movement) == (9, 8, "climb")


@pytest.mark.parametrize("option", [("--players", 1), ("--players", 10**9), ("--sets", 11), ("--rounds", 25)])
def test_a_demo_past_the_limits_is_refused(tmp_path, option):
    assert "must be a whole number from" in run("demo", *option, "--data", tmp_path).stderr
