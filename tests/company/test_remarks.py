"""Bots speak seldom, to the point, and only of what everybody has seen."""

import random
from copy import copy
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from games.hokm import remarks as hokm
from games.presenters.frames import render_frame
from games.presenters.remarks import GREETINGS, MATCH_LOST, MATCH_WON, remark_at
from games.rules.replay import play_out
from games.services import seating, tables
from tests.rules.table import play, position, random_proof
from tests.setups import SETUPS, reshuffled_with_discards
from tests.support.tables import now_at, play_match, start_table


def moments(now, hands):
    """Each position of some hands of random play, and the deck and moves behind it."""
    rng, game, terms = random.Random(0), now.table.rules, now.state.terms
    for number in range(hands):
        table = copy(now.table)
        table.code = str(number)
        deck = random_proof(terms.players, rng).deck(game, terms.options)
        state, moves = game.deal(terms, deck), []
        while state.to_act is not None:
            moves = [*moves, (state.to_act, str(rng.choice(state.legal_moves())))]
            state = play_out(state, moves[-1:])
            yield replace(now, table=table, state=state, move_count=len(moves)), deck, moves


def said_to(user, table, language="en"):
    with translation.override(language):
        frame = BeautifulSoup(render_frame(now_at(table), user.pk), "html.parser")
    assert not frame.select(".said")
    assert not frame.select("[data-say] [data-remark]")
    return [
        (face.find_parent(attrs={"data-name": True})["data-name"], face["data-remark"])
        for face in frame.select("[data-remark]")
    ]


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_remarks_are_rare_and_the_same_whatever_the_hidden_cards(cast, name, players, options):
    start = now_at(start_table([cast.ava], name, players, options))
    game, terms, rng, spoken = start.table.rules, start.state.terms, random.Random(1), 0
    for now, deck, moves in moments(start, hands=30):
        remark = remark_at(now)
        spoken += remark is not None
        if remark or rng.random() < 0.02:
            other_deck, other_moves = reshuffled_with_discards(game, terms, deck, moves, None, rng)
            other = play_out(game.deal(terms, other_deck), other_moves)
            assert remark_at(replace(now, state=other)) == remark
        assert remark is None or remark.seat != 0
    assert 0 < spoken <= 2 * 30


def test_one_bot_greets_each_viewer_in_their_own_language(cast):
    table = start_table([cast.ava, cast.babak], spectators=True)
    ((speaker, greeting),) = said_to(cast.ava, table)
    assert speaker in ("Pari (bot)", "Nima (bot)")
    assert said_to(cast.omid, table) == [(speaker, greeting)]
    ((_, persian),) = said_to(cast.babak, table, "fa")
    with translation.override("fa"):
        assert persian == translation.gettext(greeting) != greeting
    assert greeting in GREETINGS


def test_the_last_word_suits_the_speakers_side(cast):
    table = start_table([cast.ava], players=2, options={"hand_target_tricks": 2})
    end = play_match(table)
    remark = remark_at(end)
    if end.table.winner == 1:
        assert remark.text in MATCH_WON
    else:
        assert remark.text in MATCH_LOST


def test_a_stand_in_and_a_table_with_no_chat_are_silent(cast):
    people = start_table(cast.four)
    seating.put_bot(people.code, cast.ava.pk, 0)
    quiet = start_table([cast.ava])
    tables.set_courtesies(quiet.code, cast.ava.pk, {"chat": False})
    assert said_to(cast.ava, people) == said_to(cast.ava, quiet) == []


def test_a_ruff_is_mourned_by_the_opponents_whom_it_beat():
    hand = position(trump="H", hands=["AS 3D", "2H 4D", "5H 5D", "9H 6D"])
    found = {
        lines: speakers
        for speakers, lines, _ in hokm.occasions(play(hand, "AS 2H 5H 9H").view(None))
    }
    assert found == {hokm.OVERRUFFED: [2], hokm.ACE_RUFFED: [0], hokm.RUFFED: [3]}
