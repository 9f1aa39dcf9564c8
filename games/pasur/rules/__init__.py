"""Pasur for two, three and four."""

from games.pasur.rules.dealing import is_misdeal, lay_out
from games.pasur.rules.options import PasurOptions
from games.pasur.rules.state import PasurState, open_hand
from games.pasur.rules.view import PasurView
from games.rules.cards import Cards
from games.rules.game import Game, Terms
from games.rules.vocabulary import Outcome


class Pasur(Game):
    name = PasurView.game
    player_counts = (2, 4, 3)
    options_type = PasurOptions
    state_type = PasurState
    outcomes = (Outcome.NORMAL,)

    def is_misdeal(self, deck: Cards, players: int) -> bool:
        return is_misdeal(lay_out(deck, players, first=0).pool)

    def deal(self, terms: Terms, deck: Cards) -> PasurState:
        return open_hand(terms, deck)
