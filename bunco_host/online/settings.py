"""What the operator says when starting the server."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from bunco_host.online import limits
from bunco_host.rules.errors import Invalid

Network = IPv4Network | IPv6Network

USUAL_PROXY = "127.0.0.1"
_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|[0-9a-f:]+")


@dataclass(frozen=True)
class Settings:
    #: As `public_address` gives it.
    address: str
    trusted_proxies: tuple[Network, ...] = (ip_network(USUAL_PROXY),)
    invite_code: str = ""
    clubs_per_hour: int = limits.CLUBS_PER_HOUR

    @property
    def secure(self) -> bool:
        return self.address.startswith("https:")

    @property
    def trial_port(self) -> int | None:
        """Plain http has no proxy in front of it, so its address names the port to listen on."""
        return None if self.secure else urlsplit(self.address).port


def public_address(typed: str) -> str:
    """Spelled as a browser spells it, with no slash at the end."""
    wanted = f"“{typed}” is not an address for --online. Give one such as https://bunco.example.org"
    try:
        parts = urlsplit(typed.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise Invalid(f"{wanted}.") from error
    if parts.scheme not in _USUAL_PORTS or not _HOST.fullmatch(host) or port == 0:
        raise Invalid(f"{wanted}.")
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise Invalid(f"{wanted}, with nothing after the name but a port.")
    if parts.scheme == "http" and not _is_loopback(host):
        raise Invalid(
            "The address for --online must begin with https://, because hosts’ links travel through it. "
            "Plain http is only for a trial on localhost or 127.0.0.1."
        )
    ending = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{ending}"


def networks(typed: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(word, strict=False) for word in typed.replace(",", " ").split())
    except ValueError as error:
        raise Invalid(
            f"“{typed}” cannot be used for --trusted-proxy. Give the proxy’s IP address, or its network, "
            "such as 127.0.0.1 or 172.16.0.0/12."
        ) from error


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
