"""A hand as the steps of its replay: the deal, each move, and the result."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from markupsafe import Markup

from common.text import digits
from games.models.hands import DAMAGE
from games.presenters.history.chronicles import CHRONICLES
from games.presenters.history.chronicles.chronicle import Deed, Scene
from games.presenters.history.company import Company, say
from games.presenters.seats import PLACES
from games.rules.game import HandState
from games.rules.match import match_winner, score_after
from games.rules.moves import parse_move
from games.rules.replay import positions
from games.services.history import Played


@dataclass(frozen=True, slots=True)
class Step:
    chapter: str
    words: Markup
    scene: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Telling:
    steps: list[Step]
    """Step N shows move N."""
    last: HandState
    broken_at: int | None
    """The first stored move that the rules refuse."""


def places(players: int, bottom: int) -> dict[int, str]:
    return {(bottom + turn) % players: place for turn, place in enumerate(PLACES[players])}


def tell(played: Played, company: Company) -> Telling:
    chronicle = CHRONICLES[played.hand.game]
    states: list[HandState] = []
    broken_at = None
    try:
        states.extend(positions(played.hand.dealt(), played.play.moves))
    except DAMAGE:
        if not states:
            raise
        broken_at = len(states)

    dealt, last, seated = states[0], states[-1], company.at_move(0)
    opening = chronicle.opening(dealt, seated)
    steps = [_step(_("The deal"), opening, chronicle.scene(dealt), dealt, seated)]
    for number, (before, after) in enumerate(pairwise(states), 1):
        (seat, text), seated = played.play.moves[number - 1], company.at_move(number)
        mover = seated.mover(seat, by_bot=number in played.play.bot_moves)
        told = chronicle.tell(Deed(seat, parse_move(text), mover), before, after, seated)
        told[:0] = company.changes(number)
        steps.append(_step(chronicle.chapter(before), told, chronicle.scene(after), after, seated))
    if last.result:
        steps.append(_result(played, last, company))
    return Telling(steps, last, broken_at)


def _result(played: Played, last: HandState, company: Company) -> Step:
    chronicle, score = CHRONICLES[played.hand.game], score_after(last.terms, last.result)
    told = chronicle.closing(last, company)
    if (winner := match_winner(score, last.terms.options)) is not None:
        told.append(say(_("The match goes to %(side)s."), side=company.side(winner)))
    scene = chronicle.cleared(last)
    texts = {f"score-{side}": digits(points) for side, points in enumerate(score)}
    scene = replace(scene, texts={**scene.texts, **texts}, flags=(*scene.flags, "result"))
    return _step(_("The result"), told, scene, last, company)


def _step(
    chapter: str, told: list[Markup], scene: Scene, state: HandState, company: Company
) -> Step:
    names = {f"name-{seat}": company.owner(seat).name for seat in range(company.players)}
    score = {f"score-{side}": digits(points) for side, points in enumerate(state.terms.score)}
    for_script = {
        "zones": {name: " ".join(cards) for name, cards in scene.zones.items() if cards},
        "texts": {**names, **score, **scene.texts},
        "flags": scene.flags,
        "lit": scene.lit,
        "turn": state.to_act,
    }
    return Step(chapter, Markup(" ").join(told), for_script)
