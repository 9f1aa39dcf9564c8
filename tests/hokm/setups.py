"""What the tests of every game need to know of Hokm. See tests/setups.py."""

from games.rules.cards import DECK

_ALL_VARIANTS = {"no_trump_calls": True, "low_hand_redeal": True, "baam": True}
TABLES = {
    "4": (4, {}),
    "3": (3, {}),
    "2": (2, {}),
    "4-short": (4, {"hand_target_tricks": 3, "kot_enabled": False}),
    "4-no-trump": (4, {"no_trump_calls": True}),
    "4-redeal": (4, {"low_hand_redeal": True}),
    "4-baam": (4, {"baam": True, "hand_target_tricks": 2}),
    "4-claims": (4, {"claims": True, "no_trump_calls": True}),
    "3-variants": (3, {**_ALL_VARIANTS, "baam": False}),
    "2-variants": (2, _ALL_VARIANTS),
}
SHORT_MATCH = 2
OWN_MOVES = [
    *("keep", "pass", "redeal", "claim"),
    *(f"trump {call}" for call in (*"SHDC", "saras", "naras", "taknaras")),
    *(f"discard {card}" for card in DECK),
]
# Random play never takes all thirteen tricks, so a baam has tests of its own.
RARE_OUTCOMES = {"baam"}


def dealt_in_sight(deck, players, place, verbs):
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
