from dataclasses import dataclass, replace
from enum import StrEnum

from games.rules import errors
from games.rules.cards import DECK, RANKS, SUITS, rank_of, suit_of, without
from games.rules.game import Game, HandState, Result, Terms, View
from games.rules.moves import Move, play, read_play, words_of
from games.rules.options import Options, number, switch
from games.rules.story import Chapter, Event, Story
from games.rules.vocabulary import Outcome, Stage

TRICKS = 4


class Word(StrEnum):
    BID = "bid"
    FOLD = "fold"
    FAILED = "failed"


class LowBid(errors.RuleError):
    code = "low_bid"


@dataclass(frozen=True, slots=True)
class WagerOptions(Options):
    match_target_points: int = number(4, 1, 20)
    short_pack: bool = switch(False)


@dataclass(frozen=True, slots=True, kw_only=True)
class WagerView(View):
    game = "wager"

    bids: tuple
    played: tuple

    @property
    def seen(self):
        return frozenset((*self.cards, *(card for _, card in self.played)))


@dataclass(frozen=True, slots=True)
class WagerState(HandState):
    lines = {"bid": "Seat {seat} bids {number}.", "play": "Seat {seat} plays {card}."}

    terms: Terms
    hands: tuple
    stock: tuple
    bids: tuple = ()
    """In the order of speaking, with 0 for a fold."""
    played: tuple = ()
    """Each seat and its card."""

    @staticmethod
    def parse_move(text):
        match words_of(text):
            case ["BID", amount] if amount.isdecimal():
                return Move(Word.BID, number=int(amount))
            case ["FOLD"]:
                return Move(Word.FOLD)
        return read_play(text)

    @property
    def declarer(self):
        if len(self.bids) < 2 or not any(self.bids):
            return None
        return (self.terms.first + self.bids.index(max(self.bids))) % 2

    @property
    def call(self):
        return suit_of(self.played[0][1]) if self.played else None

    @property
    def takers(self):
        def taker(lead, reply):
            (_, led), (_, card) = lead, reply
            if suit_of(card) != suit_of(led):
                return reply[0] if suit_of(card) == self.call else lead[0]
            return max(lead, reply, key=lambda turn: RANKS.index(rank_of(turn[1])))[0]

        return list(map(taker, self.played[::2], self.played[1::2]))

    @property
    def result(self):
        following, points = 1 - self.terms.first, [0, 0]
        if self.bids == (0, 0):
            return Result(Outcome.REDEAL, None, (0, 0), following)
        if len(self.takers) < TRICKS:
            return None
        seat, bid = self.declarer, max(self.bids)
        if self.takers.count(seat) >= bid:
            points[seat] = bid
            return Result(Outcome.NORMAL, seat, tuple(points), following)
        points[seat], points[1 - seat] = -bid, bid + 1
        return Result(Word.FAILED, 1 - seat, tuple(points), following)

    @property
    def stage(self):
        if self.result:
            return Stage.HAND_OVER
        return Word.BID if len(self.bids) < 2 else Stage.PLAY

    @property
    def to_act(self):
        if self.stage is not Stage.PLAY:
            return None if self.result else (self.terms.first + len(self.bids)) % 2
        if len(self.played) % 2:
            return 1 - self.played[-1][0]
        return self.takers[-1] if self.played else self.declarer

    def legal_moves(self):
        if self.stage is Word.BID:
            higher = range(max(self.bids, default=0) + 1, TRICKS + 1)
            return (*(Move(Word.BID, number=bid) for bid in higher), Move(Word.FOLD))
        return () if self.result else tuple(map(play, sorted(self.hands[self.to_act])))

    def apply(self, seat, move):
        if seat != self.to_act:
            raise errors.NotYourTurn(f"It is not the turn of seat {seat}.")
        if move not in self.legal_moves():
            error = LowBid if move.verb is self.stage is Word.BID else errors.BadMove
            raise error(f"{errors.quote(str(move))} is not allowed now.")
        if not move.card:
            return replace(self, bids=(*self.bids, move.number or 0))
        hands = tuple(without(hand, move.card) for hand in self.hands)
        return replace(self, hands=hands, played=(*self.played, (seat, move.card)))

    def view(self, seat):
        return WagerView(
            terms=self.terms,
            seat=seat,
            stage=self.stage,
            to_act=self.to_act,
            cards=() if seat is None else tuple(sorted(self.hands[seat])),
            counts=tuple(map(len, self.hands)),
            legal=self.legal_moves() if seat == self.to_act else (),
            result=self.result,
            bids=self.bids,
            played=self.played,
        )

    def tallies(self):
        return {"taken": (self.takers.count(0), self.takers.count(1))}

    def tell(self):
        bids = [
            [Event("bid" if bid else "fold", seat=(self.terms.first + turn) % 2, number=bid)]
            for turn, bid in enumerate(self.bids)
        ]
        plays = [[Event("play", seat=seat, card=card)] for seat, card in self.played]
        chapters, ending = [Chapter(Event("bidding"), bids), Chapter(Event("tricks"), plays)], []
        if self.result:
            seat = self.declarer or 0
            ending = [Event(self.result.outcome, seat=seat, points=self.result.points[seat])]
        return Story([Event("deal", seat=self.terms.first)], chapters, ending)

    def all_cards(self):
        return (*self.hands[0], *self.hands[1], *self.stock, *(card for _, card in self.played))


class Wager(Game):
    name = "wager"
    player_counts = (2,)
    options_type = WagerOptions
    state_type = WagerState
    outcomes = (Outcome.NORMAL, Word.FAILED, Outcome.REDEAL)
    calls = tuple(SUITS)
    has_negative_points = True
    pack_varies = True

    def pack(self, players, options=None):
        ranks = "TJQKA" if options and options.short_pack else "789TJQKA"
        return tuple(card for card in DECK if rank_of(card) in ranks)

    def deal(self, terms, deck):
        hands = (deck[:TRICKS], deck[TRICKS : 2 * TRICKS])
        return WagerState(terms, hands[::-1] if terms.first else hands, deck[2 * TRICKS :])
