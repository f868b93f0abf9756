"""Who a request is from. It matters only to the limits: no address proves anything online."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from bunco_host.online.settings import Network


def caller(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """Each proxy adds whoever called it, so the list is true from its end back to the first stranger."""
    found = _parsed(peer)
    for word in reversed(forwarded_for.split(",")):
        if not (found and any(found in network for network in proxies) and (before := _parsed(word))):
            break
        found = before
    # One home is given a whole such network, and can use any address in it.
    return str(IPv6Network((int(found), 64), strict=False) if isinstance(found, IPv6Address) else found)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
