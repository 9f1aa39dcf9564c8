"""Why a service said no, in words for the player. Nothing was changed."""

from http import HTTPStatus


class Refused(Exception):
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    code = ""
    """For a program that must tell this refusal from others of its status."""


class Forbidden(Refused):
    status = HTTPStatus.FORBIDDEN


class NoSuchTable(Refused):
    status = HTTPStatus.NOT_FOUND


class Conflict(Refused):
    status = HTTPStatus.CONFLICT


class AlreadyMade(Conflict):
    code = "already_made"


class TooMany(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS
