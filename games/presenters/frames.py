"""The HTML of `#table`, which the page and every push share."""

from functools import partial

from django.template.loader import render_to_string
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
    context = {"t": table, "view": table.view, **({} if drawn else _UNDRAWN)}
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
