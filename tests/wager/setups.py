"""What the tests of every game need to know of Wager. See tests/setups.py."""

TABLES = {"2": (2, {}), "2-short-pack": (2, {"short_pack": True})}
SHORT_MATCH = 2
OWN_MOVES = ["fold", *(f"bid {number}" for number in range(6))]
RARE_OUTCOMES = {"redeal"}


def dealt_in_sight(deck, players, place, verbs):
    return () if place is None else deck[4 * place : 4 * place + 4]
