"""The client's true address, scheme and host, behind a proxy or tunnel that is trusted."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _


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
    scheme, _separator, host = settings.HOKM_URL.partition("://")
    # A proxy that does not name the scheme is taken to serve the public address.
    if [scheme, *_listed(scope, b"x-forwarded-proto")][-1] == "https":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    if host and host in _listed(scope, b"x-forwarded-host"):
        others = [header for header in scope["headers"] if header[0] != b"host"]
        scope["headers"] = [(b"host", host.encode("latin1")), *others]


def explain_wrong_host() -> str:
    return _("This site does not answer to the address that you opened.") + " " + _remedy()


def explain_wrong_origin() -> str:
    return _("The form did not come from this site’s own address.") + " " + _remedy()


def _remedy() -> str:
    return _(
        "If you run this site, set HOKM_URL to the address that people open, such as "
        "https://hokm.example, and restart it. Behind HTTPS, HOKM_ALLOWED_HOSTS is not enough."
    )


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
