"""A hand of Hokm, told for a person."""

from collections.abc import Iterator

from games.hokm.rules.view import HokmView

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def tell(view: HokmView) -> Iterator[str]:
    if view.shown:
        yield f"Seat {view.hakem} is Hakem, shows {' '.join(view.shown)} and asks for a redeal."
    elif view.call is None:
        yield f"Seat {view.hakem} is Hakem and has not named trump."
    else:
        yield f"Seat {view.hakem} is Hakem and names {_SUIT_NAMES.get(view.call, view.call)}."
    if view.kept:
        yield f"At the stock: {', '.join('keep' if kept else 'pass' for kept in view.kept)}."
    for number, (leader, cards, winner) in enumerate(view.past_tricks, 1):
        yield f"Trick {number}, led by seat {leader}: {' '.join(cards)}. Seat {winner} takes it."
    if view.trick:
        number = len(view.past_tricks) + 1
        yield f"Trick {number}, led by seat {view.leader}: {' '.join(view.trick)} so far."
