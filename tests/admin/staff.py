"""Staff, and how they read the admin's pages."""

import csv
import io
import random

from bs4 import BeautifulSoup
from django.contrib.auth.models import Group
from django.test import Client

from games.models import Hand
from games.rules.match import opening_terms
from games.rules.proof import Proof
from games.rules.registry import GAMES
from tests.support.tables import new_user, now_at, play_hand, start_table

HANDS, TABLES, USERS = "/admin/games/hand/", "/admin/games/table/", "/admin/accounts/user/"


def staff_member(group=None, **fields):
    user = new_user("Staff", is_staff=True, **fields)
    if group:
        user.groups.add(Group.objects.get(name=group))
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def body(response):
    return response.getvalue().decode()


def soup(response):
    return BeautifulSoup(body(response), "html.parser")


def text(element):
    return " ".join(element.text.split())


def cards(element):
    return [card["data-card"] for card in element.select("[data-card]")]


def listed(client, path=HANDS, **query):
    """The ids of the rows on a list's page."""
    response = client.get(path, query)
    assert response.status_code == 200
    return [int(link["id"].removeprefix("row-")) for link in soup(response).select(".lead a")]


def act(client, path, action, *rows, query="", **more):
    ticked = [row.pk for row in rows]
    return client.post(f"{path}?{query}", {"action": action, "_selected_action": ticked, **more})


def page_of(client, hand):
    response = client.get(f"{HANDS}{hand.pk}/change/")
    assert response.status_code == 200
    return soup(response)


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def finished_hand(people, *args, seed=0, **kwargs):
    table = start_table(people, *args, secret=seed, **kwargs)
    play_hand(table, seed)
    return Hand.objects.get(pk=now_at(table).hand.pk)


def hand_where(wanted, people, game, options):
    """The first seeded hand that ends as wanted, with these people in every seat."""
    rules, players = GAMES[game], len(people)
    house_rules = rules.options_type.parse(options, players)
    for seed in range(100_000):
        proof, rng = Proof("", f"{seed:032x}{0:032x}", ("",) * players), random.Random(seed)
        terms = opening_terms(players, house_rules, proof.first_draw(rules).first)
        state = rules.deal(terms, proof.deck(rules))
        while state.result is None:
            state = state.apply(state.to_act, rng.choice(state.legal_moves()))
        if wanted(state):
            return finished_hand(people, game, players, options, seed=seed), state
    raise AssertionError("No seeded hand ends that way.")
