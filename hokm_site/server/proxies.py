"""The client's true address and scheme, behind a proxy that the operator trusts."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings


def see_through_proxies(scope: dict[str, Any]) -> None:
    """Each proxy appends whom it heard from, so all to the left of a stranger may be forged."""
    if not settings.HOKM_PROXIES or not scope.get("client"):
        return
    client = _address(scope["client"][0])
    if not _is_trusted(client):
        return
    for hop in reversed(_listed(scope, b"x-forwarded-for")):
        if (address := _address(hop)) is None:
            break
        client = address
        if not _is_trusted(client):
            break
    scope["client"] = [str(client), 0]
    if _listed(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    values = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [item.strip().lower() for value in values for item in value.split(",")]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.HOKM_PROXIES)
