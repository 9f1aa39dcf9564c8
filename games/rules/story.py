"""A hand, told once as data. The `replay` command, the replay page and the admin each word it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple


class Event:
    """Something that happened. Its kind chooses a sentence, which its facts fill.

    The fact `seat` is who did it, and `side` is a side. Cards are a tuple, or one alone.
    """

    def __init__(self, kind: str, **facts: Any) -> None:
        self.kind, self.facts = kind, facts


class Chapter(NamedTuple):
    heading: Event
    turns: Sequence[Sequence[Event]]
    """One for each move: the move itself, and then whatever it brought about."""


class Story(NamedTuple):
    """It holds every card, so a page may word it only once the hand is over."""

    opening: Sequence[Event]
    chapters: Sequence[Chapter]
    ending: Sequence[Event] = ()
    """How a finished hand was decided, and why. It explains the result, and never decides it."""

    def events(self) -> Iterator[Event]:
        yield from self.opening
        for heading, turns in self.chapters:
            yield heading
            yield from (event for turn in turns for event in turn)
        yield from self.ending

    def in_lines(self, lines: Mapping[str, str]) -> tuple[str, ...]:
        """The events that have a line, in plain text."""
        return tuple(
            lines[event.kind].format_map({name: _plain(fact) for name, fact in event.facts.items()})
            for event in self.events()
            if event.kind in lines
        )


def _plain(fact: object) -> object:
    return " ".join(fact) or "none" if isinstance(fact, tuple) else fact
