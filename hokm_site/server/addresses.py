"""Where the server listens, and the names by which people reach it."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.core.management import CommandError

MOST_OPEN_FILES = 65536
_MOST_ON_OLDER_MACS = 10240
_BACKLOG = 1024
# Containers and virtual machines have such adapters, and no phone can reach them.
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vboxnet"),
    # As Windows names them.
    *("VirtualBox", "VMware", "Hyper-V"),
)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port is {port}. A port is a number up to 65535.")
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
    """The usual soft limit of open files, 1,024 on Linux and 256 on macOS, is soon reached."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (
        MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard,
        _MOST_ON_OLDER_MACS,
    ):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return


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
