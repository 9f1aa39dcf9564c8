"""The HTML of `#table`, which the page and every push share."""

from functools import partial

from django.template.loader import render_to_string
from django.utils.translation import get_language
from markupsafe import Markup

from games.presenters import art
from games.presenters.names import names_at
from games.presenters.tables import OUTSIDE, TableView, table_view
from games.services.talk import PHRASES
from games.snapshots import Snapshot

# A push names its cards and the page draws them, which keeps a crowded table's push small.
_UNDRAWN = {
    "card": partial(art.card, drawn=False),
    "held_card": partial(art.held_card, drawn=False),
    "held_cards": partial(art.held_cards, drawn=False),
}


def render_table(table: TableView, *, drawn: bool = True) -> Markup:
    if table.stage == OUTSIDE:
        template = "table/waiting.html"
    elif table.view:
        template = table.face.template("table")
    elif table.resigned:
        template = "table/resigned.html"
    elif table.is_closed:
        template = "table/closed.html"
    else:
        template = "table/damaged.html" if table.is_damaged else "table/lobby.html"
    names = {"view": table.view, "actor": table.actor, "sides": table.sides_from_mine}
    context = {"t": table, **names, **({} if drawn else _UNDRAWN)}
    return Markup(render_to_string(template, context, using="jinja2"))


def render_chat(snapshot: Snapshot, user_id: int, after: int) -> Markup:
    lines = [line for line in snapshot.chat if line.id > after]
    if not (lines and snapshot.table.chat and snapshot.admits(user_id)):
        return Markup()
    context = {"lines": lines, "user_id": user_id, "phrases": PHRASES, "names": names_at(snapshot)}
    return Markup(render_to_string("table/chat_lines.html", context, using="jinja2"))


def render_frame(snapshot: Snapshot, user_id: int, chat_after: int = 0) -> str:
    """The whole table, and the chat lines that this viewer has not had."""
    table = render_table(table_view(snapshot, user_id), drawn=False)
    return str(table + render_chat(snapshot, user_id, chat_after))


class Frames:
    """One push's frames. Spectators whom the table treats alike share one in each language."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.revision = snapshot, snapshot.revision
        self.headline = (snapshot.table.version, snapshot.chat[-1:])
        """It changes with play and with chat."""
        self._rendered: dict[object, str] = {}
        self._known = snapshot.insiders.union(
            map(int, snapshot.table.departures),
            snapshot.table.barred,
            (owner.user_id or 0 for owner in snapshot.former_owners),
            (line.user_id for line in snapshot.chat),
            snapshot.door.names,
        )

    def is_anybody(self, user_id: int) -> bool:
        """Whether the table has nothing to say to this viewer in particular."""
        venue = self.snapshot.venue_for(user_id)
        return user_id not in self._known and not (venue and venue.singles_out(user_id))

    def of(self, user_id: int, chat_after: int = 0) -> str:
        who = None if self.is_anybody(user_id) else user_id
        key = (who, self.snapshot.venue_for(user_id) is None, get_language(), chat_after)
        if key not in self._rendered:
            self._rendered[key] = render_frame(self.snapshot, user_id, chat_after)
        return self._rendered[key]
