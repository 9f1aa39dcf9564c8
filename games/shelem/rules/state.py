"""One hand of Shelem, from the first bid to the last trick."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from games.rules.cards import JOKERS, SUITS, Card, Cards, without
from games.rules.claims import CLAIM, sure_leads
from games.rules.errors import (
    BadMove,
    BadRecord,
    CardNotHeld,
    MustFollowSuit,
    NotHakem,
    NotYourTurn,
    WrongStage,
    quote,
)
from games.rules.game import BySide, HandState, Result, Terms, side_of
from games.rules.moves import Move
from games.rules.story import Story
from games.rules.tricks import Trick
from games.rules.vocabulary import Outcome, Stage, Verb
from games.shelem.rules import scoring
from games.shelem.rules.auction import Auction, Bid
from games.shelem.rules.options import BID_STEP, ShelemOptions
from games.shelem.rules.story import LINES, tell
from games.shelem.rules.tricks import playable, sort_hand, strength, suit_of, winning_place
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import (
    PASS,
    PLAYERS,
    TRICKS,
    BadBid,
    ShelemStage,
    ShelemVerb,
    parse_move,
)

_STAGE_OF: dict[StrEnum, StrEnum] = {
    ShelemVerb.BID: ShelemStage.BID,
    ShelemVerb.PASS: ShelemStage.BID,
    ShelemVerb.DISCARD: ShelemStage.DISCARD,
    Verb.PLAY: Stage.PLAY,
    Verb.CLAIM: Stage.PLAY,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class ShelemState(HandState):
    lines = LINES
    parse_move = staticmethod(parse_move)

    terms: Terms
    options: ShelemOptions
    hands: tuple[Cards, ...]
    widow: Cards
    """As it was dealt. Once there is a Hakem, these cards have joined that hand."""
    auction: Auction
    discards: Cards = ()
    trump: str | None = None
    past_tricks: tuple[Trick, ...] = ()
    trick: Cards = ()
    claimed: int = 0
    result: Result | None = None

    @property
    def hakem(self) -> int | None:
        return self.auction.contract.seat if self.auction.contract else None

    @property
    def bid(self) -> int | None:
        return self.auction.contract.amount if self.auction.contract else None

    @property
    def declarer(self) -> int | None:
        return self.hakem

    @property
    def call(self) -> str | None:
        return self.trump

    @property
    def leader(self) -> int:
        if self.past_tricks:
            return self.past_tricks[-1].winner
        return self.terms.first if self.hakem is None else self.hakem

    @property
    def discards_left(self) -> int:
        return len(self.widow) - len(self.discards)

    @property
    def stage(self) -> StrEnum:
        if self.result:
            return Stage.HAND_OVER
        if self.hakem is None:
            return ShelemStage.BID
        return ShelemStage.DISCARD if self.discards_left else Stage.PLAY

    @property
    def to_act(self) -> int | None:
        if self.result:
            return None
        if self.hakem is None:
            return self.auction.to_speak
        return (self.leader + len(self.trick)) % PLAYERS

    @property
    def pause_for(self) -> float:
        if self.stage is ShelemStage.BID:
            return 1.3 if self.auction.bids else 2.5
        if self.stage is ShelemStage.DISCARD:
            return 0.4 if self.discards else 2.5
        if self.result:
            # There is a count to read, and the discards to see.
            return 2 if self.hakem is None else 7 if self.claimed else 5
        if self.past_tricks:
            return 1 if self.trick else 2
        # The first lead is also the news of what trump is.
        return 2.5 if len(self.trick) == 1 else 1

    @property
    def tricks(self) -> BySide:
        winners = [trick.winner for trick in self.past_tricks] + [self.leader] * self.claimed
        sides = [side_of(seat, PLAYERS) for seat in winners]
        return sides.count(0), sides.count(1)

    def taken(self, *, with_discards: bool = True) -> BySide:
        """Points by side. That the discards are a trick is no secret, but their cards are."""
        points = [scoring.TRICK_POINTS * count for count in self.tricks]
        for trick in self.past_tricks:
            points[side_of(trick.winner, PLAYERS)] += scoring.card_points(trick.cards, self.options)
        if self.claimed:
            held = (card for hand in self.hands for card in hand)
            points[side_of(self.leader, PLAYERS)] += scoring.card_points(held, self.options)
        if self.hakem is not None and not self.discards_left:
            counted = self.discards if with_discards else ()
            points[side_of(self.hakem, PLAYERS)] += scoring.trick_points(counted, self.options)
        return tuple(points)

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self.to_act
        if seat is None:
            return ()
        if self.stage is ShelemStage.BID:
            return (*(Move(ShelemVerb.BID, number=bid) for bid in self.auction.amounts), PASS)
        hand = sort_hand(self.hands[seat], self.trump)
        if self.stage is ShelemStage.DISCARD:
            return tuple(Move(ShelemVerb.DISCARD, card) for card in hand)
        plays = tuple(
            Move(Verb.PLAY, card, call=call)
            for card in playable(hand, self.trick, self.trump)
            for call in (SUITS if self._must_name_suit(card) else ("",))
        )
        return (*plays, CLAIM) if self._may_claim() else plays

    def apply(self, seat: int, move: Move) -> "ShelemState":
        self._check(seat, move)
        match move.verb:
            case ShelemVerb.BID | ShelemVerb.PASS:
                return self._speak(Bid(seat, move.number))
            case ShelemVerb.DISCARD:
                hands = self._hands_with(seat, without(self.hands[seat], move.card))
                return replace(self, hands=hands, discards=(*self.discards, move.card))
            case Verb.CLAIM:
                return replace(self, claimed=len(self.hands[seat]))._settled()
        return self._play(seat, move)

    def view(self, seat: int | None) -> ShelemView:
        is_hakem = seat is not None and seat == self.hakem
        sees_discards = is_hakem or self.result is not None
        return ShelemView(
            terms=self.terms,
            seat=seat,
            stage=self.stage,
            to_act=self.to_act,
            cards=() if seat is None else sort_hand(self.hands[seat], self.trump),
            counts=tuple(map(len, self.hands)),
            legal=self.legal_moves() if seat is not None and seat == self.to_act else (),
            result=self.result,
            options=self.options,
            auction=self.auction,
            hakem=self.hakem,
            bid=self.bid,
            widow=sort_hand(self.widow, None) if is_hakem else (),
            discards=sort_hand(self.discards, None) if sees_discards else (),
            discards_left=self.discards_left,
            trump=self.trump,
            past_tricks=self.past_tricks,
            leader=self.leader,
            trick=self.trick,
            tricks=self.tricks,
            taken=self.taken(with_discards=sees_discards),
            shown=sort_hand(self.hands[self.leader], self.trump) if self.claimed else (),
            claimed=self.claimed,
        )

    def tallies(self) -> Mapping[str, BySide]:
        bids = [0, 0]
        if self.hakem is not None:
            bids[side_of(self.hakem, PLAYERS)] = self.bid or 0
        return {"bid": tuple(bids), "taken": self.taken()}

    def summary(self) -> Mapping[str, object]:
        return {"hakem": self.hakem, "bid": self.bid, "taken": list(self.taken())}

    def tell(self) -> Story:
        return tell(self)

    def all_cards(self) -> Cards:
        held = (card for hand in self.hands for card in hand)
        played = (card for trick in self.past_tricks for card in trick.cards)
        face_down = self.widow if self.hakem is None else self.discards
        return (*held, *played, *self.trick, *face_down)

    def _check(self, seat: int, move: Move) -> None:
        """The order of these refusals is part of the record format."""
        if move.taken or move.verb not in _STAGE_OF:
            raise BadMove(f"{quote(str(move))} is no move in Shelem.")
        if move.card in JOKERS and not self.options.jokers:
            raise BadMove(f"{move.card} is no card here: jokers is off.")
        if move.call and move.card not in JOKERS:
            raise BadMove("Only a joker is led with the name of a suit.", cause="needless_suit")
        if move.verb is Verb.CLAIM and not self.options.claims:
            raise BadMove("'claim' is no move here: claims is off.")
        if _STAGE_OF[move.verb] is not self.stage:
            raise WrongStage(f"'{move.verb}' is not possible in the {self.stage} stage.")
        if seat != self.to_act:
            if self.stage is ShelemStage.DISCARD:
                raise NotHakem(
                    f"Only the Hakem, seat {self.hakem}, discards.", cause="not_hakems_discard"
                )
            raise NotYourTurn(f"It is the turn of seat {self.to_act}, not of seat {seat}.")
        if move.verb == ShelemVerb.BID and move.number not in (amounts := self.auction.amounts):
            raise BadBid(
                f"A bid is now a multiple of {BID_STEP} from {amounts[0]} to {amounts[-1]}, "
                f"not {quote(move.number)}."
            )
        if move.verb is Verb.CLAIM and not self._may_claim():
            raise BadMove(
                "A claim is for the seat on lead, after trump is named, when it cannot fail.",
                cause="unsure_claim",
            )
        if move.card and move.card not in self.hands[seat]:
            raise CardNotHeld(f"Seat {seat} does not hold {move.card}.")
        if move.verb is Verb.PLAY:
            self._check_play(seat, move)

    def _check_play(self, seat: int, move: Move) -> None:
        if move.call and self.trump:
            raise BadMove("Trump is already named.", cause="needless_suit")
        if self._must_name_suit(move.card) and move.call not in tuple(SUITS):
            raise BadMove(
                f"A joker that is led first names trump, as in 'play {move.card} trump H'.",
                cause="joker_needs_suit",
            )
        if move.card not in playable(self.hands[seat], self.trick, self.trump):
            led = suit_of(self.trick[0], self.trump)
            raise MustFollowSuit(f"Seat {seat} must follow suit, {led}.")

    def _must_name_suit(self, card: Card) -> bool:
        return self.trump is None and card in JOKERS

    def _may_claim(self) -> bool:
        """It looks only at what the leader has seen, so the discards help nobody but the Hakem."""
        if not self.options.claims or self.trick or self.trump is None:
            return False
        held = self.hands[self.leader]
        seen = {*held, *(card for trick in self.past_tricks for card in trick.cards)}
        seen.update(self.discards if self.leader == self.hakem else ())
        unseen = tuple(card for card in self.options.pack if card not in seen)
        sure = sure_leads(held, unseen, self.trump, strength, partial(suit_of, trump=self.trump))
        return len(sure) == len(held)

    def _speak(self, bid: Bid) -> "ShelemState":
        state = replace(self, auction=self.auction.after(bid))
        if (hakem := state.hakem) is not None:
            return replace(state, hands=self._hands_with(hakem, self.hands[hakem] + self.widow))
        if state.auction.to_speak is None:
            return replace(state, result=Result(Outcome.REDEAL, None, (0, 0), self._next_first))
        return state

    def _play(self, seat: int, move: Move) -> "ShelemState":
        hands = self._hands_with(seat, without(self.hands[seat], move.card))
        cards, trump = (*self.trick, move.card), self.trump or move.call or suit_of(move.card, None)
        if len(cards) < PLAYERS:
            return replace(self, hands=hands, trick=cards, trump=trump)
        winner = (self.leader + winning_place(cards, trump)) % PLAYERS
        past_tricks = (*self.past_tricks, Trick(self.leader, cards, winner))
        state = replace(self, hands=hands, trick=(), past_tricks=past_tricks)
        return state._settled() if len(past_tricks) == TRICKS else state

    def _settled(self) -> "ShelemState":
        assert self.hakem is not None and self.bid is not None
        side, taken = side_of(self.hakem, PLAYERS), self.taken()
        outcome = scoring.classify(taken, side, self.bid, self.options)
        points = list(taken)
        points[side] = scoring.points_for(outcome, taken[side], self.bid, self.options)
        winner = side if points[side] > 0 else 1 - side
        return replace(self, result=Result(outcome, winner, tuple(points), self._next_first))

    @property
    def _next_first(self) -> int:
        return (self.terms.first + 1) % PLAYERS

    def _hands_with(self, seat: int, cards: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], cards, *self.hands[seat + 1 :])


def open_hand(terms: Terms, deck: Cards) -> ShelemState:
    """Deal a packet of twelve to each seat, with the widow before the last."""
    options = terms.options
    if not isinstance(options, ShelemOptions):
        raise TypeError("A hand of Shelem needs Shelem's options.")
    if len(deck) != len(options.pack):
        raise BadRecord(f"The deck has {len(deck)} of {len(options.pack)} cards.")
    packets = [deck[turn * TRICKS : (turn + 1) * TRICKS] for turn in range(PLAYERS - 1)]
    packets.append(deck[-TRICKS:])
    return ShelemState(
        terms=terms,
        options=options,
        hands=tuple(packets[(seat - terms.first) % PLAYERS] for seat in range(PLAYERS)),
        widow=deck[(PLAYERS - 1) * TRICKS : -TRICKS],
        auction=Auction(terms.first, options.minimum_bid, scoring.total(options)),
    )
