"""Guessed deals agree with everything that the seat knows."""

from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np
import pytest

from games.bots import choose
from games.bots.engine import Slot, believe, engine_for, load_policy
from games.bots.kernel.bits import new_dice
from games.bots.kernel.entries import new_room
from games.bots.kernel.inference import new_walk
from games.bots.kernel.interface import STOCK
from games.bots.kernel.network import BEGINNER
from games.bots.search import STYLES, Search, Style, choose_by_policy
from games.hokm.bots.guessing import codes
from games.rules.cards import SUITS
from tests.bots.positions import hokm_after, random_hand
from tests.rules.table import PASUR, move, stacked, terms_for
from tests.setups import SEARCHED_SETUPS

casual = partial(choose, "casual")


def guesses(state, worlds=40, **style):
    """Guessed tables, and their weights."""
    view = state.view(state.to_act)
    style = replace(STYLES["expert"], work=10**8, rounds=1, worlds=worlds, **style)
    search = Search(view, engine_for(view.game).picture(view), style, seed=0)
    credence, _ = search.run(search.encode([]))
    return search.worlds[: len(credence)], credence / credence.sum()


def sizes(masks):
    return np.bitwise_count(masks)


def suit_mask(suit):
    return 0x1FFF << 16 * SUITS.index(suit)


@pytest.mark.parametrize(("name", "players", "options"), SEARCHED_SETUPS)
def test_a_guess_deals_every_hidden_card_once_and_keeps_the_seats_own(name, players, options):
    def loose_cards(table):
        stock = table["stock"][table["stock_at"] : table["stock_end"]].tolist()
        return sum(map(int, table["hands"])) + sum(1 << card for card in stock)

    for state in random_hand(name, players, options, seed=2)[0][:-1]:
        view = state.view(state.to_act)
        style = replace(STYLES["strong"], worlds=1)
        truth = Search(view, engine_for(name).reveal(state), style, seed=0)
        truth.run(truth.encode([]))
        for world in guesses(state, worlds=5)[0]:
            assert loose_cards(world) == loose_cards(truth.worlds[0])
            assert sizes(world["hands"]).tolist() == sizes(truth.worlds[0]["hands"]).tolist()
            assert world["hands"][view.seat] == truth.worlds[0]["hands"][view.seat]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_guess_gives_a_seat_a_suit_that_it_has_shown_to_lack(players):
    checked = 0
    for seed in range(15):
        state = random_hand("hokm", players, {}, seed)[0][-3]
        hands = guesses(state)[0]["hands"]
        for trick in state.past_tricks:
            for place, card in enumerate(trick.cards):
                if card[1] != (led := trick.cards[0][1]):
                    assert not (hands[:, (trick.leader + place) % players] & suit_mask(led)).any()
                    checked += 1
    assert checked > 10


def test_the_hakem_is_guessed_to_be_long_in_trumps():
    worlds, weights = guesses(hokm_after("2S", known={0: "2S", 1: "3H 4H 5H"}), worlds=500)
    hakem, _, partner, other = weights @ sizes(worlds["hands"][:, :4] & suit_mask("H"))
    assert hakem > max(partner, other) + 0.8


def test_a_seat_that_won_with_the_queen_is_guessed_to_lack_the_jack():
    """Either would have won, and players spend the lower."""
    state = hokm_after("2S 3S TS QS 2D", known={0: "2S", 1: "3S", 2: "TS", 3: "QS JS KS 2D"})
    worlds, weights = guesses(state, worlds=2000)
    jack, king = (
        weights @ (worlds["hands"][:, 3] >> codes("H")[card] & 1) for card in ("JS", "KS")
    )
    assert jack < 0.5 * king


def test_each_deal_is_guessed_as_often_as_it_explains_the_play():
    """Two other seats have a card each, so the likelihood of every deal can be worked out."""
    engine, state = engine_for("pasur"), random_hand("pasur", 3, {}, 4, casual)[0][8]
    view, style = state.view(state.to_act), STYLES["expert"]
    picture, others = engine.picture(view), [seat for seat in range(3) if seat != view.seat]
    assert [view.counts[seat] for seat in others] == [1, 1]
    hidden = picture.belief["cards"][0, : picture.belief["size"][0]].tolist()
    weights, room = load_policy("pasur", 3), new_room(picture.opening, new_dice(0))
    exact = np.zeros((64, 64))
    for cards in permutations(hidden, 2):
        table = picture.opening.copy()
        table["hands"][0, others] |= 1 << np.array(cards)
        walk = new_walk(
            view.seat, style.random_share, style.reading_temperature, style.beginners, style.erratic
        )
        engine.size_up(table, picture.history, weights, walk, room.choices, room.dice)
        exact[cards] = walk["prior"][0, others].sum(axis=1).prod()
    worlds, credence = guesses(state, worlds=40_000)
    for place, seat in enumerate(others):
        chances = exact.sum(axis=1 - place)[hidden] / exact.sum()
        guessed = [credence @ (worlds["hands"][:, seat] == 1 << card) for card in hidden]
        assert chances.max() > 10 * chances.min()
        assert guessed == pytest.approx(chances, abs=0.006)


def test_cards_are_guessed_to_lie_in_each_place_as_readily_as_they_fit_it():
    view, cards = random_hand("pasur", 2, {}, 0)[0][0].view(0), [1, 2, 3, 4]
    fits = np.random.default_rng(0).uniform(0.02, 1, (4, 64))
    belief = believe([Slot(STOCK + at, fit) for at, fit in enumerate(fits)], cards)
    picture = engine_for("pasur").picture(view)._replace(belief=belief)
    search = Search(view, picture, Style(work=10**8, rounds=1, worlds=40_000), seed=0)
    search.run(search.encode([]))
    orders = list(permutations(cards))
    exact = np.array([fits[range(4), order].prod() for order in orders])
    guessed = [(search.worlds["stock"][:, :4] == order).all(axis=1).mean() for order in orders]
    assert guessed == pytest.approx(exact / exact.sum(), abs=0.006)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_a_beginner_is_told_from_a_practised_player_by_its_play(name, players):
    def share_taken_for_beginners(player):
        shares = []
        for seed in range(8):
            state = random_hand(name, players, {}, seed, player)[0][-4]
            worlds, weights = guesses(state, worlds=200)
            by_seat = weights @ (worlds["networks"][:, :players] == BEGINNER)
            assert by_seat[state.to_act] == 0
            shares.append(by_seat.sum() / (players - 1))
        return np.mean(shares)

    assert share_taken_for_beginners(casual) > 0.6
    assert share_taken_for_beginners(choose_by_policy) < 0.25


def test_a_seat_that_let_a_trick_go_is_guessed_to_lack_the_cards_that_would_win_it():
    state = hokm_after("2S 3S 9S 4S", known={0: "2S KS", 1: "3S", 2: "9S", 3: "4S"})
    king = 1 << codes("H")["KS"]

    def chance_that_the_last_seat_has_the_king(**style):
        worlds, weights = guesses(state, worlds=600, **style)
        return weights @ (worlds["hands"][:, 3] & king != 0)

    unread = chance_that_the_last_seat_has_the_king(random_share=1)
    assert chance_that_the_last_seat_has_the_king() < 0.75 * unread


def test_the_buried_jack_of_pasur_is_always_guessed_to_reach_the_last_seat():
    deck = stacked("2S 3S 4S 5S 6S 7S 8S 9S TS QS KS AS JH 2H 3H 4H", PASUR, 3)
    deck = (*deck[:16], "5H", *(card for card in deck[16:] if card != "5H"))
    state = PASUR.deal(terms_for(PASUR, 3), deck)
    while state.stock:
        state = move(state, str(state.legal_moves()[0]))
    jack = engine_for("pasur").encode(
        state.view(0), state.legal_moves()[0]._replace(card="JH", taken=())
    )
    assert (guesses(state)[0]["hands"][:, 2] & jack).all()
