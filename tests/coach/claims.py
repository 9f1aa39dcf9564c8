"""What each of the coach's sentences says, as a check on the true deal.

These are written from the English sentences, and share no code with the coach. They see every hand,
and use the rules only to make moves. A card is "out" if the player has not seen it.
"""

from functools import cached_property

RANKS = [*"23456789TJQKA", "XB", "XR"]

CLAIMS = {}


def claim(check):
    CLAIMS[check.__name__] = check
    return check


def rank(card):
    return RANKS.index(card if card[0] == "X" else card[0])


class Scene:
    """A position, the move that is advised, and the cards that its player has seen."""

    def __init__(self, game, state, move, seen):
        self.game, self.state, self.move, self.card, self.seen = game, state, move, move.card, seen
        self.seat, self.players = state.to_act, state.terms.players
        self.hand, self.legal = state.hands[self.seat], state.legal_moves()
        self.partner = (self.seat + 2) % 4 if self.players == 4 else None
        self.trump = state.call if state.call in ("S", "H", "D", "C") else None
        self.trick = getattr(state, "trick", ())

    @cached_property
    def out(self):
        return [card for card in self.state.all_cards() if card not in self.seen]

    @property
    def after_me(self):
        return [
            (self.seat + step) % self.players for step in range(1, self.players - len(self.trick))
        ]

    @property
    def opponents_after(self):
        return [seat for seat in self.after_me if seat != self.partner]

    @property
    def playable(self):
        return [move.card for move in self.legal if move.card]

    @property
    def led(self):
        return self.suit(self.trick[0])

    @property
    def best(self):
        return self.top_of(self.trick)

    @property
    def partner_wins(self):
        return self.players == 4 and len(self.trick) > 1 and self.trick[-2] == self.best

    def suit(self, card):
        return self.trump if card[0] == "X" else card[1]

    def of(self, cards, suit):
        return sorted((card for card in cards if suit and self.suit(card) == suit), key=rank)

    def above(self, card, cards):
        return [other for other in self.of(cards, self.suit(card)) if rank(other) > rank(card)]

    def top_of(self, trick):
        return (self.of(trick, self.trump) or self.of(trick, self.suit(trick[0])))[-1]

    def wins(self, card):
        return self.top_of([*self.trick, card]) == card

    def lacks(self, seat, suit):
        return not self.of(self.state.hands[seat], suit)

    def has_failed_to_follow(self, seat, suit):
        tricks = [(one.leader, one.cards) for one in self.state.past_tricks]
        tricks.append(((self.seat - len(self.trick)) % self.players, self.trick))
        return any(
            self.suit(cards[0]) == suit != self.suit(card)
            for leader, cards in tricks
            for place, card in enumerate(cards)
            if (leader + place) % self.players == seat
        )

    def might_hold(self, seat, card):
        return card in self.out and not self.has_failed_to_follow(seat, self.suit(card))

    def might_ruff(self, seat, suit):
        trumps = self.of(self.out, self.trump)
        return self.lacks(seat, suit) and any(self.might_hold(seat, card) for card in trumps)

    def are_alike(self, one, other):
        rest = [
            *self.trick,
            *(card for hand in self.state.hands if hand != self.hand for card in hand),
        ]
        return self.suit(one) == self.suit(other) and self.above(one, rest) == self.above(
            other, rest
        )

    @property
    def plays_low(self):
        """The least that it has of the suit, which off the suit led is a small card too."""
        follows = self.trick and self.suit(self.card) == self.led
        is_least = self.are_alike(self.card, self.of(self.hand, self.suit(self.card))[0])
        return is_least and (follows or rank(self.card) < rank("JS"))

    def keeps(self, card):
        return card in self.hand and card != self.card

    def points(self, card):
        if self.game == "pasur":
            return {"2C": 2, "TD": 3}.get(card, int(card[0] in "AJ"))
        if self.game == "hokm":
            return 0
        by_rank = {"5": 5, "T": 10, "A": self.state.options.ace_points}
        return {"XR": 20, "XB": 15}.get(card) or by_rank.get(card[0], 0)

    def length(self, suit):
        return sum(card[1] == suit and card[0] != "X" for card in self.hand)


@claim
def only_move(at):
    return at.legal == (at.move,)


def is_a_sure_claim(at):
    after, side = at.state.apply(at.seat, at.move), at.seat % 2
    return (
        after.result and after.view(None).tricks[1 - side] == at.state.view(None).tricks[1 - side]
    )


CLAIMS["claim"] = is_a_sure_claim


def compares(at, move, rival, chance, rivals_chance):
    return move == at.move != rival in at.legal and {chance, rivals_chance} <= set(range(101))


@claim
def chances(at, **facts):
    return compares(at, **facts) and facts["chance"] > facts["rivals_chance"]


@claim
def close_chances(at, **facts):
    return compares(at, **facts) and abs(facts["chance"] - facts["rivals_chance"]) <= 5


@claim
def more_points(at, move, rival, gain):
    return move == at.move != rival in at.legal and gain > 0


CLAIMS["close"] = CLAIMS["in_doubt"] = more_points
