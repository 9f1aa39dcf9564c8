"""“The rest are mine” is offered exactly when it cannot fail."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

import pytest

from games.bots import choose
from games.bots.levels import LEVELS
from games.bots.review import review_hand
from games.hokm.rules.tricks import Trick, playable, strength, winning_place
from games.rules.cards import DECK, SUITS, without
from games.rules.errors import BadOptions, RuleError
from games.rules.records import HandRecord, Record, read_record
from games.rules.replay import replay
from tests.rules.table import HOKM, cards, hokm, legal, move, play, position, refusal, terms_for

# Seat 0 is dealt every spade but the two, and the two of hearts.
STRONG = cards("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2H")


def ending(trump, held, others, taken=None, **options):
    """Seat 0 leads. Every other card has been played, in tricks that went to these seats."""
    held, others = cards(held), cards(others)
    size, played = len(held), without(DECK, *held, *others)
    assert len(others) == 3 * size
    if taken is None:
        taken = "1" * 6 + "0" * (7 - size)
    past = tuple(Trick(0, played[4 * at : 4 * at + 4], int(seat)) for at, seat in enumerate(taken))
    hands = (held, *(others[at * size : (at + 1) * size] for at in range(3)))
    state = position(trump, [""] * 4, **{"claims": True, **options})
    return replace(state, hands=hands, past_tricks=past)


def strong_deal(**options):
    rest = list(without(DECK, *STRONG))
    deck = [*STRONG[:5], *rest[:15], *STRONG[5:9], *rest[15:27], *STRONG[9:], *rest[27:]]
    return HOKM.deal(terms_for(HOKM, 4, **{"claims": True, **options}), tuple(deck)), tuple(deck)


def cannot_fail(held, unseen, call, needed):
    """By trying every order of leads against every hand that another seat could hold and play."""

    @cache
    def can_beat(hand, leads):
        return bool(leads) and any(
            winning_place((leads[0], card), call) or can_beat(without(hand, card), leads[1:])
            for card in playable(hand, leads[:1])
        )

    def is_from_the_top(order):
        return all(
            (later[1] != call or earlier[1] == call)
            and (later[1] != earlier[1] or strength(earlier, call) > strength(later, call))
            for earlier, later in combinations(order, 2)
        )

    orders = {order[:needed] for order in permutations(held) if is_from_the_top(order)}
    hands = list(combinations(unseen, len(held)))
    return any(not any(can_beat(hand, leads) for hand in hands) for leads in orders)


def random_endings(count):
    """Few suits are left and the leader holds high cards, so that close calls are common."""
    rng = random.Random(7)
    for _ in range(count):
        size, call = rng.randint(1, 4), rng.choice([*SUITS, "naras", "taknaras"])
        weights = {suit: rng.choice([0.02, 0.2, 1, 5]) for suit in SUITS}
        left = sorted(DECK, key=lambda card: rng.expovariate(weights[card[1]]))[: 4 * size]
        left.sort(key=lambda card: -strength(card, call) + rng.gauss(0, 2))
        needed = rng.randint(1, size)
        taken = "1" * (6 - size + needed) + "0" * (7 - needed)
        yield ending(call, " ".join(left[:size]), " ".join(left[size:]), taken), needed


def test_a_claim_is_offered_exactly_when_no_lie_of_the_cards_beats_it():
    verdicts = []
    for state, needed in random_endings(1000):
        held, *others = state.hands
        is_sure = cannot_fail(held, sum(others, ()), state.trump, needed)
        assert ("claim" in legal(state)) == is_sure, (state.trump, state.hands, needed)
        assert refusal(state, 0, "claim") == (None if is_sure else "bad_move")
        verdicts.append(is_sure)
    assert 0.25 < sum(verdicts) / len(verdicts) < 0.75


def test_the_offer_is_the_same_however_the_unseen_cards_lie():
    rng = random.Random(8)
    for state, _ in random_endings(200):
        held, *others = state.hands
        unseen = rng.sample(sum(others, ()), 3 * len(held))
        twin = replace(state, hands=(held, *(tuple(unseen[at::3]) for at in range(3))))
        assert twin.view(0) == state.view(0)


@pytest.mark.parametrize(
    ("held", "others", "is_offered"),
    [
        pytest.param("AH AS", "2S 3S 2D 3D 2C 3C", True, id="masters"),
        pytest.param("AH QH", "KH 3S 2D 3D 2C 3C", True, id="the king must fall"),
        pytest.param("AH QH", "KH 3S 2H 3D 2C 3C", False, id="the king might be guarded"),
        pytest.param("AH AS", "2S 3S 2H 3H 2C 3C", False, id="even a partner might ruff"),
        pytest.param("AH 2S", "2D 3D 4D 5D 2C 3C", True, id="the last of its suit"),
        pytest.param("KH AS", "AH 3S 2D 3D 2C 3C", False, id="a higher trump is out"),
    ],
)
def test_two_tricks_from_the_end(held, others, is_offered):
    assert ("claim" in legal(ending("H", held, others))) == is_offered


def test_a_claim_takes_only_the_tricks_that_end_the_hand_and_shows_the_claimers_cards():
    hand = move(strong_deal()[0], "trump S", "claim")
    assert (hand.result.outcome, hand.result.points, hand.tally.tricks) == ("kot", (2, 0), (7, 0))
    for viewer in (1, 2, None):
        view = hand.view(viewer)
        assert view.shown == STRONG
        assert view.seen == {*STRONG, *view.cards}


def test_with_baam_a_sweep_must_claim_all_thirteen():
    assert "claim" not in legal(move(strong_deal(baam=True)[0], "trump S"))
    hand = move(ending("H", "AH AS", "2S 3S 2D 3D 2C 3C", "0" * 11, baam=True), "claim")
    assert (hand.result.outcome, hand.tally.tricks) == ("baam", (13, 0))


def test_only_the_seat_on_lead_claims_and_only_where_it_is_on():
    dealt, _ = strong_deal()
    playing = move(dealt, "trump S")
    assert refusal(dealt, 0, "claim") == "wrong_stage"
    assert refusal(playing, 2, "claim") == "not_your_turn"
    assert refusal(move(playing, "claim"), 0, "claim") == "wrong_stage"
    assert refusal(move(strong_deal(claims=False)[0], "trump S"), 0, "claim") == "bad_move"
    following = play(ending("H", "2S 3S", "AH KH 2D 3D 2C 3C"), "2S")
    assert refusal(following, 1, "claim") == "bad_move"


@pytest.mark.parametrize("players", [2, 3])
def test_it_is_for_four_players(players):
    with pytest.raises(BadOptions, match="claims"):
        hokm(players=players, claims=True)


def test_a_record_tells_a_claim_and_one_that_leaves_the_option_out_refuses_it():
    dealt, deck = strong_deal()
    hand = HandRecord(0, deck, ((0, "trump S"), (0, " CLAIM ")))
    written = Record(HOKM, 4, dealt.options, (hand,)).as_json()
    (end,) = replay(read_record(json.dumps(written).encode())).hands
    assert end.story()[-1] == (
        f"Seat 0 shows {' '.join(STRONG)} and claims the rest. Tricks claimed: 7."
    )
    del written["options"]["claims"]
    with pytest.raises(RuleError, match="claims is off"):
        replay(read_record(json.dumps(written).encode()))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_claims_when_it_may(level):
    assert str(choose(level, move(strong_deal()[0], "trump S").view(0))) == "claim"


def test_a_review_reads_a_hand_in_which_a_claim_was_passed_up_and_then_made():
    dealt, _ = strong_deal()
    state, moves = dealt, []
    for text in ("trump S", "play AS", None, None, None, "claim"):
        moves.append((state.to_act, text or legal(state)[0]))
        state = move(state, moves[-1][1])
    assert review_hand(dealt, moves, seats=[0]) == []
