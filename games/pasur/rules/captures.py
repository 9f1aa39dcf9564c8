"""What a card can take from the pool."""

from collections.abc import Iterator

from games.rules.cards import Card, Cards, ace_low, rank_of

ELEVEN = 11
NUMERALS = {rank: value for value, rank in enumerate("A23456789T", 1)}


def captures(card: Card, pool: Cards) -> tuple[Cards, ...]:
    """Every set that the card can take. With none, it stays in the pool."""
    rank = rank_of(card)
    if rank in NUMERALS:
        numerals = sort_cards(tuple(other for other in pool if rank_of(other) in NUMERALS))
        return tuple(_sets_making(ELEVEN - NUMERALS[rank], numerals))
    if rank == "J":
        swept = tuple(other for other in pool if rank_of(other) not in "QK")
        return (swept,) if swept else ()
    return tuple((other,) for other in sort_cards(pool) if rank_of(other) == rank)


def sort_cards(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=ace_low))


def _sets_making(total: int, rising: Cards) -> Iterator[Cards]:
    for place, card in enumerate(rising):
        left = total - NUMERALS[rank_of(card)]
        if left < 0:
            return
        if left == 0:
            yield (card,)
        else:
            yield from ((card, *rest) for rest in _sets_making(left, rising[place + 1 :]))
