"""House rules. A game lists its options as the fields of a dataclass."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Self, TypeAlias

from games.rules.errors import BadOptions, quote

OptionValue: TypeAlias = int | bool
_OF_AN_EVENT = ("fixed_length", "duplicate")


@dataclass(frozen=True, slots=True)
class OptionSpec:
    name: str
    default: OptionValue
    bounds: tuple[int, int] | None
    """The least and the most that a number may be. A switch has none."""
    needs: str = ""
    """The switch without which this option has no effect."""
    players: tuple[int, ...] = ()
    """The numbers of players at which it has an effect, if not all."""
    ticked: bool = False
    """The host's form starts with it on. It is off by default, and written down only when on."""
    step: int = 1
    """A number must be a multiple of this."""

    def suits(self, players: int) -> bool:
        return not self.players or players in self.players

    def check(self, value: object) -> None:
        if self.bounds is None:
            if not isinstance(value, bool):
                raise BadOptions(
                    f"{self.name} must be true or false, not {quote(value)}.", option=self.name
                )
        elif type(value) is not int or not self.bounds[0] <= value <= self.bounds[1]:
            least, most = self.bounds
            raise BadOptions(
                f"{self.name} must be a whole number from {least} to {most}, not {quote(value)}.",
                option=self.name,
            )
        elif value % self.step:
            raise BadOptions(
                f"{self.name} must be a multiple of {self.step}, not {value}.", option=self.name
            )


def number(
    default: int,
    least: int,
    most: int,
    *,
    step: int = 1,
    needs: str = "",
    players: tuple[int, ...] = (),
) -> int:
    about = {"bounds": (least, most), "step": step, "needs": needs, "players": players}
    return field(default=default, metadata=about)


def switch(
    default: bool, *, needs: str = "", players: tuple[int, ...] = (), ticked: bool = False
) -> bool:
    return field(default=default, metadata={"needs": needs, "players": players, "ticked": ticked})


@dataclass(frozen=True, slots=True)
class Options:
    """Options are checked when they are made, so a value of this type is always valid."""

    match_target_points: int
    # Whoever runs an event sets these two. They are no house rules, so no form offers them.
    fixed_length: bool = field(default=False, kw_only=True, repr=False)
    """The match lasts a number of hands, so no score ends it or changes how a hand is played."""
    duplicate: bool = field(default=False, kw_only=True, repr=False)
    """Other tables play these deals too, so no hand's terms depend on how the last one went."""

    def __post_init__(self) -> None:
        for spec in self.specs():
            spec.check(getattr(self, spec.name))
        for name in _OF_AN_EVENT:
            OptionSpec(name, False, None).check(getattr(self, name))
        self.check_together()

    @classmethod
    def specs(cls) -> tuple[OptionSpec, ...]:
        return tuple(
            OptionSpec(option.name, option.default, **{"bounds": None, **option.metadata})  # type: ignore[arg-type]
            for option in fields(cls)
            if option.name not in _OF_AN_EVENT
        )

    @classmethod
    def parse(cls, given: Mapping[str, Any], players: int) -> Self:
        names = [option.name for option in fields(cls) if option.name not in _OF_AN_EVENT]
        for name in given:
            if name not in names and name not in _OF_AN_EVENT:
                raise BadOptions(f"No option is called {quote(name)}. Try: {', '.join(names)}.")
        options = cls(**given)
        options.check_for(players)
        return options

    def in_force(self, players: int | None = None) -> list[OptionSpec]:
        """The options that can make a difference, beside the others and for so many players."""
        return [
            spec
            for spec in self.specs()
            if (players is None or spec.suits(players))
            and (not spec.needs or getattr(self, spec.needs))
        ]

    def for_event(self, *, fixed_length: bool = False, duplicate: bool = False) -> Self:
        return replace(self, fixed_length=fixed_length or duplicate, duplicate=duplicate)

    def is_reached_by(self, points: int) -> bool:
        """Whether one side's score ends the match, provided that somebody leads."""
        return points >= self.match_target_points

    def check_together(self) -> None:
        """Refuse values that are each allowed, but not side by side."""

    def check_for(self, players: int) -> None:
        """Refuse values that do not suit this number of players."""

    def as_json(self) -> dict[str, OptionValue]:
        # A match from before a ticked option existed keeps the very record that it had.
        unsaid = {spec.name for spec in self.specs() if spec.ticked}.union(_OF_AN_EVENT)
        return {name: value for name, value in asdict(self).items() if value or name not in unsaid}
