"""What a game supplies so that the pages can show it. See docs/contributors/adding-a-game.md."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.text import digits
from games.presenters import words
from games.presenters.occasions import Occasion
from games.presenters.sounds import Sound
from games.rules.cards import Cards
from games.rules.moves import Move
from games.rules.options import Options
from games.rules.registry import PLUGINS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Words: TypeAlias = Mapping[str, "StrOrPromise"]


class OptionWords(NamedTuple):
    label: "StrOrPromise"
    help: "StrOrPromise" = ""
    conflict: "StrOrPromise" = ""
    """Why the rules may refuse a value that is within its bounds."""


class HouseRule(NamedTuple):
    label: str
    value: str
    help: str
    is_default: bool


@dataclass(frozen=True, slots=True)
class Scene:
    """One picture of a replay. Its keys name the elements of the game's `replay.html`."""

    zones: Mapping[str, Cards]
    """The cards in each `data-zone`, in order. Any other card is out of sight."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """What each `data-text` says."""
    flags: tuple[str, ...] = ()
    """The `data-when` elements that show."""
    lit: Cards = ()


class Badge(NamedTuple):
    """A word under a seat's name."""

    text: str
    kind: str = "badge"
    """Its classes."""
    read_first: str = ""
    """For a screen reader alone."""
    has_crown: bool = False


class Share(NamedTuple):
    """One player's part in one finished hand."""

    side: int
    was_declarer: bool
    trump: str
    outcome: str
    winner: int | None
    points: Sequence[int]
    tallies: Mapping[str, Sequence[int]]

    @property
    def won(self) -> bool:
        return self.winner == self.side


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


def counted_values(counts: Counter[str], name: str) -> dict[str, int]:
    """How often each value was counted, under keys such as `bid 120`."""
    keys = (key for key in sorted(counts) if key.startswith(f"{name} ") and counts[key])
    return {key.removeprefix(f"{name} "): counts[key] for key in keys}


class Feat(NamedTuple):
    """The words for what a game's players boast of beside wins, which standings count."""

    name: "StrOrPromise"
    given: "StrOrPromise"
    taken: "StrOrPromise"


class Face(ABC):
    name: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    blurb: ClassVar["StrOrPromise"]
    showcase: ClassVar[Cards] = ("JC", "QD", "KH", "AS")
    """The cards in the picture of its links, which `tools.draw_previews` draws."""
    declarer_label: ClassVar["StrOrPromise"]
    declarer_wins_label: ClassVar["StrOrPromise"]
    option_words: ClassVar[Mapping[str, OptionWords]]
    match_lengths: ClassVar[tuple[int, ...]] = ()
    """The targets that quick play offers, beside the default."""
    quick_length: ClassVar[int | None] = None
    """Quick play's target at first, where the default makes too long a match."""
    form_lengths: ClassVar[tuple[int, ...]] = ()
    """The targets that the host's form offers with one tap."""
    new_card_label: ClassVar["StrOrPromise"] = gettext_lazy("%(card)s, just drawn")
    """What a screen reader calls one of the `new_cards`."""
    tally_labels: ClassVar[Words] = {}
    """A list of hands that has room for one tally shows the last."""
    feat: ClassVar[Feat | None] = None
    outcome_names: ClassVar[Words] = {}
    call_names: ClassVar[Words] = {}
    """Those beyond the four suits."""
    usual: ClassVar[tuple[str, ...]] = ()
    """The outcomes and calls that the dashboard plots even before one has happened."""

    phrases: ClassVar[Words]
    """By kind of event, what a replay says. An event that is not here goes unsaid."""
    reasons: ClassVar[Words]
    """By kind of event, how the admin's page explains a hand's result."""
    advice: ClassVar[Words] = {}
    """By kind of reason that the game's own coach gives, what it says."""
    themes: ClassVar[Words] = {}
    """The names of its coach's themes for puzzles."""
    lesson_deal: ClassVar[str] = ""
    """The key whose shuffle is the first lesson's hand. A game with no lesson has none."""
    refusals: ClassVar[Words] = {}
    """By the cause or code of the game's own errors, what a player is told at the table."""
    faults: ClassVar[Words] = {}
    """The same errors, as they are told of a record that was opened from a file."""

    @property
    def levels(self) -> list[str]:
        return [level for level in words.LEVELS if PLUGINS[self.name].level_for(level) == level]

    @property
    def has_levels(self) -> bool:
        return len(self.levels) > 1

    @abstractmethod
    def scene(self, state: Any) -> Scene:
        """The cloth just after a move, with what that move did still in sight."""

    def cleared(self, state: Any) -> Scene:
        """The cloth of a finished hand, behind its result."""
        return self.scene(state)

    def arrange(self, view: Any) -> Cards:
        """The viewer's cards, from left to right."""
        return tuple(view.cards)

    def badges(self, view: Any) -> Mapping[int, Badge]:
        """By seat."""
        return {}

    def sounds(self, view: Any) -> Sequence[Sound]:
        """What the last move sounds like. It must be the same for every viewer."""
        return [Sound.CARD]

    def occasions(self, view: Any) -> Iterable[Occasion]:
        """What a bot might say of the last move, the best first. The view is a spectator's."""
        return []

    def lesson(self, view: Any) -> str:
        """The rule that a newcomer is told on this turn of the first lesson, if any."""
        return ""

    def counts(self, share: Share) -> Mapping[str, int]:
        """What one hand adds to its player's career. A key such as `bid 120` counts each value."""
        return {}

    def figures(self, counts: Counter[str]) -> list[Figure]:
        """What this game's players want to know of their own play, beyond wins."""
        return []

    def feats(self, share: Share) -> int:
        """How many of its `feat` a side gave in a hand. Every other side took as many."""
        return 0

    def new_cards(self, view: Any) -> Cards:
        """The cards that have just joined the viewer's hand, which the table marks."""
        return ()

    def move_name(self, move: Move) -> str:
        return words.card_name(move.card)

    def outcome_name(self, outcome: str) -> str:
        return str(self.outcome_names.get(outcome) or words.OUTCOMES[outcome])

    def call_name(self, call: str) -> str:
        return str(self.call_names.get(call) or words.SUITS[call])

    def shows_tally(self, name: str, amount: int) -> bool:
        """False where an amount means that the side has no such figure."""
        return True

    def template(self, part: str) -> str:
        return f"{self.name}/{part}.html"

    def asset(self, name: str) -> str:
        """The address of one of the game's own static files, or "" if it has no such file."""
        return _address_of(f"{self.name}/{name}")

    def house_rules(self, options: Options, players: int | None = None) -> list[HouseRule]:
        rules = []
        for spec in options.in_force(players):
            value, about = getattr(options, spec.name), self.option_words[spec.name]
            shown = digits(value) if spec.bounds else _("On") if value else _("Off")
            rules.append(HouseRule(str(about.label), shown, str(about.help), value == spec.default))
        return rules


@cache
def _address_of(path: str) -> str:
    return static(path) if finders.find(path) else ""
