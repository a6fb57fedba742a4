"""Parsing of user-entered addresses, and enumeration of local IP addresses."""

import ipaddress
import re
import unicodedata

import ifaddr

from net.protocol import limits


class InvalidAddressError(ValueError):
    """Text that is not a valid host name or IP address with an optional port."""


def parse_address(text: str) -> tuple[str, int]:
    """Parse a host name, IPv4 or IPv6 address with an optional port into `(host, port)`.

    The port defaults to `DEFAULT_PORT`. Raises `InvalidAddressError` if `text` is malformed.
    """
    normalized = "".join(unicodedata.normalize("NFKC", text[:400]).split())
    normalized = re.sub(r"\A\w+://|/\Z", "", normalized)
    host, port = normalized, str(limits.DEFAULT_PORT)
    if port_match := re.fullmatch(r"\[(.*)\](?::(\d+))?|([^:]*):(\d+)", normalized):
        host, port = port_match[1] or port_match[3] or "", port_match[2] or port_match[4] or port
    if not 1 <= int(port) <= 65_535:
        raise InvalidAddressError(f"port must be from 1 to 65535, got {port}")
    try:
        return str(ipaddress.ip_address(host)), int(port)
    except ValueError:
        is_host_name = re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", host) and len(host) <= 253
        if not is_host_name or re.fullmatch(r"[\d.]+", host):
            raise InvalidAddressError(f"{host!r} is not a host name or IP address") from None
    return host.lower(), int(port)


def unmap_ipv4_address(host: str) -> str:
    """Strip the `::ffff:` prefix that a dual-stack socket adds to an IPv4 `host`."""
    return host.removeprefix("::ffff:") if "." in host else host


def list_local_addresses(interface: str | None) -> list[str]:
    """Return the local IP addresses, most likely LAN address first, or else loopback.

    If `interface` is given, return only that address.
    """
    if interface:
        return [interface]
    adapter_ips = [
        ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    # An IPv6 link-local address is unusable without the remote peer's scope ID.
    usable_ips = [
        ip
        for ip in adapter_ips
        if not ip.is_loopback and not (ip.is_link_local and ip.version == 6)
    ]
    usable_ips.sort(key=_compute_address_sort_key)
    return list(dict.fromkeys(map(str, usable_ips)))[: limits.MAX_ADDRESSES] or ["127.0.0.1"]


def _compute_address_sort_key(
    ip: ipaddress.IPv4Address | ipaddress.IPv6Address,
) -> tuple[int, bool, int]:
    """Return a sort key for `ip`: IPv4 first, link-local last, then 192.168/16 and 10/8 first.

    Home routers use those two ranges; containers and VPNs rarely do.
    """
    prefixes = ("192.168.", "10.", "")
    return (
        ip.version,
        ip.is_link_local,
        [str(ip).startswith(prefix) for prefix in prefixes].index(True),
    )
