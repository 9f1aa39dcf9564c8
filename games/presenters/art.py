"""Cards and marks as markup. The pictures live in sprites, which a browser fetches once."""

from functools import cache

from django.templatetags.static import static
from django.utils.translation import get_language
from markupsafe import Markup

from games.presenters.words import card_name
from games.rules.cards import Card


def card(code: Card) -> Markup:
    """A face-up card that is only looked at."""
    return _card(code, get_language())


@cache
def picture(symbol: str) -> Markup:
    """A card's face or the `back`, for an element that has its own name."""
    return Markup('<svg><use href="{}#{}"/></svg>').format(static("img/deck.svg"), symbol)


@cache
def mark(symbol: str) -> Markup:
    """A suit, the `crown` or the `star`, at the size of the text."""
    return Markup('<svg class="mark {1}"><use href="{0}#{1}"/></svg>').format(
        static("img/deck.svg"), symbol
    )


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon"><use href="{}#{}"/></svg>').format(static("img/ui.svg"), name)


@cache
def _card(code: Card, language: str) -> Markup:
    return Markup('<i class="card" data-card="{}" role="img" aria-label="{}">{}</i>').format(
        code, card_name(code), picture(code)
    )
