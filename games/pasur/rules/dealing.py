"""Packets of four, and the opening pool."""

from typing import NamedTuple

from games.rules.cards import Card, Cards, rank_of, without

PACKET = 4


class Layout(NamedTuple):
    hands: tuple[Cards, ...]
    pool: Cards
    stock: Cards
    buried: Card | None


def deal_packets(stock: Cards, players: int, first: int) -> tuple[tuple[Cards, ...], Cards]:
    """Each seat's next four cards, and what is left of the stock."""
    starts = (PACKET * ((seat - first) % players) for seat in range(players))
    return tuple(stock[start : start + PACKET] for start in starts), stock[PACKET * players :]


def lay_out(deck: Cards, players: int, first: int) -> Layout:
    hands, rest = deal_packets(deck, players, first)
    pool, stock = rest[:PACKET], rest[PACKET:]
    jack = next((card for card in pool if rank_of(card) == "J"), None)
    if jack is None:
        return Layout(hands, pool, stock, None)
    return Layout(hands, (*without(pool, jack), stock[0]), (*stock[1:], jack), jack)


def is_misdeal(pool: Cards) -> bool:
    ranks = [rank_of(card) for card in pool]
    return "J" in ranks or ranks.count("Q") >= 3 or ranks.count("K") >= 3
