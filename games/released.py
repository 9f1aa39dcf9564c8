"""Names that an earlier release offered, forwarded to where they live now.

docs/contributors/python.md says which names are public. The project imports no old one.
"""

import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

from games.hokm.rules import vocabulary as hokm
from games.rules import game, moves, vocabulary

MOVED_MODULES = {
    "games.rules.hokm": "games.hokm.rules",
    "games.rules.pasur": "games.pasur.rules",
    "games.bots.hokm": "games.hokm.bots",
    "games.bots.pasur": "games.pasur.bots",
    "hokm_site.accounts": "accounts",
    "hokm_site.metrics": "common.metrics",
    "hokm_site.ratelimits": "common.ratelimits",
    "hokm_site.text": "common.text",
}
RENAMED_IN_BOTS = {
    "whim": "random_share",
    "doubt": "reading_temperature",
    "mixing": "swaps_per_card",
    "lead_in": "burn_in",
    "hunches": "policy_values",
    "choose_by_hunch": "choose_by_policy",
    "bygones": "earlier_deals",
    "stand_in": "canonical_move",
    "custom": "habit_chance",
    "survey": "describe_outlook",
    "cast": "assign_networks",
}


def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        # `dataclasses.replace` passes the new name as well, so the old one has to win.
        old = {new: kwargs.pop(name) for name, new in RENAMED_IN_BOTS.items() if name in kwargs}
        return function(*args, **kwargs | old)

    return call


class _RenamedInBots(MetaPathFinder):
    """Adds the old names as each module is imported, since importing it early would load Numba."""

    class Loader(SourceFileLoader):
        def exec_module(self, module: Any) -> None:
            super().exec_module(module)
            own = [kind for kind in vars(module).values() if isinstance(kind, type)]
            for old, new in RENAMED_IN_BOTS.items():
                if hasattr(module, new):
                    setattr(module, old, getattr(module, new))
                for kind in own:
                    if kind.__module__ == self.name and hasattr(kind, new):
                        setattr(kind, old, property(attrgetter(new)))
            if self.name == "games.bots.search":
                module.Style.__init__ = _with_old_keywords(module.Style.__init__)
            if self.name == "games.bots.kernel.interface":
                module.Rules.__new__ = _with_old_keywords(module.Rules.__new__)
            if self.name == "games.bots.kernel.inference":
                module.new_walk = _with_old_keywords(module.new_walk)

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name.startswith("games.") and ".bots." in name:
            spec = PathFinder.find_spec(name, path)
            if spec and isinstance(spec.loader, SourceFileLoader):
                spec.loader = self.Loader(name, spec.loader.path)
                return spec
        return None


class _MovedModules(MetaPathFinder, Loader):
    """An old path gives the very module that the new one does, so its classes are the same."""

    def find_spec(self, name: str, *args: object, **kwargs: object) -> ModuleSpec | None:
        for old, new in MOVED_MODULES.items():
            if f"{name}.".startswith(f"{old}."):
                return ModuleSpec(name, self, loader_state=name.replace(old, new, 1))
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


class _JoinedEnum:
    """Answers as one enum did, now that its members belong to several."""

    def __init__(self, *members: StrEnum) -> None:
        self.__members__ = {member.name: member for member in members}
        vars(self).update(self.__members__)

    def __iter__(self) -> Iterator[StrEnum]:
        return iter(self.__members__.values())

    def __len__(self) -> int:
        return len(self.__members__)

    def __getitem__(self, name: str) -> StrEnum:
        return self.__members__[name]

    def __call__(self, value: str) -> StrEnum:
        return list(self)[list(map(str, self)).index(value)]

    def __instancecheck__(self, value: object) -> bool:
        return any(member is value for member in self)


sys.meta_path[:0] = _MovedModules(), _RenamedInBots()
_LOBBY, *_LATER_STAGES = vocabulary.Stage
vars(game).update(
    Stage=_JoinedEnum(_LOBBY, *hokm.HokmStage, *_LATER_STAGES),
    Outcome=_JoinedEnum(vocabulary.Outcome.NORMAL, *hokm.HokmOutcome, vocabulary.Outcome.REDEAL),
)
vars(moves).update(
    Verb=_JoinedEnum(*hokm.HokmVerb, *vocabulary.Verb),
    ORDERS=hokm.ORDERS,
    parse_move=hokm.parse_move,
)
