"""Pasur for two, three and four."""

from games.rules.cards import Cards
from games.rules.game import Game, Terms
from games.rules.pasur.dealing import is_misdeal, lay_out
from games.rules.pasur.options import PasurOptions
from games.rules.pasur.state import PasurState, open_hand
from games.rules.pasur.view import PasurView


class Pasur(Game):
    name = PasurView.game
    player_counts = (2, 4, 3)
    options_type = PasurOptions

    def is_misdeal(self, deck: Cards, players: int) -> bool:
        return is_misdeal(lay_out(deck, players, first=0).pool)

    def deal(self, terms: Terms, deck: Cards) -> PasurState:
        return open_hand(terms, deck)
