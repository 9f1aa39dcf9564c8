"""A finished hand's story, beside its stored moves, for whoever must settle a dispute."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from games.models import Hand, Move
from games.presenters.faces import FACES
from games.presenters.narration import Narrator
from games.presenters.roster import Roster
from games.rules.game import HandState
from games.rules.match import match_winner, score_after
from games.rules.story import Event


class Step(NamedTuple):
    stored: Move
    who: Markup
    events: Sequence[Event]
    remarks: list[Markup]


def opened(hand: Hand, state: HandState, roster: Roster) -> dict[str, Any]:
    """The game's own template finds the facts under `events` and `chapters`, each by kind."""
    face, story, stored = FACES[hand.game], state.tell(), iter(hand.moves.all())
    narrator = Narrator(face, roster, face.reasons)
    steps, chapters, events = [], defaultdict(list), defaultdict(list)
    for heading, turns in story.chapters:
        own = [
            Step(move, roster.at_move(move.number).name(move.seat), turn, narrator.tell(turn))
            for turn, move in zip(turns, stored, strict=False)
        ]
        chapters[heading.kind].append({**heading.facts, "steps": own})
        steps += own
    for event in (*story.opening, *story.ending):
        events[event.kind].append(event.facts)
    # Partners by the ace change seats after the first hand's seeds are in.
    draw = hand.table.first_draw(hand.proof) if hand.number == 1 else None
    senders = [draw.seat_after(seat) if draw else seat for seat in range(hand.players)]
    winner = match_winner(score_after(state.terms, state.result), state.terms.options)
    return {
        "game_template": f"admin/{hand.game}/hand.html",
        "roster": roster,
        "steps": steps,
        "chapters": chapters,
        "events": events,
        "reasons": narrator.tell(story.ending),
        "match_winner": None if winner is None else roster.side(winner),
        "seeds": [
            (roster.at_move(1).name(seat), seed)
            for seat, seed in zip(senders, hand.seeds, strict=True)
        ],
    }
