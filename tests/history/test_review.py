"""When the review is worked out, and how it is told. tests/bots holds what it finds."""

import pytest
from django.core.cache import cache

from games import bots
from games.bots import coach, review
from games.hokm.rules.vocabulary import parse_move
from games.rules.story import Event
from games.views.history import thinking
from tests.history.pages import browsing, upload, words_of
from tests.history.records import one_hand

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def asked(monkeypatch):
    """The seats of each review that was worked out. Only seat 0 ever slips."""
    asked = []

    def review_hand(dealt, moves, seats):
        asked.append(seats)
        slip = review.Slip(5, 0, parse_move("play 7H"), parse_move("play 9S take 2C"), 0.4)
        return [slip] if seats in (None, (0,)) else []

    monkeypatch.setattr(review, "review_hand", review_hand)
    monkeypatch.setattr(coach, "explain", lambda *moves: Event("keep_the_jack"))
    monkeypatch.setattr(bots, "is_warm", lambda: True)
    yield asked
    cache.clear()


@pytest.fixture
def address():
    return f"{upload(one_hand('pasur', 2)[0]).redirect_chain[-1][0]}review/"


def test_a_slip_names_the_move_the_better_one_the_cost_and_why(asked, address):
    response = browsing().get(address, headers=HTMX)
    assert words_of(response.text).startswith(
        "Move 5 Cost: about 0.40 points Player 1 chose 7 of Hearts. "
        "The expert would choose 9 of Spades taking 2 of Clubs. A jack would find no scoring card"
    )
    assert "Well played" in browsing().get(address, {"seat": 1}).text


def test_a_review_is_worked_out_on_request_and_only_once(asked, address):
    assert asked == []
    for seat in "", "1", "", "1":
        browsing().get(address, {"seat": seat})
    assert asked == [None, (1,)]


def test_the_page_asks_again_while_the_bots_compile_or_review_another_hand(
    asked, address, monkeypatch
):
    with thinking.turn:
        busy = browsing().get(address)
    monkeypatch.setattr(bots, "is_warm", lambda: False)
    for response in busy, browsing().get(address):
        assert response.status_code == 202
        assert f'hx-get="{address}"' in response.text
    assert asked == []


def test_too_many_reviews_and_a_wrong_seat_are_refused_in_words(asked, address):
    client = browsing()
    assert "no such seat" in client.get(address, {"seat": 2}, headers=HTMX).text
    for _ in range(61):
        cache.clear()
        response = client.get(address, headers=HTMX)
    assert (response.status_code, len(asked)) == (429, 60)
    assert words_of(response.text) == "That is a lot of reviews. Try again in ten minutes."
