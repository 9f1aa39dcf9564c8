"""Cards and marks as markup. The pictures live in sprites, which a browser fetches once."""

from collections.abc import Container, Iterable, Mapping
from functools import cache, lru_cache

from django.templatetags.static import static
from django.utils.translation import get_language
from markupsafe import Markup

from games.presenters.words import card_name
from games.rules.cards import Card, rank_of, suit_of

_JOKER_INDICES = {"XR": ("H", "sun"), "XB": ("S", "moon")}


def card(code: Card, place: str = "", *, drawn: bool = True) -> Markup:
    """A face-up card that is only looked at. `place` is the side of the table that it came from."""
    return _card(code, place, get_language(), drawn)


def held_card(code: Card, move: str = "", *, as_new: object = "", drawn: bool = True) -> Markup:
    """A card in the viewer's hand, with the move that playing it would make.

    `as_new` is its label, if it has just joined the hand.
    """
    return _held_card(code, get_language(), move, str(as_new), drawn)


def held_cards(
    cards: Iterable[Card],
    moves: Mapping[Card, str],
    new: Container[Card] = (),
    new_label: object = "",
    *,
    drawn: bool = True,
) -> Markup:
    """The viewer's whole hand. `new_label` is for the cards that have just joined it."""
    language = get_language()
    held = (
        _held_card(
            code, language, moves.get(code, ""), str(new_label) if code in new else "", drawn
        )
        for code in cards
    )
    return Markup("".join(held))


@cache
def backs(kind: str, count: int) -> Markup:
    """Cards that lie face down. The stylesheet draws them."""
    return Markup('<span class="{}">{}</span>').format(kind, Markup("<i></i>") * count)


@cache
def stars(won: int, target: int) -> Markup:
    """A side's way to a small target."""
    each = ("<i class=won></i>" if point < won else "<i></i>" for point in range(target))
    return Markup(f'<span class="track">{"".join(each)}</span>')


@lru_cache(maxsize=1024)
def face_at_table(avatar: str, is_bot: bool, remark: str) -> Markup:
    """The name beside it says all that it shows, so it is not read aloud."""
    says = Markup(' data-remark="{}"').format(remark) if remark else ""
    return Markup('<span class="avatar {}is-{}"{}></span>').format("bot " * is_bot, avatar, says)


def chips(*cards: Card) -> Markup:
    """Cards at the size of the text: an index to the eye, and a name to a screen reader."""
    chip = Markup(
        '<span class="chip" data-suit="{}"><b aria-hidden="true">{}{}</b>'
        '<span class="sr">{}</span></span>'
    )
    return Markup(" ").join(chip.format(*_index(code), card_name(code)) for code in cards)


def _index(code: Card) -> tuple[str, Markup | str, Markup]:
    """The suit whose colour a card has, and the two marks in its corner."""
    if code in _JOKER_INDICES:
        colour, sign = _JOKER_INDICES[code]
        return colour, mark("cap"), mark(sign)
    return suit_of(code), rank_of(code).replace("T", "10"), mark(suit_of(code))


@cache
def picture(symbol: str) -> Markup:
    """A card's face or the `back`, for an element that has its own name."""
    return Markup('<svg><use href="{}#{}"/></svg>').format(static("img/deck.svg"), symbol)


@cache
def mark(symbol: str) -> Markup:
    """A suit, or another of the sprite's marks, at the size of the text."""
    return Markup('<svg class="mark {1}"><use href="{0}#{1}"/></svg>').format(
        static("img/deck.svg"), symbol
    )


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon"><use href="{}#{}"/></svg>').format(static("img/ui.svg"), name)


@cache
def portrait(avatar: str) -> Markup:
    return Markup('<img src="{}" alt="">').format(static(f"img/avatars/{avatar}.svg"))


@cache
def _card(code: Card, place: str, language: str, drawn: bool) -> Markup:
    return Markup('<i class="{}" data-card="{}" role="img" aria-label="{}">{}</i>').format(
        f"card {place}".strip(), code, card_name(code), picture(code) if drawn else ""
    )


@lru_cache(maxsize=1024)
def _held_card(code: Card, language: str, move: str, as_new: str, drawn: bool) -> Markup:
    offer = Markup(' data-move="{}"').format(move) if move else ""
    name = as_new % {"card": card_name(code)} if as_new else card_name(code)
    return Markup('<button class="{}" data-card="{}"{} aria-label="{}">{}</button>').format(
        "card new" if as_new else "card", code, offer, name, picture(code) if drawn else ""
    )
