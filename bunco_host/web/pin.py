"""The laptop's way of signing in: the PIN typed once, or a browser on the computer itself."""

import hmac
import re
from ipaddress import ip_address
from urllib.parse import urlencode

from flask import abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from bunco_host.web.access import from_script
from bunco_host.web.keys import Keys
from bunco_host.web.links import OWN_NAMES
from bunco_host.web.throttle import Throttle

_FORWARDING = re.compile(r"forwarded|x-forwarded-.*|x-real-ip|via|.*-(client|connecting)-ip", re.IGNORECASE)


class PinSignIn:
    def __init__(self, keys: Keys, require_pin: bool = False) -> None:
        """With `require_pin`, the computer itself is asked too."""
        self._keys, self._require_pin, self._throttle = keys, require_pin, Throttle()

    def is_host(self) -> bool:
        trusted = not self._require_pin and _on_this_computer()
        return trusted or hmac.compare_digest(session.get("host", ""), self._keys.host_pass)

    def turn_away(self) -> ResponseReturnValue:
        if from_script():
            abort(401, "This device is signed out. Reload the page and type the PIN.")
        back = request.path if request.method == "GET" and request.path != "/" else None
        return redirect(url_for("join.ask", next=back), 303)

    def check_bearer(self, token: str) -> None:
        if not (token and self._is_pin(token)):
            abort(401, "Send the host PIN as “Authorization: Bearer PIN”.")

    def try_pin(self, typed: str) -> None:
        """Sign this browser in, if that is the PIN."""
        if self._is_pin(typed):
            self._remember()

    def sign_others_out(self) -> None:
        self._keys.renew()
        self._remember()

    def _is_pin(self, typed: str) -> bool:
        return self._throttle.attempt(request.remote_addr or "", self._keys.is_pin(typed))

    def _remember(self) -> None:
        session["host"] = self._keys.host_pass


def join_url(base: str, pin: str) -> str:
    """What the QR code that signs a device in holds."""
    return f"{base}/join?{urlencode({'pin': pin})}"


def _on_this_computer() -> bool:
    """The Host header matters too: another site's name can be made to point at loopback."""
    try:
        local = ip_address(request.remote_addr or "").is_loopback
    except ValueError:
        return False
    return (
        local
        and bool(OWN_NAMES.fullmatch(request.headers.get("Host", "")))
        and not any(_FORWARDING.fullmatch(name) for name, _ in request.headers)
    )
