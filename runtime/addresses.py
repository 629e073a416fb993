"""The addresses at which phones can reach this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from runtime.settings import Settings

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "hyper-v", "tun", "bridge", "wsl")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_hosts() -> list[str]:
    """Read from the adapters, since a router with no internet may give no default route. The likeliest is first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for host in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str) and not is_loopback(ip.ip)):
            ranked.append((virtual, ip_address(host).is_link_local, not host.startswith("192.168."), host))
    return [host for *_, host in sorted(ranked)]


def phone_url(settings: Settings, seen_as: str) -> str | None:
    """The address to put in a QR code, for someone who opened the server as `seen_as`. Never localhost."""
    if settings.public_url:
        return settings.public_url
    seen = urlsplit(seen_as)
    if not is_loopback(seen.hostname or "localhost"):
        return seen_as.rstrip("/")
    hosts = lan_hosts() if settings.host in ("0.0.0.0", "::") else [settings.host]
    port = f":{seen.port}" if seen.port else ""
    return next((f"http://{host}{port}" for host in hosts if not is_loopback(host)), None)
