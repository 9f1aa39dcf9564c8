"""Tournaments in a given state, reached through their routes as real use reaches them."""

from django.test import Client

from games import runner
from games.models import Table
from games.services import resigning
from tests.support.tables import begin, new_user, now_at, play_match
from tournaments.models import Tournament
from tournaments.services import entering, rounds

SHORT = {"match_target_points": 1, "hand_target_tricks": 2, "bot_level": "casual"}
NAMES = ("Ava", "بابک", "Cyrus", "دریا", "Elham", "فرید", "Golnaz", "Hamid", "ایران", "Jaleh")


def browsing(user):
    client = Client()
    client.force_login(user)
    return client


def guests(count):
    return [new_user(NAMES[n] if n < len(NAMES) else f"Guest {n}") for n in range(count)]


class Event:
    """A tournament, as its organiser's browser has it. By default it is Hokm for two."""

    def __init__(self, people=(), organiser=None, **fields):
        self.organiser = organiser or new_user("Omid")
        self.client = browsing(self.organiser)
        usual = {"name": "Yalda Cup", "players": 2, "break_seconds": 0}
        usual |= SHORT if fields.get("game", "hokm") == "hokm" else {"bot_level": "casual"}
        response = self.client.post("/tournaments/new/", usual | fields)
        assert response.status_code == 302, response.content.decode()
        self.path = response.url
        self.pk = self.row.pk
        self.people = guests(people) if isinstance(people, int) else list(people)
        for person in self.people:
            entering.enter(self.pk, person.pk)

    @property
    def row(self):
        return Tournament.objects.get(code=self.path.split("/")[2])

    def post(self, route, user=None, status=302, **data):
        response = (browsing(user) if user else self.client).post(f"{self.path}{route}/", data)
        assert response.status_code == status, response.content.decode()[-1500:]
        return response

    def get(self, route="", user=None, status=200):
        response = (browsing(user) if user else self.client).get(self.path + route)
        assert response.status_code == status, (route, response.status_code)
        return response.content.decode()

    def start(self):
        self.post("start")
        return self

    @property
    def state(self):
        return self.client.get(f"{self.path}state.json").json()

    @property
    def matches(self):
        return self.state["rounds"][-1]

    @property
    def tables(self):
        """Those that are still playing."""
        return list(Table.objects.filter(venue=self.pk, status__in=Table.UNFINISHED).order_by("pk"))

    def entry_of(self, user):
        return self.row.players.get(user=user, is_replaced=False).entry_id

    def player_of(self, user):
        return self.row.players.get(user=user, is_replaced=False).pk

    def standing(self, entry):
        return next(row for row in self.state["entries"] if row["id"] == entry)

    def play_round(self):
        for table in self.tables:
            play_out(table)
        rounds.run_due()

    def resign_round(self):
        """Side 0 wins at every table, with no card played."""
        for table in self.tables:
            resign(table, side=1)
        rounds.run_due()

    def play_to_the_end(self, a_round=None):
        while self.row.stage == "play":
            (a_round or self.play_round)()
        return self.state


def dealt(table):
    return table if now_at(table).table.started_at else begin(table)


def play_out(table, seed=0):
    play_match(dealt(table), seed)
    table.refresh_from_db()
    return table


def resign(table, side):
    for seat, user_id in now_at(dealt(table)).people.items():
        if seat % 2 == side:
            resigning.agree(table.code, user_id)


def seated(table):
    return [seat.user for seat in table.seats.all()]


def run_bots(event):
    while event.row.stage == "play":
        runner.run_due()
        rounds.run_due()
