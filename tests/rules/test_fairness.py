"""Seeded, so these never flicker. A fair shuffle passes each for all but one seed in thousands."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

from games.rules.cards import DECK
from games.rules.chance import Chance
from games.rules.proof import Proof, commit
from tests.rules.table import HOKM, PASUR, random_proof


def is_even(observed, cells):
    """Pearson's test, with the Wilson-Hilferty approximation, at four standard deviations."""
    counts, cells = Counter(observed), list(cells)
    expected, freedom = counts.total() / len(cells), len(cells) - 1
    chi_squared = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    variance = 2 / (9 * freedom)
    return (chi_squared / freedom) ** (1 / 3) < 1 - variance + 4 * variance**0.5


def proofs(count, players):
    rng = random.Random(52)
    return (random_proof(players, rng) for _ in range(count))


def is_fair(decks, pack):
    places = (place for deck in decks for place in enumerate(deck))
    return is_even(places, product(range(len(pack)), pack))


@pytest.mark.parametrize("players", [3, 4])
def test_every_card_is_equally_likely_in_every_position(players):
    assert is_fair((proof.deck(HOKM) for proof in proofs(5000, players)), HOKM.pack(players))


def test_the_same_measure_catches_the_classic_biased_shuffle():
    def swap_each_with_any(rng):
        deck = list(DECK)
        for place in range(52):
            other = rng.randrange(52)
            deck[place], deck[other] = deck[other], deck[place]
        return deck

    rng = random.Random(52)
    assert not is_fair((swap_each_with_any(rng) for _ in range(5000)), DECK)


def test_one_players_seed_is_enough_whatever_secret_the_server_chose():
    secret = "0" * 64
    chosen = (Proof(commit(secret), secret, ("", f"{seed:032x}", "", "")) for seed in range(5000))
    assert is_fair((proof.deck(HOKM) for proof in chosen), DECK)


def test_every_order_of_a_small_pack_is_equally_likely():
    orders = (Chance(str(key)).shuffled(DECK[:4]) for key in range(5000))
    assert is_even(orders, permutations(DECK[:4]))


def test_a_bound_that_does_not_divide_the_words_favours_no_answer():
    chance = Chance("thirds")
    assert is_even((chance.below(3 * 2**30) // 2**30 for _ in range(3000)), range(3))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game", [HOKM, PASUR], ids=lambda game: game.name)
def test_every_seat_is_equally_likely_to_go_first(game, players):
    firsts = (proof.first_draw(game).first for proof in proofs(4000, players))
    assert is_even(firsts, range(players))


def test_the_cards_turned_up_for_hakem_tell_nothing_of_the_deal():
    suits = (
        (proof.first_draw(HOKM).cards[0][1], proof.deck(HOKM)[0][1]) for proof in proofs(1500, 4)
    )
    assert is_even(suits, product("SHDC", repeat=2))
