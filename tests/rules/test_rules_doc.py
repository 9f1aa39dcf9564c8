import json
from pathlib import Path

import pytest

from games.rules.registry import GAMES

DOC = (Path(__file__).parents[2] / "docs/players/rules.md").read_text(encoding="utf-8")
SHIPPED = [name for name, game in GAMES.items() if game.__module__.startswith("games.")]


@pytest.mark.parametrize("name", SHIPPED)
def test_every_option_is_documented_with_its_default_and_range(name):
    for spec in GAMES[name].options_type.specs():
        bounds = " {} to {} |".format(*spec.bounds) if spec.bounds else ""
        assert f"| `{spec.name}` | {json.dumps(spec.default)} |{bounds}" in DOC
