"""The reasons that every game of tricks shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.rules.cards import RANKS, Card, Cards
from games.rules.story import Event
from games.rules.tricks import Trick, best_place

_TEN = RANKS.index("T")


@dataclass(frozen=True)
class Position:
    """What the seat to play can tell. "May" and "can" mean that nothing seen rules it out."""

    seat: int
    players: int
    hand: Cards
    playable: Cards
    leader: int
    trick: Cards
    past: Sequence[Trick]
    trump: str | None
    unseen: Cards
    suit_of: Callable[[Card], str]
    strength: Callable[[Card], int]
    points: Callable[[Card], int] = lambda card: 0

    @property
    def partner(self) -> int | None:
        return (self.seat + 2) % 4 if self.players == 4 else None

    @property
    def to_come(self) -> list[int]:
        return [
            (self.seat + step) % self.players for step in range(1, self.players - len(self.trick))
        ]

    @property
    def opponents_to_come(self) -> list[int]:
        return [seat for seat in self.to_come if seat != self.partner]

    @cached_property
    def shown_void(self) -> set[tuple[int, str]]:
        tricks = [*((one.leader, one.cards) for one in self.past), (self.leader, self.trick)]
        return {
            ((leader + place) % self.players, self.suit_of(cards[0]))
            for leader, cards in tricks
            for place, card in enumerate(cards)
            if self.suit_of(card) != self.suit_of(cards[0])
        }

    def of_suit(self, cards: Iterable[Card], suit: str | None) -> list[Card]:
        """From the weakest."""
        return sorted((card for card in cards if self.suit_of(card) == suit), key=self.strength)

    def above(self, card: Card, among: Iterable[Card]) -> list[Card]:
        same = self.of_suit(among, self.suit_of(card))
        return [other for other in same if self.strength(other) > self.strength(card)]

    def may_hold(self, seat: int, suit: str | None) -> bool:
        return bool(self.of_suit(self.unseen, suit)) and (seat, suit) not in self.shown_void

    def can_ruff(self, seat: int, suit: str) -> bool:
        return not self.may_hold(seat, suit) and self.may_hold(seat, self.trump)

    def is_top(self, card: Card) -> bool:
        return not self.above(card, self.unseen)

    def touches(self, one: Card, other: Card) -> bool:
        """No card that is still to be played, or lies in the trick, ranks between them."""
        others = (*self.unseen, *self.trick)
        is_same_suit = self.suit_of(one) == self.suit_of(other)
        return is_same_suit and self.above(one, others) == self.above(other, others)

    def is_lowest(self, card: Card) -> bool:
        return self.touches(card, self.of_suit(self.hand, self.suit_of(card))[0])

    def is_low(self, card: Card) -> bool:
        """The lowest of its suit in the hand, and no court card or ace."""
        return self.is_lowest(card) and self.strength(card) <= _TEN

    def may_beat_the_trick(self, seat: int) -> bool:
        return any(
            self.beats(one) and self.may_hold(seat, self.suit_of(one)) for one in self.unseen
        )

    def is_highest(self, card: Card) -> bool:
        return self.touches(card, self.of_suit(self.hand, self.suit_of(card))[-1])

    def place_winning(self, cards: Cards) -> int:
        return best_place(cards, self.trump, self.strength, self.suit_of)

    def beats(self, card: Card) -> bool:
        return self.place_winning((*self.trick, card)) == len(self.trick)

    def leaves_a_ruff(self, card: Card) -> bool:
        """It is the last of a side suit that others may still lead, beside a trump."""
        suit = self.suit_of(card)
        is_last = suit != self.trump and self.of_suit(self.hand, suit) == [card]
        return is_last and bool(
            self.of_suit(self.hand, self.trump) and self.of_suit(self.unseen, suit)
        )


def reasons(position: Position, card: Card) -> Iterator[Event]:
    points = position.points
    if all(
        position.touches(card, one) and points(card) == points(one) for one in position.playable
    ):
        yield Event("all_alike")
    if not position.trick:
        yield from _leading(position, card)
    elif position.beats(card):
        yield from _winning(position, card)
    else:
        yield from _not_winning(position, card)


def _leading(position: Position, card: Card) -> Iterator[Event]:
    suit, opponents = position.suit_of(card), position.opponents_to_come
    held, unseen = position.of_suit(position.hand, suit), position.of_suit(position.unseen, suit)
    have_trumps = any(position.may_hold(seat, position.trump) for seat in opponents)
    is_ruffed = any(position.can_ruff(seat, suit) for seat in opponents)
    if position.is_top(card):
        if not have_trumps:
            yield Event("sure_winner", card=card)
        elif suit == position.trump:
            yield Event("top_trump", card=card)
        elif all(position.may_hold(seat, suit) for seat in opponents):
            yield Event("cash", card=card, suit=suit)
    if suit == position.trump:
        if have_trumps and len(held) > 2 and len(held) * (position.players - 1) > len(unseen):
            yield Event("long_trumps", count=len(held), others=len(unseen))
    elif (
        position.partner is not None and position.can_ruff(position.partner, suit) and not is_ruffed
    ):
        yield Event("partner_ruffs", suit=suit)
    higher = position.above(card, position.unseen)
    equals = [one for one in held if one != card and position.touches(card, one)]
    if len(higher) == 1 and equals and not is_ruffed:
        yield Event("force_out", top=higher[0], card=card, kept=equals[-1])
    if position.leaves_a_ruff(card) and not is_ruffed:
        yield Event("last_of_suit", suit=suit)
    led = [
        position.suit_of(one.cards[0]) for one in position.past if one.leader == position.partner
    ]
    if led[-1:] == [suit]:
        yield Event("partners_suit", suit=suit)
    if is_ruffed and position.is_low(card) and not position.points(card):
        yield Event("force_a_trump", suit=suit)
    elif not is_ruffed:
        yield from _suits_to_avoid(position, suit)
    if position.is_low(card) and not position.is_highest(card):
        side_suits = {position.suit_of(one) for one in position.hand} - {position.trump}
        longest = max((len(position.of_suit(position.hand, one)) for one in side_suits), default=0)
        if (
            suit != position.trump
            and len(held) == longest > 2
            and position.strength(held[-1]) > _TEN
        ):
            yield Event("long_suit", suit=suit)
        if top := position.above(held[-1], position.unseen):
            yield Event("lead_low", top=top[-1], kept=held[-1])


def _suits_to_avoid(position: Position, led: str) -> Iterator[Event]:
    others = sorted({position.suit_of(card) for card in position.hand} - {led})
    for seat in position.opponents_to_come:
        for suit in (suit for suit in others if position.can_ruff(seat, suit)):
            yield Event(
                "next_would_ruff" if seat == position.to_come[0] else "last_would_ruff", suit=suit
            )


def _winning(position: Position, card: Card) -> Iterator[Event]:
    place = position.place_winning(position.trick)
    best, led, suit = (
        position.trick[place],
        position.suit_of(position.trick[0]),
        position.suit_of(card),
    )
    opponents = position.opponents_to_come
    cheapest = min(filter(position.beats, position.playable), key=position.strength)
    is_ruffed = suit != position.trump and any(position.can_ruff(seat, led) for seat in opponents)
    if (position.leader + place) % position.players == position.partner:
        is_open = position.above(best, position.unseen) and any(
            position.may_hold(seat, led) for seat in opponents
        )
        if is_open and position.suit_of(best) == led and (suit != led or position.is_top(card)):
            yield Event("make_sure", best=best, card=card)
    elif suit != led:
        if position.suit_of(best) == position.trump:
            yield Event("overruff", best=best, card=card)
        else:
            may_overruff = any(position.can_ruff(seat, led) for seat in opponents)
            yield Event(
                "ruff" if position.is_low(card) and not may_overruff else "ruff_high",
                suit=led,
                card=card,
            )
    elif not opponents:
        if position.touches(card, cheapest):
            yield Event("just_enough", card=card, best=best)
        elif position.points(card) > position.points(cheapest):
            yield Event("win_with_points", card=card, points=position.points(card))
    elif position.is_top(card) and not is_ruffed:
        yield Event("top_card", card=card)
    elif position.touches(card, cheapest) and not position.is_highest(card):
        yield Event("cheapest_winner", card=card, best=best)
    elif position.is_highest(card):
        yield Event("play_high", card=card, best=best)


def _not_winning(position: Position, card: Card) -> Iterator[Event]:
    place = position.place_winning(position.trick)
    best, led, suit = (
        position.trick[place],
        position.suit_of(position.trick[0]),
        position.suit_of(card),
    )
    winners = sorted(filter(position.beats, position.playable), key=position.strength)
    is_partners = (position.leader + place) % position.players == position.partner
    opponents, points = position.opponents_to_come, position.points
    if is_partners and points(card) > min(map(points, position.playable)):
        yield Event("give_points", best=best, points=points(card))
    if is_partners and winners:
        yield Event("partner_is_winning", best=best, kept=winners[-1])
    if suit != led and position.leaves_a_ruff(card):
        yield Event("last_of_suit", suit=suit)
    if not is_partners and not winners and not points(card) and any(map(points, position.playable)):
        yield Event("give_no_points", best=best)
    if not (position.is_lowest(card) if suit == led else position.is_low(card)):
        return
    if is_partners:
        yield Event("low_under_partner", best=best)
    elif not winners and suit == led:
        yield Event("cannot_win", best=best)
    elif not winners:
        yield Event("throw_low", suit=suit)
    elif suit == led != position.trump and any(position.can_ruff(seat, led) for seat in opponents):
        yield Event("would_be_ruffed", suit=led, kept=winners[-1])
    elif suit == led and opponents and (top := position.above(winners[-1], position.unseen)):
        yield Event("could_be_beaten", top=top[-1], kept=winners[-1])
    elif position.partner in position.to_come and position.may_beat_the_trick(position.partner):
        yield Event("partner_to_come", kept=winners[-1])


def theme(position: Position, card: Card) -> str:
    suit = position.suit_of(card)
    if not position.trick:
        draws = suit == position.trump and any(
            position.may_hold(seat, suit) for seat in position.opponents_to_come
        )
        return "drawing_trumps" if draws else "leading"
    if suit == position.suit_of(position.trick[0]):
        return "following"
    return "ruffing"
