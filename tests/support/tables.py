"""Tables in a given state, reached through the services as real play reaches them."""

import itertools
import random
import uuid

from accounts.models import User
from games import runner, snapshots
from games.models import Table
from games.models.company import FIRST_BOTS
from games.rules.proof import Proof
from games.rules.registry import GAMES
from games.services import moves, presence, seating, tables

PASSWORD = "saffron-and-barberries"
WORKER = uuid.uuid4()
_numbers = itertools.count(1)


def new_user(name="Player", **fields):
    """A user whose username is never taken, for tests that share a server."""
    username = fields.pop("username", f"player{next(_numbers)}")
    return User.objects.create_user(username, password=PASSWORD, display_name=name, **fields)


def open_table(people, game="hokm", players=4, options=None, bot_level="casual", **settings):
    """A lobby with these people in seats 0, 1 and so on. The first is the host."""
    rules = GAMES[game]
    house_rules = rules.options_type.parse(options or {}, players)
    setup = tables.Setup(rules, players, house_rules, bot_level, **settings)
    table = tables.host_table(people[0].pk, setup)
    # Shirin, Kaveh, Pari and Nima, by seat.
    Table.objects.filter(pk=table.pk).update(bots=FIRST_BOTS)
    table.bots = FIRST_BOTS
    for number, person in enumerate(people[1:], 1):
        seating.sit(table.code, person.pk, number)
    return table


def hostless_table(seats, options=None, *, policy=tables.PRIVATE, **settings):
    """A Hokm table that is about to start. Each of `seats` is a user or a bot's level."""
    rules = GAMES["hokm"]
    house_rules = rules.options_type.parse(options or {}, len(seats))
    setup = tables.Setup(rules, len(seats), house_rules, "casual", **settings)
    occupants = {number: getattr(seat, "pk", seat) for number, seat in enumerate(seats)}
    return tables.open_table(setup, occupants, policy=policy)


def begin(table):
    """Start it now, as the runner would in a few seconds."""
    tables.start_when_due(table.code, now_at(table).table.version)
    return table


def start_table(people, *args, first=None, secret=0, **kwargs):
    """A started table with bots in the other seats. The same `secret` gives the same first deal."""
    table = open_table(people, *args, **kwargs)
    for attempt in itertools.count():
        chosen = f"{secret:032x}{attempt:032x}"
        drawn = Proof("", chosen, ("",) * table.players).first_draw(table.rules).first
        if first in (None, drawn):
            break
    Table.objects.filter(pk=table.pk).update(next_secret=chosen)
    tables.start(table.code, people[0].pk)
    table.refresh_from_db()
    return table


def now_at(table):
    return snapshots.load(table.code)


def connect(table, user, worker=WORKER):
    """The user is present until the function that this returns is called."""
    socket = presence.Socket(uuid.uuid4(), table.code, user.pk)
    presence.record(worker, table.code, [socket], [])
    return lambda: presence.depart(table.code, [socket.id])


def run_dry():
    while runner.run_due():
        pass


def step(table, rng=random):
    """One person's random legal move, or else whatever the runner has due."""
    snapshot = now_at(table)
    occupant = snapshot.seats.get(snapshot.to_act)
    if occupant and not occupant.bot_level:
        move = rng.choice(snapshot.state.legal_moves())
        moves.move_as_person(table.code, occupant.user_id, snapshot.table.version, str(move))
    else:
        assert runner.run_due(), "The table is stuck."


def play_until(table, reached, seed=0):
    rng = random.Random(seed)
    while not reached(snapshot := now_at(table)):
        step(table, rng)
    return snapshot


def play_hand(table, seed=0):
    return play_until(table, lambda now: now.state.result is not None, seed)


def play_match(table, seed=0):
    return play_until(table, lambda now: now.table.status == Table.Status.FINISHED, seed)
