"""Shelem for four, with or without the jokers."""

from games.rules.cards import DECK, SUITS, Cards
from games.rules.game import Game, Terms
from games.rules.options import Options
from games.rules.vocabulary import Outcome
from games.shelem.rules.options import ShelemOptions
from games.shelem.rules.state import ShelemState, open_hand
from games.shelem.rules.view import ShelemView
from games.shelem.rules.vocabulary import PLAYERS, ShelemOutcome


class Shelem(Game):
    name = ShelemView.game
    player_counts = (PLAYERS,)
    options_type = ShelemOptions
    state_type = ShelemState
    outcomes = (*ShelemOutcome, Outcome.REDEAL)
    calls = tuple(SUITS)
    has_negative_points = True
    pack_varies = True

    def pack(self, players: int, options: Options | None = None) -> Cards:
        return options.pack if isinstance(options, ShelemOptions) else DECK

    def deal(self, terms: Terms, deck: Cards) -> ShelemState:
        return open_hand(terms, deck)
