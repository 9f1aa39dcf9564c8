"""Where the server listens, and the names by which people reach it."""

import errno
import resource
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.core.management import CommandError

MOST_OPEN_FILES = 65536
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


def allow_many_sockets() -> None:
    """The usual soft limit, 1,024 open files, is reached by 200 tables."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_everywhere(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_unspecified


def on_the_network() -> list[str]:
    """This machine's addresses, the likeliest for a home network first."""
    addresses = {
        IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
        for address in adapter.ips
        if address.is_IPv4
    }
    usable = (ip for ip in addresses if not ip.is_loopback and not ip.is_link_local)
    return [str(ip) for ip in sorted(usable, key=lambda ip: (ip.is_private, ip), reverse=True)]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
