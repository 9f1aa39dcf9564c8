"""Hokm for four, three and two."""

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

    def pack(self, players: int, options: Options | None = None) -> Cards:
        return without(DECK, "2C") if players == 3 else DECK

    def draw_first(self, players: int, chance: Chance) -> FirstDraw:
        """Turn cards up, one a seat, until an ace makes the first Hakem."""
        start = chance.below(players)
        deck = chance.shuffled(self.pack(players))
        ace = next(place for place, card in enumerate(deck) if rank_of(card) == "A")
        return FirstDraw(first=(start + ace) % players, start=start, cards=deck[: ace + 1])

    def deal(self, terms: Terms, deck: Cards) -> HokmState:
        return open_hand(terms, deck)
