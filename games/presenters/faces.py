"""Every game's face, and the words of all the games together."""

from collections import ChainMap
from pkgutil import resolve_name
from typing import Any

from games.presenters import words
from games.presenters.face import Face
from games.rules.errors import RuleError
from games.rules.registry import PLUGINS
from games.rules.vocabulary import Outcome

FACES: dict[str, Face] = {name: resolve_name(plugin.face)() for name, plugin in PLUGINS.items()}


def of_all_games(attribute: str) -> dict[str, Any]:
    """One of a face's tables of words, joined over the games in their order."""
    return dict(ChainMap(*(getattr(face, attribute) for face in reversed(FACES.values()))))


CALLS = words.SUITS | of_all_games("call_names")
OUTCOMES = {Outcome.NORMAL: ""} | of_all_games("outcome_names") | words.OUTCOMES
_REFUSALS = words.REFUSALS | of_all_games("refusals")


def refusal(error: RuleError) -> str:
    return str(_REFUSALS.get(error.cause) or _REFUSALS.get(error.code, error.message))
