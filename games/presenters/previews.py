"""What a chat app shows of a link. It is in the host's language, whoever fetches it."""

from typing import NamedTuple

from django.conf import settings
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from common.text import digits
from games.models import Hand, Table
from games.presenters.face import Face
from games.presenters.faces import FACES
from games.presenters.roster import roster_of
from games.presenters.words import listed
from games.rules.registry import DEFAULT_GAME


class Preview(NamedTuple):
    language: str
    site: str
    title: str
    description: str
    image: str


def host_of(table: Table) -> User | None:
    # Not `table.host`, which would stay on a row that every viewer shares.
    return User.objects.filter(pk=table.host_id).first() if table.host_id else None


def hosts_language(table: Table) -> str:
    """The one that the host has chosen, or else the one that the table was opened in."""
    host = host_of(table)
    chosen = host.preferences.get("language") if host else None
    return str(chosen or table.language or settings.LANGUAGE_CODE)


def face_of(game: str) -> Face:
    """A damaged table may name a game that the site does not have."""
    return FACES.get(game) or FACES[DEFAULT_GAME.name]


def game_title(game: str, players: int) -> str:
    return _("%(game)s for %(count)s") % {"game": face_of(game).title, "count": digits(players)}


def picture_of(game: str) -> str:
    return face_of(game).asset("preview.jpg") or static("img/icon-512.png")


def invitation(table: Table) -> str:
    """Who invites, and to what, in the reader's language."""
    host, game = host_of(table), game_title(table.game, table.players)
    if host is None:
        return _("You are invited to %(game)s") % {"game": game}
    return _("%(name)s invites you to %(game)s") % {"name": _apart(host.name), "game": game}


def table_preview(table: Table) -> Preview:
    # A chat keeps a preview for good, so it says nothing of how the match stands.
    with translation.override(language := hosts_language(table)):
        description = _("Open the link, type your name and sit down. There is nothing to install.")
        return Preview(language, _("Hokm"), invitation(table), description, picture_of(table.game))


def hand_preview(hand: Hand) -> Preview:
    with translation.override(language := hosts_language(hand.table)):
        host, game = host_of(hand.table), game_title(hand.game, hand.players)
        if host:
            names = {"game": game, "name": _apart(host.name)}
            title = _("A hand of %(game)s at the table of %(name)s") % names
        else:
            title = _("A hand of %(game)s") % {"game": game}
        roster = roster_of(hand)
        players = listed(_apart(roster.owner(seat).name) for seat in range(hand.players))
        description = _("Watch it card by card. The players: %(names)s") % {"names": players}
        return Preview(language, _("Hokm"), title, description, picture_of(hand.game))


def _apart(name: str) -> str:
    """These marks do in plain text what <bdi> does in markup."""
    return f"\u2068{name}\u2069"
