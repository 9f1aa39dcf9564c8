"""What the search makes of Shelem's bids, hidden cards and score. See also tests/bots/."""

from dataclasses import replace

import numpy as np
import pytest

from games.bots import choose
from games.bots.arena import PLAYERS, Contest
from games.bots.engine import engine_for, mask_of
from games.bots.kernel.interface import THROWN
from games.bots.review import review_hand
from games.bots.search import Search, Style
from games.rules.match import match_winner, score_after
from games.shelem.bots.guessing import codes
from games.shelem.rules.tricks import suit_of
from tests.bots.positions import random_hand
from tests.bots.test_guessing import casual, guesses, sizes
from tests.shelem.hands import SHELEM
from tests.shelem.test_bots import HAKEM, LED, MIDDLING, STRONG, WEAK, WON, after

ENGINE = engine_for("shelem")


def cards_like(is_wanted, trump=None):
    return mask_of(code for card, code in codes(trump).items() if is_wanted(card))


def guessed_counts(state, mask):
    worlds, weights = guesses(state, worlds=600)
    return weights @ sizes(worlds["hands"] & mask)


def test_no_guess_gives_a_seat_a_suit_that_it_lacks_and_a_joker_is_a_trump():
    checked = 0
    for seed in range(10):
        state = random_hand("shelem", 4, {"jokers": True}, seed)[0][-14]
        hands, trump = guesses(state, worlds=20)[0]["hands"], state.trump
        for trick in state.past_tricks:
            led = suit_of(trick.cards[0], trump)
            suit = cards_like(lambda card: suit_of(card, trump) == led, trump)  # noqa: B023
            for place, card in enumerate(trick.cards):
                if suit_of(card, trump) != led:
                    assert not (hands[:, (trick.leader + place) % 4] & suit).any()
                    checked += 1
    assert checked > 20


def test_a_bidder_is_guessed_to_hold_more_aces_than_a_seat_that_passed():
    aces = cards_like(lambda card: card[0] == "A")
    bidder, passer, *_ = guessed_counts(after("bid 125, pass", {2: WEAK}), aces)
    assert bidder > passer + 0.4


def test_a_jump_is_read_as_a_better_hand_than_the_lowest_bid():
    tops = cards_like(lambda card: card[0] in "AK")
    low, high = (guessed_counts(after(f"bid {bid}", {1: WEAK}), tops)[0] for bid in (100, 125))
    assert high > low + 0.3


def test_the_hakem_is_guessed_to_have_kept_many_trumps_and_discarded_none():
    state = after(LED, {**HAKEM, 1: "2S 4S 9S 3H 6H 3D 7D 8D 9D 7C 8C 9C"})
    trumps = guessed_counts(state, cards_like(lambda card: card[1] == "H"))
    assert trumps[0] > max(trumps[2], trumps[3]) + 1.5
    assert trumps[THROWN] < 0.1


@pytest.mark.parametrize("score", [(0, 0), (640, 0), (0, 655), (-600, 0), (650, 650)])
def test_a_hand_that_ends_the_match_is_worth_more_than_its_points(score):
    for seed in range(6):
        before, last = random_hand("shelem", 4, {"match_target_points": 660}, seed, casual)[0][-2:]
        if not last.trump:
            continue
        state = replace(before, terms=replace(before.terms, score=score))
        view, points = state.view(state.to_act), last.result.points
        search = Search(view, ENGINE.picture(view), Style(1, 1, 1), seed=0)
        worth = search.run(search.encode(list(view.legal)))[1][0, 0]
        winner = match_winner(score_after(state.terms, last.result), state.options)
        prize = worth - (points[view.side] - points[1 - view.side])
        assert np.sign(prize) == (0 if winner is None else 1 if winner == view.side else -1)


def test_a_review_finds_a_wild_bid_and_a_timid_pass():
    (wild,) = review_hand(after("", {0: MIDDLING}), [(0, "bid 160")])
    (timid,) = review_hand(after("", {0: STRONG}), [(0, "pass")])
    assert wild.cost > 80
    assert (str(timid.better), timid.cost > 20) == ("bid 100", True)


def test_a_review_finds_the_discard_of_a_top_trump():
    dealt = after("", {0: "AH KH 9H 8H 5H 2H AS KS 3S 7D 4C 9C"}, widow="TH 2D TC 8D")
    moves = [*enumerate(WON.split(", ")), (0, "discard AH")]
    slips = {slip.number: slip for slip in review_hand(dealt, moves, seats={0})}
    assert slips[5].better.verb == "discard"
    assert slips[5].better.card[1] != "H"


def test_a_hint_of_all_the_discards_is_what_the_expert_goes_on_to_do():
    state = after(WON, {0: MIDDLING})
    view = state.view(0)
    while view:
        chosen = choose("expert", view, effort=0.02)
        assert chosen == choose("expert", state.view(0), effort=0.02)
        view, state = view.continued(chosen), state.apply(0, chosen)
    assert len(state.discards) == 4


def test_the_arena_tells_how_a_single_deal_ends_even_if_all_pass():
    def outcomes(**options):
        options = SHELEM.options_type.parse(options, 4)
        contest = Contest(PLAYERS["casual"], PLAYERS["casual"], SHELEM, 4, options, seed=0)
        return {contest.outcome(number) for number in range(5)}

    assert "made" in outcomes()
    assert outcomes(minimum_bid=150) == {"redeal"}
