"""Signing in online: the host's link holds a key, which is exchanged for a cookie. Nothing else counts."""

import hmac
import threading

from flask import abort, make_response, render_template, session
from flask.typing import ResponseReturnValue

from bunco_host.web.access import from_script
from bunco_host.web.forms import sent_key
from bunco_host.web.keys import LINK_KEY_LENGTH, Keys
from bunco_host.web.site import site


class LinkSignIn:
    def __init__(self, keys: Keys) -> None:
        self._keys, self._lock = keys, threading.Lock()

    def is_host(self) -> bool:
        if hmac.compare_digest(session.get("host", ""), self._keys.host_pass):
            return True
        # Whoever replaced the link may have missed the answer, and then nobody has the new one.
        if "csrf_token" in session and _begins(self._keys.renewed_by, self._browser()):
            self._remember()
            return True
        return False

    def turn_away(self) -> ResponseReturnValue:
        if from_script():
            replaced = "Your link was replaced. Ask the other hosts for the new one."
            abort(401, replaced if "host" in session else "This device is signed out. Open your link again.")
        return render_template("online/signed_out.html", replaced="host" in session), 401

    def check_bearer(self, token: str) -> None:
        if not self._is_key(token):
            abort(401, "Send the key from your link as “Authorization: Bearer KEY”.")

    def try_key(self, sent: str) -> bool:
        """Sign this browser in, if that is the key. A chat app may leave a sentence's period on a link."""
        if works := self._is_key(sent[:LINK_KEY_LENGTH].lower()):
            self._remember()
        return works

    def replace_link(self) -> None:
        """Once for each page, however often it is sent. Every other device is signed out."""
        with self._lock:
            # Another device may have signed this one out while it waited.
            if not self.is_host():
                abort(make_response(self.turn_away()))
            if (tap := self._browser() + sent_key()) != self._keys.renewed_by:
                self._keys.renew(by=tap)
            self._remember()

    def _browser(self) -> str:
        """By the secret in its cookie."""
        return self._keys.sign(f"browser:{session['csrf_token']}")

    def _is_key(self, sent: str) -> bool:
        return hmac.compare_digest(self._keys.sign(sent), self._keys.sign(self._keys.link_key))

    def _remember(self) -> None:
        session["host"] = self._keys.host_pass


def link_sign_in() -> LinkSignIn:
    sign_in = site().sign_in
    assert isinstance(sign_in, LinkSignIn)
    return sign_in


def host_link(address: str, club_id: str, keys: Keys) -> str:
    return f"{address}/c/{club_id}/host/{keys.link_key}"


def _begins(text: str, secret: str) -> bool:
    return hmac.compare_digest(text[: len(secret)].encode(), secret.encode())
