"""Each game's part in the history. Its cloth is `templates/games/NAME/replay.html`."""

from typing import Any

from games.presenters.history.chronicles.chronicle import Chronicle
from games.presenters.history.chronicles.hokm import HokmChronicle
from games.presenters.history.chronicles.pasur import PasurChronicle

CHRONICLES: dict[str, Chronicle[Any]] = {it.name: it for it in (HokmChronicle(), PasurChronicle())}
