"""What an attentive player can tell from a seat's view."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.cards import JOKERS, SUITS, Card, Cards
from games.shelem.rules.scoring import card_points
from games.shelem.rules.tricks import strength, suit_of, winning_place
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PLAYERS


class Play(NamedTuple):
    seat: int
    card: Card
    led: str


def best_suit(cards: Iterable[Card]) -> str:
    """The longest, and of equals the strongest."""
    ranks: dict[str, list[int]] = {suit: [] for suit in SUITS}
    for card in sorted(set(cards) - set(JOKERS), key=strength, reverse=True):
        ranks[suit_of(card, None)].append(strength(card))
    return max(SUITS, key=lambda suit: (len(ranks[suit]), ranks[suit]))


class Reading:
    """Until trump is named, it takes the seat's own best suit for trump."""

    def __init__(self, view: ShelemView) -> None:
        if view.seat is None:
            raise ValueError("A spectator has no cards to play.")
        self.view, self.seat = view, view.seat
        self.partner = (self.seat + 2) % PLAYERS
        self.opponents = (self.seat + 1) % PLAYERS, (self.seat - 1) % PLAYERS
        self.trump = view.trump or best_suit(view.cards)
        tricks = [(trick.leader, trick.cards) for trick in view.past_tricks]
        self.plays = [
            Play((leader + place) % PLAYERS, card, self.suit(cards[0]))
            for leader, cards in (*tricks, (view.leader, view.trick))
            for place, card in enumerate(cards)
        ]
        self.shown_void = {(seat, led) for seat, card, led in self.plays if self.suit(card) != led}
        seen = view.seen
        self.unseen = tuple(card for card in view.options.pack if card not in seen)
        self._unseen_ranks: dict[str, list[int]] = {suit: [] for suit in SUITS}
        for card in self.unseen:
            self._unseen_ranks[self.suit(card)].append(strength(card))

    def suit(self, card: Card) -> str:
        return suit_of(card, self.trump)

    def is_trump(self, card: Card) -> bool:
        return self.suit(card) == self.trump

    def points(self, *cards: Card) -> int:
        return card_points(cards, self.view.options)

    def held(self, suit: str) -> Cards:
        """From the strongest card."""
        return tuple(card for card in self.view.cards if self.suit(card) == suit)

    def unseen_above(self, card: Card) -> int:
        own = strength(card)
        return sum(rank > own for rank in self._unseen_ranks[self.suit(card)])

    def is_master(self, card: Card) -> bool:
        return not self.unseen_above(card)

    def is_guard(self, card: Card) -> bool:
        """Without it, a king or a queen of its suit could fall to the higher cards."""
        losers = [own for own in self.held(self.suit(card)) if not self.is_master(own)]
        return card in losers[1:] and len(losers) - 1 <= self.unseen_above(losers[0]) <= 2

    def may_hold(self, seat: int, suit: str) -> bool:
        return (seat, suit) not in self.shown_void and bool(self._unseen_ranks[suit])

    def is_known_to_ruff(self, seat: int, suit: str) -> bool:
        return self.may_hold(seat, self.trump) and not self.may_hold(seat, suit)

    @property
    def opponents_may_hold_trumps(self) -> bool:
        return any(self.may_hold(seat, self.trump) for seat in self.opponents)

    @property
    def partner_has_the_bid(self) -> bool:
        highest = self.view.auction.highest
        return highest is not None and highest.seat == self.partner

    @property
    def best_play(self) -> Play:
        """The one that heads the unfinished trick."""
        trick = self.view.trick
        return self.plays[winning_place(trick, self.trump) - len(trick)]

    def beats(self, card: Card) -> bool:
        return winning_place((*self.view.trick, card), self.trump) == len(self.view.trick)

    def holds(self, card: Card, against: Iterable[int], *, surely: bool = False) -> bool:
        """Whether the card, once it heads the trick, outlasts those of these seats still to play.

        Unless `surely`, a seat is taken to follow any suit that it has not shown to lack.
        """
        led, suit = self.plays[-1].led, self.suit(card)
        for seat in against:
            if (seat - self.view.leader) % PLAYERS <= len(self.view.trick):
                continue
            may_trump = self.may_hold(seat, self.trump) and (surely or not self.may_hold(seat, led))
            if may_trump and suit != self.trump:
                return False
            may_play_the_suit = self.may_hold(seat, suit) and (suit == led or may_trump)
            if may_play_the_suit and not self.is_master(card):
                return False
        return True

    def cost(self, card: Card) -> tuple[bool, bool, int, int]:
        """A key that puts first the card that is best given to the opponents."""
        return self.is_trump(card), self.is_master(card), self.points(card), strength(card)

    def spare_counters(self, cards: Iterable[Card]) -> list[Card]:
        """Those that carry points, but are no winners and would not use up a ruff."""
        led = self.plays[-1].led
        return [
            card
            for card in cards
            if self.points(card)
            and not self.is_master(card)
            and (self.suit(card) == led or not self.is_trump(card))
        ]
