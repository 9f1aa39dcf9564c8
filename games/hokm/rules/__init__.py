"""Hokm for four, three and two."""

from itertools import cycle

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.state import HokmState, open_hand
from games.hokm.rules.view import HokmView
from games.hokm.rules.vocabulary import ORDERS, HokmOutcome
from games.rules.cards import DECK, SUITS, Cards, rank_of, without
from games.rules.chance import Chance
from games.rules.game import FirstDraw, Game, Terms
from games.rules.options import Options
from games.rules.vocabulary import Outcome


class Hokm(Game):
    name = HokmView.game
    player_counts = (4, 3, 2)
    options_type = HokmOptions
    state_type = HokmState
    outcomes = (Outcome.NORMAL, *HokmOutcome, Outcome.REDEAL)
    calls = (*SUITS, *ORDERS)
    has_partners_by_ace = True

    def pack(self, players: int, options: Options | None = None) -> Cards:
        return without(DECK, "2C") if players == 3 else DECK

    def draw_first(self, players: int, chance: Chance) -> FirstDraw:
        """Turn cards up, one a seat, until an ace makes the first Hakem."""
        return self._turn_up(players, chance, aces=1)

    def draw_partners(self, chance: Chance) -> FirstDraw:
        return self._turn_up(4, chance, aces=2)

    def deal(self, terms: Terms, deck: Cards) -> HokmState:
        return open_hand(terms, deck)

    def _turn_up(self, players: int, chance: Chance, aces: int) -> FirstDraw:
        """A seat that has had its ace is skipped."""
        start = chance.below(players)
        deck = chance.shuffled(self.pack(players))
        seats = cycle((start + turn) % players for turn in range(players))
        receivers: list[int] = []
        with_ace: list[int] = []
        while len(with_ace) < aces:
            receivers.append(next(seat for seat in seats if seat not in with_ace))
            if rank_of(deck[len(receivers) - 1]) == "A":
                with_ace.append(receivers[-1])
        partner = with_ace[1] if aces > 1 else None
        return FirstDraw(with_ace[0], start, deck[: len(receivers)], partner, tuple(receivers))
