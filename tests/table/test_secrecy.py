"""What a viewer is sent depends on nothing that they may not see."""

import random
import re

import pytest
from django.utils import translation

from games import snapshots
from games.models import Hand, Move, Table
from games.presenters.frames import render_frame
from tests.setups import SETUPS, cards_seen, reshuffled_with_discards
from tests.support.tables import now_at, play_until, start_table, step

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
LARGEST_PUSH = 7000


def everything_sent(viewer):
    snapshots.forget_all()
    return [CSRF_TOKEN.sub("", viewer.get(path).text) for path in ("", "frame/", "sheet/")]


def redeal(hand, deck, moves):
    Hand.objects.filter(pk=hand.pk).update(deck=list(deck))
    for number, (_, text) in enumerate(moves, 1):
        if text.startswith("discard"):
            Move.objects.filter(hand=hand, number=number).update(text=text)


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_shuffling_the_unseen_cards_changes_no_byte(cast, person, name, players, options):
    table = start_table(cast.four[:players], name, players, options, spectators=True)
    rng = random.Random(1)
    viewers = [(seat, person(cast.four[seat], table)) for seat in (0, 1)]
    viewers.append((None, person(cast.omid, table)))
    for stop in (0, 3, 13, 33):
        now = play_until(table, lambda now, stop=stop: now.move_count >= stop or now.state.result)
        hand, moves = now.hand, now.hand.as_hand_record().moves
        position = (hand.rules, hand.terms, tuple(hand.deck), moves)
        for seat, viewer in viewers:
            sent = everything_sent(viewer)
            assert set(re.findall(r'data-card="(\w+)"', "".join(sent))) <= cards_seen(
                *position, seat
            )
            for secret in (hand.secret, Table.objects.get().next_secret):
                assert secret not in "".join(sent)
            deck, other_moves = reshuffled_with_discards(*position, seat, rng)
            assert deck != tuple(hand.deck)
            redeal(hand, deck, other_moves)
            assert everything_sent(viewer) == sent
            redeal(hand, hand.deck, moves)
        snapshots.forget_all()


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_every_frame_offers_exactly_the_legal_moves_and_is_small(cast, name, players, options):
    for user in cast.four:
        user.display_name = "فاطمه‌السادات حسینی نیشابوری"
        user.save()
    table = start_table(cast.four[:players], name, players, options, hints=True)
    rng = random.Random(2)
    while True:
        now = now_at(table)
        for seat, user_id in now.people.items():
            with translation.override("fa"):
                frame = render_frame(now, user_id)
            legal = map(str, now.state.legal_moves()) if seat == now.to_act else []
            assert sorted(re.findall(r'data-move="([^"]+)"', frame)) == sorted(legal)
            assert len(frame.encode()) < LARGEST_PUSH
        if now.state.result:
            break
        step(table, rng)


def test_a_stranger_sees_no_play_of_a_match_that_allows_no_spectators(cast, person):
    table = start_table(cast.four)
    assert "data-card" not in person(cast.omid, table).get().text
    for path in ("frame/", "sheet/", "draw/", "qr.svg"):
        response = person(cast.omid, table).get(path)
        assert response.status_code == 403
        assert "Ava" not in response.text and "data-card" not in response.text


def test_names_and_chat_stay_text(cast, person):
    cast.ava.display_name = '<img src=x>"&%(a)s'
    cast.ava.save()
    table = start_table(cast.four, first=0)
    person(cast.ava, table).does("chat", text="<script>alert(1)</script>\u202e")
    page = person(cast.babak, table).sees()
    assert page.select_one("#status bdi").text == cast.ava.display_name
    assert [name.text for name in page.select(".said bdi")] == [
        cast.ava.display_name,
        "<script>alert(1)</script>",
    ]
    assert page.select('img[src="x"]') == person(cast.ava, table).sees("sheet/").select("img") == []
