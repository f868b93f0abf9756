"""The addresses at which other devices can reach this computer, found without sending anything."""

from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

_VIRTUAL = ("docker", "veth", "br-", "virbr", "vmnet", "vbox", "tun", "tailscale", "wg", "virtual", "bridge")


def own_url(host: str, port: int) -> str:
    return _url("localhost" if host in ("0.0.0.0", "127.0.0.1") else "::1" if host == "::" else host, port)


def room_urls(host: str, port: int) -> list[str]:
    """The likeliest first. Asked afresh each time, since a laptop changes networks."""
    if host == "0.0.0.0":
        found = [(card.nice_name, ip.ip) for card in ifaddr.get_adapters() for ip in card.ips]
        return [_url(ip, port) for ip in likeliest((name, ip) for name, ip in found if isinstance(ip, str))]
    return [] if ip_address(host).is_loopback or host == "::" else [_url(host, port)]


def likeliest(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Home Wi-Fi before VPNs and virtual machines."""
    ranked = [
        (any(word in name.lower() for word in _VIRTUAL), not ip.startswith("192.168."), ip)
        for name, ip in adapters
        if not (IPv4Address(ip).is_loopback or IPv4Address(ip).is_link_local)
    ]
    return [ip for *_, ip in sorted(ranked)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
