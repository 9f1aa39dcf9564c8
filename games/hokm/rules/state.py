"""One hand of Hokm, from the Hakem's five cards to the last trick."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.scoring import Tally, classify, points_for
from games.hokm.rules.story import LINES, tell
from games.hokm.rules.tricks import Trick, playable, sort_hand, strength, winning_place
from games.hokm.rules.trump import FIRST_PACKET, allowed_calls, may_redeal
from games.hokm.rules.view import ALL_DISCARDS, HAKEM_DISCARDS, Draw, HokmView
from games.hokm.rules.vocabulary import HokmStage, HokmVerb, parse_move
from games.rules.cards import DECK, Card, Cards, suit_of, without
from games.rules.claims import CLAIM, sure_leads
from games.rules.errors import (
    BadMove,
    BadRecord,
    CardNotHeld,
    MustFollowSuit,
    NotHakem,
    NotYourTurn,
    WrongStage,
)
from games.rules.game import BySide, HandState, Result, Terms, side_of
from games.rules.moves import Move
from games.rules.story import Story
from games.rules.vocabulary import Outcome, Stage, Verb

_PACKETS = {4: (5, 4, 4), 3: (5, 4, 4, 4), 2: (5,)}
_STAGE_OF: dict[StrEnum, StrEnum] = {
    HokmVerb.TRUMP: HokmStage.TRUMP,
    HokmVerb.REDEAL: HokmStage.TRUMP,
    HokmVerb.DISCARD: HokmStage.DISCARD,
    HokmVerb.KEEP: HokmStage.DRAW,
    HokmVerb.PASS: HokmStage.DRAW,
    Verb.PLAY: Stage.PLAY,
    Verb.CLAIM: Stage.PLAY,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class HokmState(HandState):
    lines = LINES
    parse_move = staticmethod(parse_move)

    terms: Terms
    options: HokmOptions
    hands: tuple[Cards, ...]
    stock: Cards
    trump: str | None = None
    rest_dealt: bool = False
    discards: Cards = ()
    draws: tuple[Draw, ...] = ()
    past_tricks: tuple[Trick, ...] = ()
    trick: Cards = ()
    claimed: int = 0
    result: Result | None = None

    @property
    def hakem(self) -> int:
        return self.terms.first

    @property
    def call(self) -> str | None:
        return self.trump

    @property
    def leader(self) -> int:
        return self.past_tricks[-1].winner if self.past_tricks else self.hakem

    @property
    def tally(self) -> Tally:
        players = self.terms.players
        winners = [trick.winner for trick in self.past_tricks] + [self.leader] * self.claimed
        return Tally(players, tuple(side_of(seat, players) for seat in winners))

    @property
    def stage(self) -> StrEnum:
        if self.result:
            return Stage.HAND_OVER
        if self.trump is None or not self.rest_dealt:
            return HokmStage.TRUMP
        if not self.stock:
            return Stage.PLAY
        return HokmStage.DISCARD if len(self.discards) < ALL_DISCARDS else HokmStage.DRAW

    @property
    def to_act(self) -> int | None:
        match self.stage:
            case HokmStage.TRUMP:
                return self.hakem
            case HokmStage.DISCARD:
                return self.hakem if len(self.discards) < HAKEM_DISCARDS else 1 - self.hakem
            case HokmStage.DRAW:
                return (self.hakem + len(self.draws)) % 2
            case Stage.PLAY:
                return (self.leader + len(self.trick)) % self.terms.players
        return None

    @property
    def pause_for(self) -> float:
        if self.stage is HokmStage.TRUMP:
            return 2
        if self.claimed:
            return 4
        if self.stage is not Stage.PLAY:
            return 0.8
        if self.trick:
            return 1
        return 2 if self.past_tricks else 2.5

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self.to_act
        if seat is None:
            return ()
        hand = sort_hand(self.hands[seat], self.trump)
        match self.stage:
            case HokmStage.TRUMP if self.trump is not None:
                return ()
            case HokmStage.TRUMP:
                calls = tuple(
                    Move(HokmVerb.TRUMP, call=call) for call in allowed_calls(self.options)
                )
                return (*calls, Move(HokmVerb.REDEAL)) if self._may_redeal() else calls
            case HokmStage.DISCARD:
                return tuple(Move(HokmVerb.DISCARD, card) for card in hand)
            case HokmStage.DRAW:
                return Move(HokmVerb.KEEP), Move(HokmVerb.PASS)
        plays = tuple(Move(Verb.PLAY, card) for card in playable(hand, self.trick))
        return (*plays, CLAIM) if self._claimable() else plays

    def apply(self, seat: int, move: Move) -> "HokmState":
        self._check(seat, move)
        match move.verb:
            case HokmVerb.TRUMP:
                return replace(self, trump=move.call)._deal_rest()
            case HokmVerb.REDEAL:
                return self._throw_in()
            case HokmVerb.DISCARD:
                hands = self._hands_without(seat, move.card)
                return replace(self, hands=hands, discards=(*self.discards, move.card))
            case HokmVerb.KEEP | HokmVerb.PASS:
                return self._draw(seat, kept=move.verb is HokmVerb.KEEP)
            case Verb.CLAIM:
                return replace(self, claimed=self._claimable())._settled()
        return self._play(seat, move.card)

    def view(self, seat: int | None) -> HokmView:
        stage, to_act = self.stage, self.to_act
        acting = seat is not None and seat == to_act
        thrown_in = self.result is not None and self.result.outcome is Outcome.REDEAL
        is_shown = thrown_in or self.claimed
        return HokmView(
            terms=self.terms,
            seat=seat,
            stage=stage,
            to_act=to_act,
            cards=() if seat is None else sort_hand(self.hands[seat], self.trump),
            counts=tuple(map(len, self.hands)),
            legal=self.legal_moves() if acting else (),
            result=self.result,
            options=self.options,
            hakem=self.hakem,
            call=self.trump,
            past_tricks=self.past_tricks,
            leader=self.leader,
            trick=self.trick,
            tricks=self.tally.tricks,
            shown=sort_hand(self.hands[self.leader], self.trump) if is_shown else (),
            claimed=self.claimed,
            stock_count=len(self.stock),
            discards=self._discards_of(seat),
            draws=tuple(draw for draw in self.draws if draw.seat == seat),
            kept=tuple(draw.kept for draw in self.draws),
            offered=self.stock[0] if acting and stage is HokmStage.DRAW else None,
        )

    def tallies(self) -> Mapping[str, BySide]:
        return {"tricks": self.tally.tricks}

    def tell(self) -> Story:
        return tell(self)

    def all_cards(self) -> Cards:
        held = (card for hand in self.hands for card in hand)
        played = (card for trick in self.past_tricks for card in trick.cards)
        thrown = (draw.thrown for draw in self.draws)
        return (*held, *played, *thrown, *self.trick, *self.discards, *self.stock)

    def _check(self, seat: int, move: Move) -> None:
        """The order of these refusals is part of the record format."""
        if move.taken:
            raise BadMove("Nothing is captured in Hokm.")
        if move.verb is HokmVerb.TRUMP and move.call not in allowed_calls(self.options):
            raise BadMove(f"'{move}' names no suit, and no_trump_calls is off.")
        if move.verb is HokmVerb.REDEAL and not self.options.low_hand_redeal:
            raise BadMove("'redeal' is no move here: low_hand_redeal is off.")
        if move.verb is Verb.CLAIM and not self.options.claims:
            raise BadMove("'claim' is no move here: claims is off.")
        if _STAGE_OF[move.verb] is not self.stage:
            raise WrongStage(f"'{move.verb}' is not possible in the {self.stage} stage.")
        if move.verb is HokmVerb.TRUMP and self.trump is not None:
            raise WrongStage("Trump is already named.")
        if seat != self.to_act:
            if self.stage is HokmStage.TRUMP:
                raise NotHakem(f"Only the Hakem, seat {self.hakem}, names trump.")
            raise NotYourTurn(f"It is the turn of seat {self.to_act}, not of seat {seat}.")
        if move.verb is HokmVerb.REDEAL and not self._may_redeal():
            raise BadMove("A redeal needs five cards below the jack, and comes at most twice.")
        if move.verb is Verb.CLAIM and not self._claimable():
            raise BadMove(
                "A claim is for the seat on lead, when it must take every trick.",
                cause="unsure_claim",
            )
        if move.verb in (Verb.PLAY, HokmVerb.DISCARD) and move.card not in self.hands[seat]:
            raise CardNotHeld(f"Seat {seat} does not hold {move.card}.")
        if move.verb is Verb.PLAY and move.card not in playable(self.hands[seat], self.trick):
            raise MustFollowSuit(f"Seat {seat} must follow suit, {suit_of(self.trick[0])}.")

    def _may_redeal(self) -> bool:
        return may_redeal(self.hands[self.hakem], self.options, self.terms.redeals)

    def _claimable(self) -> int:
        """The tricks that the leader may claim, if any. It looks at no other seat's cards."""
        if not self.options.claims or self.trick:
            return 0
        held = self.hands[self.leader]
        seen = {*held, *(card for trick in self.past_tricks for card in trick.cards)}
        unseen = tuple(card for card in DECK if card not in seen)
        sure = sure_leads(held, unseen, self.trump, partial(strength, call=self.trump))
        if not sure:
            return 0
        rest = self.tally.run_to_the_end(side_of(self.leader, self.terms.players), self.options)
        return rest if len(sure) >= rest else 0

    def _deal_rest(self) -> "HokmState":
        players = self.terms.players
        hands, stock = list(self.hands), self.stock
        packets = [(size, turn) for size in _PACKETS[players] for turn in range(players)]
        for size, turn in packets[1:]:
            hands[(self.hakem + turn) % players] += stock[:size]
            stock = stock[size:]
        return replace(self, hands=tuple(hands), stock=stock, rest_dealt=True)

    def _throw_in(self) -> "HokmState":
        no_points = (0,) * len(self.terms.score)
        return replace(self, result=Result(Outcome.REDEAL, None, no_points, self.hakem))

    def _draw(self, seat: int, *, kept: bool) -> "HokmState":
        first, second = self.stock[:2]
        draw = Draw(seat, kept, first, second) if kept else Draw(seat, kept, second, first)
        hands = tuple(
            (*hand, draw.taken) if owner == seat else hand for owner, hand in enumerate(self.hands)
        )
        return replace(self, hands=hands, stock=self.stock[2:], draws=(*self.draws, draw))

    def _play(self, seat: int, card: Card) -> "HokmState":
        hands, cards = self._hands_without(seat, card), (*self.trick, card)
        if len(cards) < self.terms.players:
            return replace(self, hands=hands, trick=cards)
        winner = (self.leader + winning_place(cards, self.trump)) % self.terms.players
        past_tricks = (*self.past_tricks, Trick(self.leader, cards, winner))
        return replace(self, hands=hands, trick=(), past_tricks=past_tricks)._settled()

    def _settled(self) -> "HokmState":
        tally = self.tally
        winner = tally.winner(self.options)
        if winner is None:
            return self
        hakem_side = side_of(self.hakem, self.terms.players)
        outcome = classify(tally, hakem_side, self.options)
        worth = points_for(outcome, self.options)
        points = tuple(worth if side == winner else 0 for side in range(len(self.terms.score)))
        next_hakem = self.hakem if winner == hakem_side else (self.hakem + 1) % self.terms.players
        return replace(self, result=Result(outcome, winner, points, next_hakem))

    def _hands_without(self, seat: int, card: Card) -> tuple[Cards, ...]:
        return (*self.hands[:seat], without(self.hands[seat], card), *self.hands[seat + 1 :])

    def _discards_of(self, seat: int | None) -> Cards:
        if seat is None:
            return ()
        if seat == self.hakem:
            return self.discards[:HAKEM_DISCARDS]
        return self.discards[HAKEM_DISCARDS:]


def open_hand(terms: Terms, deck: Cards) -> HokmState:
    """Give the Hakem five cards, and stop until trump is named."""
    if not isinstance(terms.options, HokmOptions):
        raise TypeError("A hand of Hokm needs Hokm's options.")
    terms.options.check_for(terms.players)
    if terms.first not in range(terms.players):
        raise BadRecord(f"The Hakem must have a seat, and there is no seat {terms.first}.")
    five, stock = deck[:FIRST_PACKET], deck[FIRST_PACKET:]
    if len(set(five)) != FIRST_PACKET:
        raise BadRecord("The Hakem must hold exactly five cards.")
    hands = tuple(five if seat == terms.first else () for seat in range(terms.players))
    return HokmState(terms=terms, options=terms.options, hands=hands, stock=stock)
