"""What the tests of every game need to know of Shelem. See tests/setups.py."""

from games.rules.cards import DECK, JOKERS

# Random bidders lose heavily, so a match to 330 lasts two or three hands.
_SHORT = {"match_target_points": 330}
_VARIANTS = {"ace_points": 15, "minimum_bid": 85, "score_the_bid": True, "double_penalty": False}
TABLES = {
    "4": (4, _SHORT),
    "4-jokers": (4, {**_SHORT, **_VARIANTS, "jokers": True, "claims": True}),
}
SHORT_MATCH = 100
OWN_MOVES = [
    *("pass", "claim", "play AS trump S"),
    *(f"bid {amount}" for amount in (0, 80, 85, 100, 102, 165, 170, 220, 225)),
    *(f"discard {card}" for card in (*DECK, *JOKERS)),
    *(f"play {joker}{call}" for joker in JOKERS for call in ("", " trump H")),
]
# Random players bid too high and never all pass, so these have tests of their own.
RARE_OUTCOMES = {"shelem", "made", "redeal"}


def dealt_in_sight(deck, players, place, verbs):
    if place is not None:
        yield from deck[-12:] if place == 3 else deck[12 * place : 12 * place + 12]


def shown_by_moves(deck, moves, seat):
    """The widow for the Hakem, and the discards for everybody once the hand is over."""
    said = [(mover, *str(move).split()) for mover, move in moves]
    verbs, bids = [words[1] for words in said], [words for words in said if words[1] == "bid"]
    total = "220" if len(deck) == 54 else "165"
    if bids and bids[-1][0] == seat and (verbs.count("pass") == 3 or bids[-1][2] == total):
        yield from deck[36:-12]
    if verbs.count("play") == 48 or "claim" in verbs:
        yield from (words[2] for words in said if words[1] == "discard")
