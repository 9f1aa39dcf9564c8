"""What an attentive player can tell from a seat's view."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from games.hokm.rules import Hokm
from games.hokm.rules.scoring import tricks_in_hand
from games.hokm.rules.tricks import strength, winning_place
from games.hokm.rules.view import HokmView
from games.rules.cards import SUITS, Card, Cards, suit_of


class Reading:
    def __init__(self, view: HokmView) -> None:
        if view.seat is None:
            raise ValueError("A spectator has no cards to play.")
        self.view = view
        self.seat = view.seat
        self.players = view.terms.players
        self.trump = view.call if view.call in tuple(SUITS) else None
        self.partner = (self.seat + 2) % 4 if self.players == 4 else None
        others = ((self.seat + step) % self.players for step in range(1, self.players))
        self.opponents = [seat for seat in others if seat != self.partner]

    def plays(self) -> Iterator[tuple[int, Card, str]]:
        """Every card played so far, with its seat and the suit that was led."""
        view = self.view
        past = [(trick.leader, trick.cards) for trick in view.past_tricks]
        for leader, cards in (*past, (view.leader, view.trick)):
            for place, card in enumerate(cards):
                yield (leader + place) % self.players, card, suit_of(cards[0])

    @cached_property
    def unseen(self) -> dict[str, list[Card]]:
        seen = self.view.seen
        by_suit: dict[str, list[Card]] = {suit: [] for suit in SUITS}
        for card in Hokm().pack(self.players):
            if card not in seen:
                by_suit[suit_of(card)].append(card)
        return by_suit

    @cached_property
    def shown_void(self) -> set[tuple[int, str]]:
        return {(seat, led) for seat, card, led in self.plays() if suit_of(card) != led}

    def may_hold(self, seat: int, suit: str | None) -> bool:
        return suit is not None and bool(self.unseen[suit]) and (seat, suit) not in self.shown_void

    def can_ruff(self, seat: int, suit: str) -> bool:
        """The seat is known to be out of the suit, and may still have a trump."""
        return not self.may_hold(seat, suit) and self.may_hold(seat, self.trump)

    def strength(self, card: Card) -> int:
        return strength(card, self.view.call)

    def cheapest(self, cards: Iterable[Card]) -> Card:
        return min(cards, key=lambda card: (suit_of(card) == self.trump, self.strength(card)))

    def held(self, suit: str | None) -> Cards:
        return tuple(card for card in self.view.cards if suit_of(card) == suit)

    def unseen_above(self, card: Card) -> int:
        own = self.strength(card)
        return sum(self.strength(other) > own for other in self.unseen[suit_of(card)])

    def is_master(self, card: Card) -> bool:
        """No unseen card of its suit is higher."""
        return not self.unseen_above(card)

    def is_guard(self, card: Card) -> bool:
        """Without it, a king or a queen of its suit could fall to the higher cards."""
        losers = [own for own in self.held(suit_of(card)) if not self.is_master(own)]
        return card in losers[1:] and len(losers) - 1 <= self.unseen_above(losers[0]) <= 2

    @property
    def best_card(self) -> Card:
        return self.view.trick[winning_place(self.view.trick, self.view.call)]

    @property
    def partner_is_winning(self) -> bool:
        place = winning_place(self.view.trick, self.view.call)
        return (self.view.leader + place) % self.players == self.partner

    @property
    def opponents_to_come(self) -> list[int]:
        waiting = range(1, self.players - len(self.view.trick))
        return [seat for seat in self.opponents if (seat - self.seat) % self.players in waiting]

    def beats(self, card: Card) -> bool:
        trick = self.view.trick
        return winning_place((*trick, card), self.view.call) == len(trick)

    def is_sure(self, card: Card) -> bool:
        """Once it heads this trick, only a ruff that nothing foretells can beat it."""
        suit, led = suit_of(card), suit_of(self.view.trick[0])
        for seat in self.opponents_to_come:
            if suit != self.trump and self.can_ruff(seat, led):
                return False
            if self.may_hold(seat, suit) and not self.is_master(card):
                return False
        return True

    @property
    def opponents_are_out_of_trumps(self) -> bool:
        return not any(self.may_hold(seat, self.trump) for seat in self.opponents)

    @property
    def can_win_by_a_tie(self) -> bool:
        """With three players, the other two can still finish level, ahead of this seat."""
        if self.players != 3:
            return False
        tricks, total = self.view.tricks, tricks_in_hand(self.players)
        level = max(total // 3 + 1, *(tricks[seat] for seat in self.opponents))
        return tricks[self.seat] + 2 * level <= total

    def is_safe_to_lead(self, suit: str) -> bool:
        return not any(self.can_ruff(seat, suit) for seat in self.opponents)

    def suits_partner_ruffs(self) -> list[str]:
        if self.partner is None:
            return []
        return [
            suit
            for suit in SUITS
            if (self.partner, suit) in self.shown_void
            and self.may_hold(self.partner, self.trump)
            and self.is_safe_to_lead(suit)
            and self.held(suit)
        ]

    def suit_to_return(self) -> str | None:
        """The side suit that the partner led last, if it can be led back safely."""
        tricks = reversed(self.view.past_tricks)
        led = (suit_of(trick.cards[0]) for trick in tricks if trick.leader == self.partner)
        suit = next((suit for suit in led if suit != self.trump), None)
        return suit if suit and self.held(suit) and self.is_safe_to_lead(suit) else None
