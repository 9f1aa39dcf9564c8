"""How a hand is held, and what the table sounds like."""

import random
from itertools import groupby, pairwise

import pytest

from games.hokm.rules.options import HokmOptions
from games.hokm.rules.state import open_hand
from games.hokm.senses import arrange, sounds
from games.rules.cards import DECK, suit_of, without
from games.rules.game import Terms, side_count


def states(players, seed):
    rng = random.Random(seed)
    pack = without(DECK, "2D") if players == 3 else DECK
    terms = Terms(players, HokmOptions(), 0, (0,) * side_count(players))
    state = open_hand(terms, tuple(rng.sample(pack, len(pack))))
    while not state.result:
        state = state.apply(state.to_act, rng.choice(state.legal_moves()))
        yield state


def colours_touch(cards):
    reds = [suit in "HD" for suit, _ in groupby(map(suit_of, cards))]
    return len(set(reds)) == 2 and any(one == other for one, other in pairwise(reds))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_colours_alternate_and_cards_move_only_when_they_would_not(players):
    moved = 0
    for seed in range(30):
        for before, after in pairwise(states(players, seed)):
            hand = arrange(after.view(1))
            assert sorted(hand) == sorted(after.hands[1])
            assert not colours_touch(hand)
            unmoved = tuple(card for card in arrange(before.view(1)) if card in hand)
            if before.stage == "play" and hand != unmoved:
                moved += 1
                assert colours_touch(unmoved)
    assert moved


def test_everybody_hears_the_same_and_a_ruff_a_trick_and_a_kot_each_have_their_sound():
    ever = set()
    for seed in range(60):
        for state in states(4, seed):
            (heard,) = {tuple(sounds(state.view(seat))) for seat in (None, 0, 1, 2, 3)}
            ever.update(heard)
            assert ("gather" in heard) == bool(state.past_tricks and not state.trick)
            assert ("fanfare" in heard) == bool(state.result and 0 in state.tally.tricks)
            if len(state.trick) == 2:
                led, second = map(suit_of, state.trick)
                assert ("strike" in heard) == (second == state.trump != led)
    assert ever == {"card", "strike", "gather", "fanfare"}
