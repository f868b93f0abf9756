"""The operator's flags, and who a request is from."""

import pytest
from click.testing import CliRunner

from bunco_host.cli import main
from bunco_host.online.callers import caller
from bunco_host.online.quota import Quota
from bunco_host.online.settings import networks, public_address
from bunco_host.serving import terminal
from tests.support.online import OnlineServer


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("https://Bunco.Example.org/", "https://bunco.example.org"),
        (" https://bunco.example:443 ", "https://bunco.example"),
        ("https://bunco.example:8443", "https://bunco.example:8443"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("http://localhost:8021", "http://localhost:8021"),
        ("http://[::1]:8021", "http://[::1]:8021"),
    ],
)
def test_an_address_is_spelled_as_a_browser_spells_it(typed, address):
    assert public_address(typed) == address


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--online", "http://bunco.example"], "must begin with https://"),
        (["--online", "http://localhost.bunco.example"], "must begin with https://"),
        (["--online", "bunco.example"], "such as https://"),
        (["--online", ""], "such as https://"),
        (["--online", "https://bunco example"], "such as https://"),
        (["--online", "https://bunco..example"], "such as https://"),
        (["--online", "https://bunco.example:http"], "such as https://"),
        (["--online", "https://bunco.example/bunco"], "nothing after the name"),
        (["--online", "https://me@bunco.example"], "nothing after the name"),
        (["--online", "https://bunco.example", "--trusted-proxy", "caddy"], "proxy’s IP address"),
        (["--online", "https://bunco.example", "--require-pin"], "there is no PIN"),
        (["--invite-code", "dice"], "--invite-code goes with --online"),
    ],
)
def test_a_wrong_flag_is_refused_before_anything_is_made(tmp_path, flags, words):
    result = CliRunner().invoke(
        main, ["serve", "--host", "127.0.0.1", *flags, "--data", str(tmp_path / "data")]
    )
    assert (result.exit_code > 0, words in result.stderr) == (True, True), result.output
    assert list(tmp_path.iterdir()) == []


def test_an_empty_address_in_the_environment_does_not_start_the_laptops_way(tmp_path, monkeypatch):
    monkeypatch.setattr(terminal, "serve_until_stopped", lambda *_, **__: pytest.fail("It served."))
    result = CliRunner().invoke(main, ["--data", str(tmp_path)], env={"BUNCO_HOST_ONLINE": ""})
    assert (result.exit_code, "is not an address for --online" in result.stderr) == (1, True)


def test_it_listens_on_loopback_and_lets_no_second_server_share_its_clubs(tmp_path):
    with OnlineServer(tmp_path / "data") as server:
        assert "Listening on: 127.0.0.1," in server.banner
        second = OnlineServer(server.data)
        with pytest.raises(AssertionError, match="The server stopped"):
            second.start()
        second.kill()
        assert "Another Bunco Host is already using" in server.log.read_text()


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "who"),
    [
        ("203.0.113.7", "192.0.2.1", "203.0.113.7"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "127.0.0.1, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.9, 192.0.2.1, 172.18.0.3", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.1, nonsense", "127.0.0.1"),
        ("127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("127.0.0.2", "192.0.2.1", "127.0.0.2"),
    ],
)
def test_who_a_request_is_from(peer, forwarded_for, who):
    assert caller(peer, forwarded_for, networks("127.0.0.1, 172.16.0.0/12")) == who


def test_a_quota_forgets_whoever_has_gone():
    now = 0
    quota = Quota(1, 10, lambda: now)
    assert [quota.take(who) for who in "aba"] == [0, 0, 10]
    now = 10
    assert (quota.take("a"), list(quota._spells)) == (0, ["a"])
