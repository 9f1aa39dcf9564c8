"""Who sits where, from one viewer's chair."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.avatars import default_avatar
from common.text import isolated
from games.models.company import bot_at
from games.presenters import art
from games.presenters.names import bot_name, names_at, nobody
from games.presenters.remarks import remark_at
from games.presenters.words import level_name
from games.rules.game import side_count, side_of
from games.snapshots import Snapshot

# Play passes to the right, so the next seat is on the viewer's right in every language.
PLACES = {
    2: ("bottom", "top"),
    3: ("bottom", "right", "left"),
    4: ("bottom", "right", "top", "left"),
}


class SeatView(NamedTuple):
    number: int
    place: str
    name: Markup
    plain_name: str
    """No other seat has the same."""
    avatar: str
    is_empty: bool
    is_me: bool
    is_ally: bool
    """On the side of whoever sits at the bottom."""
    is_partner: bool
    is_person: bool
    is_host: bool
    is_away: bool
    in_two_browsers: bool
    bot_level: str
    rejected: bool
    hints_taken: int
    former_owners: tuple[str, ...]
    """Who else has held these cards in this hand."""
    remark: str

    @property
    def picture(self) -> Markup:
        if self.is_empty:
            return Markup('<span class="avatar">{}</span>').format(art.icon("plus"))
        return art.face_at_table(self.avatar, bool(self.bot_level), self.remark)

    @property
    def has_stand_in(self) -> bool:
        return self.is_person and bool(self.bot_level)

    @property
    def notes(self) -> list[str]:
        """Who is in the seat and whether they are here, for the list of players."""
        if not self.is_person:
            return [level_name(self.bot_level)] if self.bot_level else []
        notes = [_("Host")] if self.is_host else []
        notes.append(_("Away") if self.is_away else _("Connected"))
        notes += [_("Two browsers")] if self.in_two_browsers else []
        return [*notes, _("Bot playing")] if self.bot_level else notes

    def lobby_notes(self, with_level: bool) -> list[str]:
        facts = {_("You"): self.is_me, _("Host"): self.is_host, _("Away"): self.is_away}
        facts[_("Two browsers")] = self.in_two_browsers
        facts[level_name(self.bot_level)] = with_level and bool(self.bot_level)
        return [note for note, is_so in facts.items() if is_so]


class SideView(NamedTuple):
    number: int
    name: Markup
    is_mine: bool
    pile_place: str
    """Its first seat, going round from the bottom, keeps what it takes."""
    pile_name: Markup


def seat_views(snapshot: Snapshot, user_id: int, bottom: int) -> list[SeatView]:
    players = snapshot.table.players
    names, remark, views = names_at(snapshot), remark_at(snapshot), []
    is_seated = snapshot.seat_of(user_id) is not None
    for number in range(players):
        is_ally = side_of(number, players) == side_of(bottom, players)
        seat = snapshot.seats.get(number)
        owner = seat.user_id if seat else None
        bot = bot_at(snapshot.table.bots, number)
        if seat is None:
            name, avatar = _("Empty seat"), ""
        elif seat.bot_level and owner is None:
            name, avatar = bot_name(bot), bot
        else:
            name, avatar = names[owner or nobody(number)], seat.avatar or default_avatar(number)
        views.append(
            SeatView(
                number=number,
                place=PLACES[players][(number - bottom) % players],
                name=isolated(name),
                plain_name=name,
                avatar=avatar,
                is_empty=seat is None,
                is_me=owner == user_id,
                is_ally=is_ally,
                is_partner=is_ally and is_seated and owner != user_id,
                is_person=owner is not None,
                is_host=owner is not None and owner == snapshot.table.host_id,
                is_away=owner not in (None, user_id) and owner not in snapshot.present,
                in_two_browsers=owner in snapshot.in_two_browsers,
                bot_level=seat.bot_level if seat else "",
                rejected=seat is not None and seat.rejected,
                hints_taken=seat.hints_taken if seat else 0,
                remark=remark.text if remark and remark.seat == number else "",
                former_owners=tuple(
                    bot_name(bot)
                    if former.bot_level
                    else names.get(former.user_id or 0) or _("Former player")
                    for former in snapshot.former_owners
                    if former.seat == number
                ),
            )
        )
    return views


def side_views(seats: list[SeatView], viewer: int | None) -> list[SideView]:
    """By side number."""
    players = len(seats)
    sides = []
    for side in range(side_count(players)):
        members = seats[side :: side_count(players)]
        is_mine = viewer is not None and side_of(viewer, players) == side
        if len(members) == 1:
            name = Markup(_("You")) if is_mine else members[0].name
        elif viewer is None:
            one, other = (member.name for member in members)
            name = Markup(_("%(one)s and %(other)s")) % {"one": one, "other": other}
        else:
            name = Markup(_("Us") if is_mine else _("Them"))
        keeper = min(members, key=lambda seat: PLACES[players].index(seat.place))
        pile_name = keeper.name if viewer is None else name
        sides.append(SideView(side, name, is_mine, keeper.place, pile_name))
    return sides
