"""The order of the suits in a hand, for games in which one follows suit."""

from games.rules.cards import Cards, suit_of

_RED = "HD"


def alternate_colours(held: Cards, played: Cards, order: str) -> Cards:
    """Red and black take turns wherever they can, and a suit moves only when that needs it.

    `order` is that of all four suits, in alternating colours. `played` is what has left the hand,
    first card first: where a suit lies depends on which others ran out before.
    """
    dealt = [suit_of(card) for card in (*played, *held)]
    suits = list(order)
    for gone in range(len(played) + 1):
        left = set(dealt[gone:])
        suits = _parted([suit for suit in suits if suit in left])
    return tuple(sorted(held, key=lambda card: suits.index(suit_of(card))))


def _parted(suits: list[str]) -> list[str]:
    """Of three suits, the one that is alone in its colour lies between the others."""
    if len(suits) != 3:
        return suits
    red = [suit for suit in suits if suit in _RED]
    black = [suit for suit in suits if suit not in _RED]
    (middle,), (first, last) = sorted((red, black), key=len)
    return [first, middle, last]
