"""How others reach the table: on this network, or through a tunnel or proxy."""

import re
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from voidsail.errors import Refusal, quoted

_VIRTUAL = re.compile(
    r"(?i)virtual|vethernet|hyper-v|vmware|vpn|tunnel|wireguard|tailscale|zerotier"
    r"|^(vbox|vmnet|docker|br-|bridge|virbr|veth|lx[cd]|podman|cni|u?tun|tap|wg|zt)"
)
_PORTS = {"https": 443, "http": 80}


class Address(NamedTuple):
    ip: str
    adapter: str


def lan_addresses() -> list[Address]:
    """This computer's addresses, starting with the one that phones are likeliest to reach."""
    found = [
        (IPv4Address(ip.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]

    def drawbacks(pair: tuple[IPv4Address, str]) -> tuple[bool, ...]:
        address, name = pair
        # On a home network the router is .1, so a computer with that address has made the network itself.
        return (
            bool(_VIRTUAL.search(name)),
            address.packed[-1] == 1,
            not address.is_private,
            address.packed[0] == 172,  # the range that containers and virtual machines favour
        )

    usable = (pair for pair in found if not (pair[0].is_loopback or pair[0].is_link_local))
    return [Address(str(address), name) for address, name in sorted(usable, key=drawbacks)]


def read_address(text: str) -> str:
    try:
        address = IPv4Address(text.strip())
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise Refusal(f"{quoted(text)} is no address that a phone could open; give one such as 192.168.1.20")
    return str(address)


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def read_origin(url: str) -> str:
    """The URL as a browser writes it in `Origin`: in lower case, and without the scheme's default port."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not re.fullmatch(r"[a-z0-9._:-]+", name) or parts.scheme not in _PORTS or "@" in parts.netloc:
        raise Refusal(f"cannot read {quoted(url)} as an address; write it like https://table.example.org")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise Refusal(f"the table needs a host name to itself; leave out all that follows {parts.netloc}")
    if parts.scheme == "http" and not is_loopback(name):
        raise Refusal(f"plain http would show every key to anyone on the way to {name}; use https")
    host = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{host}" + ("" if port in (None, _PORTS[parts.scheme]) else f":{port}")


def same_host(host: str, origin: str) -> bool:
    scheme, _, origin_host = origin.partition("://")
    return host.lower().removesuffix(f":{_PORTS[scheme]}") == origin_host
