"""Every way to set a table, and decks that one viewer cannot tell apart.

What a viewer has seen is worked out here from the deck's order and the moves alone. It does not
ask the views, because they are what is being checked.
"""

import pytest

from games.rules.errors import RuleError
from games.rules.replay import play_out

_ALL_VARIANTS = {"no_trump_calls": True, "low_hand_redeal": True, "baam": True}

# For `@pytest.mark.parametrize(("name", "players", "options"), SETUPS)`.
SETUPS = [
    pytest.param("hokm", 4, {}, id="hokm-4"),
    pytest.param("hokm", 3, {}, id="hokm-3"),
    pytest.param("hokm", 2, {}, id="hokm-2"),
    pytest.param("hokm", 4, {"hand_target_tricks": 3, "kot_enabled": False}, id="hokm-4-short"),
    pytest.param("hokm", 4, {"no_trump_calls": True}, id="hokm-4-no-trump"),
    pytest.param("hokm", 4, {"low_hand_redeal": True}, id="hokm-4-redeal"),
    pytest.param("hokm", 4, {"baam": True, "hand_target_tricks": 2}, id="hokm-4-baam"),
    pytest.param("hokm", 3, {**_ALL_VARIANTS, "baam": False}, id="hokm-3-variants"),
    pytest.param("hokm", 2, _ALL_VARIANTS, id="hokm-2-variants"),
    pytest.param("pasur", 2, {}, id="pasur-2"),
    pytest.param("pasur", 3, {}, id="pasur-3"),
    pytest.param("pasur", 4, {}, id="pasur-4"),
    pytest.param("pasur", 2, {"surs_cancel": False, "sur_points": 10}, id="pasur-2-surs-stand"),
]


def cards_seen(game, terms, deck, moves, seat):
    """The cards whose faces a seat, or a spectator for None, has seen after these moves."""
    words = [str(move).split() for _, move in moves]
    played = {said[1] for said in words if said[0] == "play"}
    place = None if seat is None else (seat - terms.first) % terms.players
    verbs = [said[0] for said in words]
    return played | set(_DEALT_IN_SIGHT[game.name](deck, terms.players, place, verbs))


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
    for suit in "SHDC":
        names |= mixed([card for card in unseen if card[1] == suit])
    for _ in range(8):
        one, other = rng.sample(unseen, 2)
        if is_legal(swapped := {**names, one: names[other], other: names[one]}):
            names = swapped
    return renamed(names)


def _dealt_in_hokm(deck, players, place, verbs):
    if "redeal" in verbs:
        yield from deck[:5]
    if place is None or (place != 0 and "trump" not in verbs):
        return
    yield from deck[5 * place : 5 * place + 5]
    if players == 2:
        for turn in range(place, 21, 2):
            turns_taken = verbs.count("keep") + verbs.count("pass")
            if turn < turns_taken:
                yield from deck[10 + 2 * turn : 12 + 2 * turn]
            elif turn == turns_taken and verbs.count("discard") == 5:
                yield deck[10 + 2 * turn]
    elif "trump" in verbs:
        for start in range(5 * players + 4 * place, len(deck), 4 * players):
            yield from deck[start : start + 4]


def _dealt_in_pasur(deck, players, place, verbs):
    one_deal = 4 * players
    pool, stock = list(deck[one_deal : one_deal + 4]), list(deck[one_deal + 4 :])
    if jacks := [card for card in pool if card[0] == "J"]:
        pool.append(stock.pop(0))
        stock += jacks
    yield from pool
    if place is not None:
        packets = [*deck[:one_deal], *stock]
        for start in range(0, len(verbs) + 1, one_deal):
            yield from packets[start + 4 * place : start + 4 * place + 4]


_DEALT_IN_SIGHT = {"hokm": _dealt_in_hokm, "pasur": _dealt_in_pasur}
