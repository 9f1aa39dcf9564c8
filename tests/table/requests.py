"""Answering requests to join, as a `Person` does."""

import json

from games.models import JoinRequest


def answer(person, word, **fields):
    """Agree to, or decline, the latest request."""
    return person.post(word, request=JoinRequest.objects.last().pk, **fields)


def offered(person, word):
    """The fields of each such button that the person's menu, or their lobby, has."""
    page = person.sees("" if stage(person) == "lobby" else "sheet/")
    return [json.loads(button["hx-vals"]) for button in page.select(f"[hx-post='{word}/']")]


def stage(person):
    return person.sees().select_one("#table")["data-stage"]
