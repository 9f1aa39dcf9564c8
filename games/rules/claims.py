"""“The rest are mine”, for any game of tricks in which suit must be followed."""

from collections.abc import Callable
from itertools import takewhile

from games.rules.cards import SUITS, Card, Cards, suit_of
from games.rules.moves import Move
from games.rules.vocabulary import Verb

CLAIM = Move(Verb.CLAIM)


def sure_leads(
    held: Cards,
    unseen: Cards,
    trump: str | None,
    strength: Callable[[Card], int],
    suit_of: Callable[[Card], str] = suit_of,
) -> Cards:
    """The cards that must win when led one after another, trumps first and each suit from the top.

    Any other seat, the partner too, may hold any `len(held)` of the unseen cards.
    """

    def of(suit: str | None, cards: Cards) -> Cards:
        suited = (card for card in cards if suit_of(card) == suit)
        return tuple(sorted(suited, key=strength, reverse=True))

    def winners(suit: str | None) -> Cards:
        own, out = of(suit, held), of(suit, unseen)
        # A higher card does no harm if it has had to fall to the leads before.
        return tuple(
            takewhile(
                lambda card: own.index(card) >= len(out) or strength(card) > strength(out[0]), own
            )
        )

    leads = winners(trump)
    if leads != of(trump, held):
        return leads
    may_be_ruffed = len(of(trump, unseen)) > len(leads)
    for suit in (suit for suit in SUITS if suit != trump):
        # A hand must hold this many of the suit, since too few other cards are left to fill it.
        must_follow = max(0, len(held) - (len(unseen) - len(of(suit, unseen))))
        leads += winners(suit)[:must_follow] if may_be_ruffed else winners(suit)
    return leads
