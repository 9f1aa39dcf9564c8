"""What the tests of every game need to know of Pasur. See tests/setups.py."""

TABLES = {
    "2": (2, {}),
    "3": (3, {}),
    "4": (4, {}),
    "2-surs-stand": (2, {"surs_cancel": False, "sur_points": 10}),
}
SHORT_MATCH = 21
OWN_MOVES = []
RARE_OUTCOMES = set()


def dealt_in_sight(deck, players, place, verbs):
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
