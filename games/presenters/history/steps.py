"""A hand as the steps of its replay: the deal, each move, and the result."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from markupsafe import Markup

from common.text import digits, say
from games.models.hands import DAMAGE
from games.presenters.face import Scene
from games.presenters.faces import FACES
from games.presenters.narration import Narrator
from games.presenters.roster import Roster
from games.presenters.seats import PLACES
from games.rules.game import HandState
from games.rules.match import match_winner, score_after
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


def tell(played: Played, roster: Roster) -> Telling:
    states: list[HandState] = []
    broken_at = None
    try:
        states.extend(positions(played.hand.dealt(), played.play.moves))
    except DAMAGE:
        if not states:
            raise
        broken_at = len(states)

    last, face = states[-1], FACES[played.hand.game]
    story, narrator = last.tell(), Narrator(face, roster, face.phrases)
    opening = narrator.tell(story.opening)
    steps = [_step(_("The deal"), opening, face.scene(states[0]), states[0], roster.at_move(1))]
    for heading, turns in story.chapters:
        (chapter,) = narrator.tell([heading])
        for number, turn in enumerate(turns, len(steps)):
            told = narrator.tell(turn, number, by_bot=number in played.play.bot_moves)
            state, seated = states[number], roster.at_move(number)
            told = roster.changes(number) + told
            steps.append(_step(chapter, told, face.scene(state), state, seated))
    if last.result:
        steps.append(_result(narrator.tell(story.ending), face.cleared(last), last, roster))
    return Telling(steps, last, broken_at)


def _result(told: list[Markup], scene: Scene, last: HandState, roster: Roster) -> Step:
    score = score_after(last.terms, last.result)
    if (winner := match_winner(score, last.terms.options)) is not None:
        told.append(say(_("The match goes to %(side)s."), side=roster.side(winner)))
    texts = {f"score-{side}": digits(points) for side, points in enumerate(score)}
    scene = replace(scene, texts={**scene.texts, **texts}, flags=(*scene.flags, "result"))
    return _step(_("The result"), told, scene, last, roster)


def _step(chapter: str, told: list[Markup], scene: Scene, state: HandState, roster: Roster) -> Step:
    names = roster.plates()
    score = {f"score-{side}": digits(points) for side, points in enumerate(state.terms.score)}
    for_script = {
        "zones": {name: " ".join(cards) for name, cards in scene.zones.items() if cards},
        "texts": {**names, **score, **scene.texts},
        "flags": scene.flags,
        "lit": scene.lit,
        "turn": state.to_act,
    }
    return Step(chapter, Markup(" ").join(told), for_script)
