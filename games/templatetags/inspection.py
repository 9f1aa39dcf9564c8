"""The site's own cards, digits and calendar, for the admin's templates."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.apps import apps
from django.utils import timezone
from markupsafe import Markup

from common import text
from games.presenters import art, words
from games.presenters.face import Face
from games.presenters.faces import CALLS, FACES
from games.presenters.roster import Roster
from games.presenters.stats import figure
from games.rules.cards import SUITS, Card

register = template.Library()
register.filter("n", text.digits)
register.filter("figure", figure)
register.filter("bdi", text.isolated)
register.filter("day", text.day)
register.filter("card", art.card)
register.filter("mark", art.mark)
register.filter("icon", art.icon)
register.filter("level", words.level_name)
register.filter("asset", Face.asset)
register.filter("seat", Roster.heading)
register.filter("side", Roster.side)


@register.filter
def cards(codes: Iterable[Card]) -> Markup:
    return Markup('<span class="cards">{}</span>').format(Markup().join(map(art.card, codes)))


@register.filter
def call(name: str) -> Markup:
    """A trump by its name, and its sign if it is a suit."""
    sign = Markup('<span class="suit">{}</span> ').format(art.mark(name))
    return (sign if name in tuple(SUITS) else Markup()) + str(CALLS.get(name, name))


@register.filter
def code(digits: str) -> Markup:
    return Markup('<bdi dir="ltr" class="code">{}</bdi>').format(text.digits(text.spaced(digits)))


@register.filter
def clock(moment: datetime, form: str = "%H:%M") -> str:
    return text.digits(timezone.localtime(moment).strftime(form))


@register.filter
def moment(when: datetime) -> str:
    return words.listed([text.day(when), clock(when)])


@register.simple_tag
def comma() -> str:
    """A middle dot would be taken for the Persian zero."""
    return words.listed(["", ""])


@register.simple_tag
def column_labels() -> dict[str, str]:
    """The headings of the columns that each game fills in its own way."""
    faces = FACES.values()
    declarers = dict.fromkeys(str(face.declarer_label) for face in faces)
    tallies = dict.fromkeys(
        str(label) for face in faces for label in [*face.tally_labels.values()][-1:]
    )
    return {"declarer": " / ".join(declarers), "tally": " / ".join(tallies)}


@register.simple_tag
def admin_sections(available_apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The lists that this user may open, in the order of the site's apps."""
    order = list(apps.app_configs)
    ranked = sorted(available_apps, key=lambda app: order.index(app["app_label"]))
    return [model for app in ranked for model in app["models"] if model["admin_url"]]
