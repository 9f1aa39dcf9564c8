"""A hand's events as sentences, with names, cards and digits filled in for the reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from common.text import say
from games.presenters.art import chips
from games.presenters.face import Face, Words
from games.presenters.roster import Roster
from games.rules.story import Event

_BLANK = re.compile(r"%\((\w+)\)s")


@dataclass(frozen=True, slots=True)
class Narrator:
    face: Face
    roster: Roster
    sentences: Words

    def tell(self, events: Sequence[Event], move: int = 1, *, by_bot: bool = False) -> list[Markup]:
        """Seats go by their owners at this move. `by_bot` is about the first event, the move."""
        told = []
        for event in events:
            if sentence := str(self.sentences.get(event.kind, "")):
                blanks, stood_in = _BLANK.findall(sentence), by_bot and event is events[0]
                parts = {blank: self._fill(blank, event, move, stood_in) for blank in blanks}
                told.append(say(sentence, **parts))
        return told

    def _fill(self, blank: str, event: Event, move: int, by_bot: bool) -> object:
        if blank == "name":
            return self.roster.at_move(move).mover(event.facts["seat"], by_bot=by_bot)
        match blank, event.facts[blank]:
            case "side", side:
                return self.roster.side(side)
            case "call", call:
                return self.face.call_name(call)
            case "outcome", outcome:
                return self.face.outcome_name(outcome)
            case _, str(card):
                return chips(card)
            case _, tuple(cards):
                return chips(*cards)
        return event.facts[blank]
