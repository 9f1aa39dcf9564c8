"""One hand of Pasur, from the opening pool to the count."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.pasur.rules.captures import captures, sort_cards
from games.pasur.rules.counting import count_hand, may_make_sur
from games.pasur.rules.dealing import PACKET, deal_packets, is_misdeal, lay_out
from games.pasur.rules.options import PasurOptions
from games.pasur.rules.story import LINES, tell
from games.pasur.rules.view import PasurView, Turn
from games.rules.cards import Card, Cards, rank_of, without
from games.rules.errors import BadCapture, BadRecord, CardNotHeld, NotYourTurn, WrongStage
from games.rules.game import BySide, HandState, Result, Terms, side_of
from games.rules.match import sole_leader
from games.rules.moves import Move, play, read_play, words_of
from games.rules.story import Story
from games.rules.vocabulary import Outcome, Stage, Verb


@dataclass(frozen=True, slots=True, kw_only=True)
class PasurState(HandState):
    lines = LINES

    terms: Terms
    options: PasurOptions
    hands: tuple[Cards, ...]
    pool: Cards
    stock: Cards
    piles: tuple[Cards, ...]
    surs: BySide
    opening_pool: Cards = ()
    buried: Card | None = None
    turns: tuple[Turn, ...] = ()
    last_taker: int | None = None
    swept: Cards = ()
    result: Result | None = None

    @staticmethod
    def parse_move(text: str) -> Move:
        # Record format 1 refuses Hokm's moves here as out of place, and not as unreadable.
        match words_of(text):
            case ["KEEP" | "PASS" | "REDEAL" as verb] | ["TRUMP" | "DISCARD" as verb, _]:
                raise WrongStage(f"Pasur has no stage for '{verb.lower()}'.")
        return read_play(text)

    @property
    def stage(self) -> Stage:
        return Stage.HAND_OVER if self.result else Stage.PLAY

    @property
    def to_act(self) -> int | None:
        return None if self.result else (self.terms.first + len(self.turns)) % self.terms.players

    @property
    def pause_for(self) -> float:
        if self.result:
            return 10
        just_dealt = len(self.turns) % (PACKET * self.terms.players) == 0
        captured = bool(self.turns and self.turns[-1].taken)
        return 1.3 + just_dealt + 1.2 * captured

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self.to_act
        if seat is None:
            return ()
        return tuple(move for card in sort_cards(self.hands[seat]) for move in self._moves(card))

    def apply(self, seat: int, move: Move) -> "PasurState":
        self._check(seat, move)
        hands = (*self.hands[:seat], without(self.hands[seat], move.card), *self.hands[seat + 1 :])
        if move.taken:
            state = replace(self._capture(seat, move), hands=hands)
        else:
            turns = (*self.turns, Turn(seat, move.card, (), sur=False))
            state = replace(self, hands=hands, pool=(*self.pool, move.card), turns=turns)
        if any(hands):
            return state
        if not self.stock:
            return state._finish()
        hands, stock = deal_packets(self.stock, self.terms.players, self.terms.first)
        return replace(state, hands=hands, stock=stock)

    def view(self, seat: int | None) -> PasurView:
        return PasurView(
            terms=self.terms,
            seat=seat,
            stage=self.stage,
            to_act=self.to_act,
            cards=() if seat is None else sort_cards(self.hands[seat]),
            counts=tuple(map(len, self.hands)),
            legal=self.legal_moves() if seat == self.to_act else (),
            result=self.result,
            options=self.options,
            pool=self.pool,
            opening_pool=self.opening_pool,
            buried=self.buried,
            stock_count=len(self.stock),
            turns=self.turns,
            piles=self.piles,
            surs=self.surs,
            last_taker=self.last_taker,
            swept=self.swept,
            counts_by_side=count_hand(self.piles, self.surs, self.options) if self.result else (),
        )

    def tallies(self) -> Mapping[str, BySide]:
        return {"surs": self.surs}

    def tell(self) -> Story:
        return tell(self)

    def all_cards(self) -> Cards:
        held = (card for cards in (*self.hands, *self.piles) for card in cards)
        return (*held, *self.pool, *self.stock)

    def _moves(self, card: Card) -> tuple[Move, ...]:
        return tuple(play(card, taken) for taken in captures(card, self.pool) or [()])

    def _check(self, seat: int, move: Move) -> None:
        if self.result:
            raise WrongStage("The hand is over.")
        if move.verb is not Verb.PLAY:
            raise WrongStage(f"Pasur has no stage for '{move.verb}'.")
        if seat != self.to_act:
            raise NotYourTurn(f"It is the turn of seat {self.to_act}, not of seat {seat}.")
        if move.card not in self.hands[seat]:
            raise CardNotHeld(f"Seat {seat} does not hold {move.card}.")
        allowed = self._moves(move.card)
        if move not in allowed:
            choices = " or ".join(f"'{choice}'" for choice in allowed)
            raise BadCapture(f"A move lists exactly what it takes, and here that is {choices}.")

    def _capture(self, seat: int, move: Move) -> "PasurState":
        side = side_of(seat, self.terms.players)
        pool = without(self.pool, *move.taken)
        sur = (
            not pool
            and rank_of(move.card) != "J"
            and bool(self.stock)
            and may_make_sur(self.terms.score[side], self.options)
        )
        surs = list(self.surs)
        cancelled = sur and self.options.surs_cancel and len(surs) == 2 and surs[1 - side] > 0
        if cancelled:
            surs[1 - side] -= 1
        elif sur:
            surs[side] += 1
        return replace(
            self,
            pool=pool,
            piles=self._piles_with(side, (move.card, *move.taken)),
            surs=tuple(surs),
            turns=(*self.turns, Turn(seat, move.card, move.taken, sur, cancelled)),
            last_taker=side,
        )

    def _finish(self) -> "PasurState":
        piles = self._piles_with(self.last_taker, self.pool)
        points = tuple(count.points for count in count_hand(piles, self.surs, self.options))
        next_leader = (self.terms.first + 1) % self.terms.players
        result = Result(Outcome.NORMAL, sole_leader(points), points, next_leader)
        return replace(self, piles=piles, pool=(), swept=self.pool, result=result)

    def _piles_with(self, taker: int | None, cards: Cards) -> tuple[Cards, ...]:
        return tuple(
            pile + cards if side == taker else pile for side, pile in enumerate(self.piles)
        )


def open_hand(terms: Terms, deck: Cards) -> PasurState:
    if not isinstance(terms.options, PasurOptions):
        raise TypeError("A hand of Pasur needs Pasur's options.")
    layout = lay_out(deck, terms.players, terms.first)
    if is_misdeal(layout.pool):
        raise BadRecord("The deck is a misdeal, which would have been shuffled again.")
    sides = len(terms.score)
    return PasurState(
        terms=terms,
        options=terms.options,
        hands=layout.hands,
        pool=layout.pool,
        stock=layout.stock,
        piles=((),) * sides,
        surs=(0,) * sides,
        opening_pool=layout.pool,
        buried=layout.buried,
    )
