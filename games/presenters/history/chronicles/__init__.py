"""Each game's part in the history. Its cloth is `templates/games/NAME/replay.html`."""

from typing import Any

from games.hokm.chronicle import HokmChronicle
from games.pasur.chronicle import PasurChronicle
from games.presenters.history.chronicles.chronicle import Chronicle

CHRONICLES: dict[str, Chronicle[Any]] = {it.name: it for it in (HokmChronicle(), PasurChronicle())}
