"""Every reason that the coach could give, for any legal move, is true of its position."""

import random
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from django.utils import translation

from games import bots
from games.bots import coach
from games.bots.coach import weighing
from games.presenters import advice
from games.presenters.faces import FACES
from games.rules.claims import CLAIM
from games.rules.story import Event
from tests.coach.claims import CLAIMS
from tests.coach.positions import dealt, is_true, turns

SETUPS = [
    ("hokm", 4, {"claims": True}, 40),
    ("hokm", 4, {"no_trump_calls": True, "low_hand_redeal": True}, 30),
    ("hokm", 3, {}, 8),
    ("hokm", 2, {"no_trump_calls": True}, 12),
    ("pasur", 2, {}, 8),
    ("pasur", 3, {}, 2),
    ("pasur", 4, {"sur_points": 0}, 2),
    ("shelem", 4, {"claims": True}, 20),
    ("shelem", 4, {"jokers": True, "ace_points": 15}, 12),
]
BY_SEARCH = {"chances", "close_chances", "more_points", "close", "in_doubt"}


def erratic(rng):
    def choose(state):
        view = state.view(state.to_act)
        is_wild = rng.random() < (0.02 if state.stage == "bid" else 0.3)
        return rng.choice(view.legal) if is_wild else bots.choose("casual", view)

    return choose


@cache
def examined(number):
    """How many positions, one reason of each kind, and those that are untrue."""
    game, players, options, hands = SETUPS[number]
    count, examples, untrue = 0, {}, []
    for hand in range(hands):
        start = dealt(game, players, f"reasons {number} {hand}", **options)
        for state, seen, _played in turns(start, erratic(random.Random(hand))):
            view, count = state.view(state.to_act), count + 1
            for move in view.legal:
                is_plain = move != CLAIM and len(view.legal) > 1
                reasons = (
                    coach.coach_for(game).reasons(view, move)
                    if is_plain
                    else [coach.explain(view, move)]
                )
                for reason in reasons:
                    examples[reason.kind] = game, reason
                    if not is_true(reason, game, state, move, seen):
                        untrue.append((hand, str(move), reason))
    return count, examples, untrue


@pytest.mark.parametrize("number", range(len(SETUPS)), ids=lambda number: str(SETUPS[number]))
def test_no_reason_is_untrue(number):
    _count, _examples, untrue = examined(number)
    assert untrue[:5] == [], Counter(reason.kind for *_where, reason in untrue)


def test_thousands_of_positions_bring_up_every_reason_and_each_has_words_in_both_languages():
    counts, examples, _untrue = zip(*map(examined, range(len(SETUPS))), strict=True)
    found = {kind: example for some in examples for kind, example in some.items()}
    assert sum(counts) > 5000
    assert found.keys() == CLAIMS.keys() - BY_SEARCH
    for game, reason in found.values():
        english = advice.sentence(FACES[game], reason)
        with translation.override("fa"):
            persian = advice.sentence(FACES[game], reason)
        assert english.endswith(".") and "%" not in english + persian
        assert not any(letter.isascii() and letter.isalnum() for letter in persian)


def test_the_checks_catch_a_reason_that_is_given_for_the_wrong_move():
    caught, given = Counter(), Counter()
    for hand in range(10):
        for state, seen, played in turns(
            dealt("hokm", 4, f"wrong {hand}"), erratic(random.Random(hand))
        ):
            view = state.view(state.to_act)
            reason = coach.simple_reason(view, played)
            for other in (move for move in view.legal if reason and move != played):
                given[reason.kind] += 1
                caught[reason.kind] += not is_true(reason, "hokm", state, other, seen)
    assert caught.total() > 0.6 * given.total()


def test_a_review_gives_no_reason_that_speaks_for_the_mistaken_move_too():
    for state, _seen, played in turns(dealt("shelem", 4, "rivals"), erratic(random.Random(0))):
        view = state.view(state.to_act)
        for rival in set(view.legal) - {played}:
            reason = coach.simple_reason(view, played, rival) or Event("none")
            assert reason.kind not in {
                one.kind for one in coach.coach_for("shelem").reasons(view, rival)
            }


def test_a_comparison_never_quotes_chances_that_speak_against_its_move():
    kinds = Counter()
    for hand in range(6):
        bidding = turns(dealt("shelem", 4, f"compared {hand}"), erratic(random.Random(hand)))
        for state, seen, played in islice(bidding, 3):
            reason = weighing.compare(state.view(state.to_act), played, rival=None)
            assert is_true(reason, "shelem", state, played, seen), reason
            assert advice.sentence(FACES["shelem"], reason).endswith(".")
            kinds[reason.kind] += 1
    assert len(kinds) > 1 and kinds.keys() <= BY_SEARCH
