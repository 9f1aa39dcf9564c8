"""Where the cards of a hand of Shelem lie at each step of its replay."""

from dataclasses import replace

from django.utils.translation import gettext as _

from common.text import digits
from games.presenters.face import Scene
from games.rules.cards import Cards
from games.shelem.rules.state import ShelemState
from games.shelem.rules.tricks import sort_hand
from games.shelem.rules.vocabulary import PLAYERS


def scene(state: ShelemState) -> Scene:
    zones = _resting_zones(state)
    leader, cards, lit = state.leader, state.trick, state.trick[-1:]
    if state.claimed:
        lit = state.hands[leader]
    elif state.past_tricks and not state.trick:
        leader, cards, winner = state.past_tricks[-1]
        lit = (cards[(winner - leader) % PLAYERS],)
        zones[f"won-{winner}"] = zones[f"won-{winner}"][:-PLAYERS]
    elif state.hakem is not None and state.trump is None:
        lit = state.discards[-1:] or state.widow
    zones |= {f"trick-{(leader + at) % PLAYERS}": (card,) for at, card in enumerate(cards)}
    texts = {f"taken-{side}": digits(points) for side, points in enumerate(state.taken())}
    for seat in range(PLAYERS):
        bid = state.auction.last_of(seat) if state.hakem in (None, seat) else None
        texts[f"bid-{seat}"] = "" if bid is None else digits(bid.amount or _("Pass"))
    flags = {
        "contract": state.hakem is not None,
        "trump": state.trump is not None,
        "widow": state.hakem is None and not state.result,
        "discards": state.hakem is not None and state.trump is None,
    }
    return Scene(zones, texts, tuple(name for name, on in flags.items() if on), lit)


def cleared(state: ShelemState) -> Scene:
    return replace(scene(state), zones=_resting_zones(state), lit=())


def _resting_zones(state: ShelemState) -> dict[str, Cards]:
    zones = {}
    for seat in range(PLAYERS):
        won = (card for trick in state.past_tricks if trick.winner == seat for card in trick.cards)
        put_down = state.discards if state.trump and seat == state.hakem else ()
        zones[f"hand-{seat}"] = sort_hand(state.hands[seat], state.trump)
        zones[f"won-{seat}"] = (*put_down, *won)
    if state.hakem is None and not state.result:
        zones["widow"] = sort_hand(state.widow, None)
    elif state.trump is None:
        zones["discards"] = state.discards
    return zones
