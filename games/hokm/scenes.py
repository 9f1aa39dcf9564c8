"""Where the cards of a hand of Hokm lie at each step of its replay."""

from dataclasses import replace

from common.text import digits
from games.hokm.rules.state import HokmState
from games.hokm.rules.tricks import sort_hand
from games.hokm.rules.vocabulary import HokmStage
from games.presenters.face import Scene
from games.rules.cards import Cards


def scene(state: HokmState) -> Scene:
    players, zones = state.terms.players, _resting_zones(state)
    leader, cards, lit = state.leader, state.trick, state.trick[-1:]
    if state.claimed:
        lit = state.hands[leader]
    elif state.past_tricks and not state.trick:
        leader, cards, winner = state.past_tricks[-1]
        lit = (cards[(winner - leader) % players],)
        zones[f"won-{winner}"] = zones[f"won-{winner}"][:-players]
    elif state.draws and not state.trick:
        lit = (state.draws[-1].taken,)
    zones |= {f"trick-{(leader + at) % players}": (card,) for at, card in enumerate(cards)}
    if state.stage is HokmStage.DRAW:
        zones["next"] = state.stock[:2]
    flags = {
        "trump": state.trump is not None,
        "stock": bool(state.stock) and not state.result,
        "thrown": bool(state.discards),
    }
    texts = {f"tricks-{side}": digits(count) for side, count in enumerate(state.tally.tricks)}
    texts["stock"] = digits(len(state.stock))
    return Scene(zones, texts, tuple(name for name, on in flags.items() if on), lit)


def cleared(state: HokmState) -> Scene:
    return replace(scene(state), zones=_resting_zones(state), lit=())


def _resting_zones(state: HokmState) -> dict[str, Cards]:
    zones = {}
    for seat in range(state.terms.players):
        view = state.view(seat)
        won = (card for trick in state.past_tricks if trick.winner == seat for card in trick.cards)
        thrown = (*view.discards, *(draw.thrown for draw in view.draws))
        zones[f"hand-{seat}"] = view.cards
        zones[f"won-{seat}"] = tuple(won)
        zones[f"thrown-{seat}"] = sort_hand(thrown, state.trump)
    return zones
