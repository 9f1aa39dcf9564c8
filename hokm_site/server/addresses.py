"""Where the server listens, and the names by which people reach it."""

import errno
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.core.management import CommandError

_BACKLOG = 1024
# Containers and virtual machines have such adapters, and no phone can reach them.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host!r}, port {port}: {error}") from None


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_everywhere(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_unspecified


def on_the_network() -> list[str]:
    """This machine's addresses, the likeliest for a home network first."""
    addresses = {
        IPv4Address(it.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
        for it in adapter.ips
        if it.is_IPv4
    }
    usable = (it for it in addresses if not it.is_loopback and not it.is_link_local)
    return [str(it) for it in sorted(usable, key=lambda it: (it.is_private, it), reverse=True)]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
