"""The kinds of message, each of which a person can switch off. An app above adds its own."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

KINDS: dict[str, "Kind"] = {}


class Kind(NamedTuple):
    name: str
    label: "StrPromise"
    about: "StrPromise"


def register(name: str, label: "StrPromise", about: "StrPromise") -> Kind:
    KINDS[name] = Kind(name, label, about)
    return KINDS[name]


TURN = register(
    "turn", gettext_lazy("It is my turn"), gettext_lazy("In a match that I am not looking at.")
)
