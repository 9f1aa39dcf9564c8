"""Addresses that leave the browser that they were made in: invitations, shared hands and mail."""

import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


def public_url(request: HttpRequest, path: str) -> str:
    """The address at which other people can open `path`."""
    # A link to localhost would lead each phone to itself.
    site = settings.HOKM_URL or (settings.HOKM_NEARBY_URL if names_this_machine(request) else "")
    return site + path if site else request.build_absolute_uri(path)


def qr_code(request: HttpRequest, path: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(public_url(request, path)).save(image, "svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), "image/svg+xml")


def names_this_machine(request: HttpRequest) -> bool:
    name, _ = split_domain_port(request.headers.get("Host", ""))
    return name in (*LOOPBACK, "0.0.0.0", "[::]")
