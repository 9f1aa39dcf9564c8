"""Every way to set a table, and decks that one viewer cannot tell apart.

Each game describes itself in `tests/NAME/setups.py`. What a viewer has seen is worked out there
from the deck's order and the moves alone. It does not ask the views, which are under test.
"""

from importlib import import_module

import pytest

from games.rules.errors import RuleError
from games.rules.registry import GAMES, PLUGINS
from games.rules.replay import play_out

ABOUT = {name: import_module(f"tests.{name}.setups") for name in GAMES}
# For `@pytest.mark.parametrize(("name", "players", "options"), SETUPS)`.
SETUPS = [
    pytest.param(name, players, options, id=f"{name}-{label}")
    for name, about in ABOUT.items()
    for label, (players, options) in about.TABLES.items()
]
SEARCHED_SETUPS = [setup for setup in SETUPS if PLUGINS[setup.values[0]].engine]


def cards_seen(game, terms, deck, moves, seat):
    """The cards whose faces a seat, or a spectator for None, has seen after these moves."""
    words = [str(move).split() for _, move in moves]
    played = {said[1] for said in words if said[0] == "play"}
    about, verbs = ABOUT[game.name], [said[0] for said in words]
    for shown in {seat, *(mover for mover, move in moves if str(move) == "claim")}:
        place = None if shown is None else (shown - terms.first) % terms.players
        played |= set(about.dealt_in_sight(deck, terms.players, place, verbs))
        if hasattr(about, "shown_by_moves"):
            played |= set(about.shown_by_moves(deck, moves, shown))
    return played


def reshuffled_unseen(game, terms, deck, moves, seat, rng):
    """Another deck, on which the same moves are legal and the viewer has seen the same cards.

    `moves` are (seat, text) pairs. A discard names its card, so that card stays where it is.
    """
    discarded = {str(move).split()[1] for _, move in moves if str(move).startswith("discard")}
    fixed = cards_seen(game, terms, deck, moves, seat) | discarded
    return _reshuffled(game, terms, deck, moves, fixed, rng)[0]


def reshuffled_with_discards(game, terms, deck, moves, seat, rng):
    """The same, but other seats' discards change too, so it returns a deck and its moves."""
    return _reshuffled(game, terms, deck, moves, cards_seen(game, terms, deck, moves, seat), rng)


def _reshuffled(game, terms, deck, moves, fixed, rng):
    def renamed(names):
        return tuple(names.get(card, card) for card in deck), [
            (seat, " ".join(names.get(word, word) for word in str(move).split()))
            for seat, move in moves
        ]

    def is_legal(names):
        other_deck, other_moves = renamed(names)
        try:
            play_out(game.deal(terms, other_deck), other_moves)
        except RuleError:
            return False
        return True

    def mixed(cards):
        return dict(zip(cards, rng.sample(cards, len(cards)), strict=True))

    unseen = [card for card in deck if card not in fixed]
    if is_legal(names := mixed(unseen)):
        return renamed(names)
    # Somebody has shown to lack a suit. Mix within the suits, then swap across them where legal.
    for suit in "SHDCRB":  # R and B leave each joker where it is.
        names |= mixed([card for card in unseen if card[1] == suit])
    for _ in range(8):
        one, other = rng.sample(unseen, 2)
        if is_legal(swapped := {**names, one: names[other], other: names[one]}):
            names = swapped
    return renamed(names)
