"""What a tournament's players are called, so that no two can be taken for each other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import pgettext
from markupsafe import Markup

from accounts.avatars import default_avatar
from common.text import Marked, digits, isolated
from games.models.company import BOTS
from games.presenters.names import told_apart
from tournaments.models import Entry, Player, Tournament


class Person(NamedTuple):
    player: Player
    name: str
    avatar: str


class Team(NamedTuple):
    entry: Entry
    people: list[Person]

    @property
    def id(self) -> int:
        return self.entry.pk

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    @property
    def name(self) -> Markup:
        return Markup(pgettext("between two partners", " & ")).join(map(isolated, self.names))

    @property
    def plain_name(self) -> str:
        return pgettext("between two partners", " & ").join(
            f"\u2068{name}\u2069" for name in self.names
        )


def read_players(tournament: Tournament) -> list[Player]:
    return list(tournament.players.select_related("user"))


def people(players: Sequence[Player]) -> dict[int, Person]:
    """By player id, in the reader's language. Of two namesakes, the newer account has a number."""
    typed = {
        one.user_id or -one.pk: one.user.name if one.user else "" for one in players if not one.bot
    }
    names, named = told_apart(typed, {}), {}
    bots: Counter[str] = Counter()
    for player in players:
        if player.bot:
            bots[player.bot] += 1
            number = f" {digits(bots[player.bot])}" if bots[player.bot] > 1 else ""
            name = Marked.of(str(BOTS[player.bot]), pgettext("after a name", "bot") + number)
            named[player.pk] = Person(player, name, player.bot)
        else:
            avatar = player.user.shown_avatar if player.user else default_avatar(player.pk)
            named[player.pk] = Person(player, names[player.user_id or -player.pk], avatar)
    return named


def teams(entries: Sequence[Entry], named: dict[int, Person]) -> dict[int, Team]:
    by_entry = defaultdict(list)
    for person in sorted(named.values(), key=lambda person: person.player.chair):
        if not person.player.is_replaced:
            by_entry[person.player.entry_id].append(person)
    return {entry.pk: Team(entry, by_entry[entry.pk]) for entry in entries}
