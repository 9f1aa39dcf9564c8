"""The compiled kernel is a second copy of the rules. These hold the two equal."""

from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pytest

from games.bots import choose
from games.bots.engine import engine_for, load_policy, mask_of
from games.bots.kernel.bits import new_dice
from games.bots.kernel.entries import new_room
from games.bots.kernel.network import OUTLOOK, VALUES
from games.bots.search import STYLES, Search, Style, choose_by_policy
from games.hokm.rules.vocabulary import parse_move
from tests.bots.positions import lead_of, minimax, random_hand
from tests.rules.table import hokm
from tests.setups import SEARCHED_SETUPS


def without_claims(setup):
    """A bot claims as soon as it may, so the kernel never meets a claim."""
    name, players, options = setup.values
    options = {option: value for option, value in options.items() if option != "claims"}
    return pytest.param(name, players, options, id=setup.id)


every_setup = pytest.mark.parametrize(
    ("name", "players", "options"), list(map(without_claims, SEARCHED_SETUPS))
)


def kernel_table(engine, state):
    picture = engine.reveal(state, plain_points=True)
    room = new_room(picture.opening, new_dice(0))
    for move in picture.history:
        engine.step(picture.opening, move, room.choices, room.dice, np.zeros(3))
    return picture.opening, room


def lopsided(seed):
    """One side plays well and the others badly, so that sweeps and surs come up."""

    def move(view):
        legal = [move for move in view.legal if move.verb != "redeal"]
        good = choose("casual", view)
        return good if view.side == 0 and good in legal else legal[-1 - seed % 2 % len(legal)]

    return move


@every_setup
def test_the_kernel_has_the_same_turns_moves_and_points_as_the_rules(name, players, options):
    engine = engine_for(name)
    for seed in range(40):
        states, moves = random_hand(
            name, players, options, seed, lopsided(seed) if seed % 3 else None
        )
        start = seed * 7 % len(moves) if seed % 2 else 0
        table, room = kernel_table(engine, states[start])
        values = np.zeros(3)
        for before, move, after in zip(
            states[start:], moves[start:], states[start + 1 :], strict=False
        ):
            code = engine.encode(before.view(before.to_act), move)
            engine.step(table, code, room.choices, room.dice, values)
            assert (table["left"][0] == 0) == (after.result is not None)
            if after.result is None:
                view, listed = after.view(after.to_act), room.choices[0]
                assert table["to_act"][0] == after.to_act
                expected = sorted(engine.encode(view, move) for move in view.legal)
                assert sorted(listed["moves"][: listed["count"]]) == expected
        points = states[-1].result.points
        expected = [lead_of(side, points) for side in range(len(points))]
        assert values[: len(points)] == pytest.approx(expected)


def test_the_kernel_allows_as_many_redeals_as_the_rules():
    engine = engine_for("hokm")
    dealt = hokm("2D 3D 4C 5S 6H", low_hand_redeal=True)
    table, room = kernel_table(engine, dealt)
    redeal = engine.encode(dealt.view(0), parse_move("redeal"))
    offered = set()
    for redeals in (1, 2):
        for _ in range(200):
            again = table.copy()
            for _ in range(redeals):
                engine.step(again, redeal, room.choices, room.dice, np.zeros(3))
            five, listed = int(again["hands"][0, 0]), room.choices[0]
            assert (five.bit_count(), again["to_act"][0]) == (5, 0)
            is_low = not five & mask_of(card for card in range(64) if card % 16 >= 9)
            offered.add((redeals, is_low, redeal in listed["moves"][: listed["count"]]))
    assert offered == {(1, False, False), (1, True, True), (2, False, False), (2, True, False)}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_earlier_deals_of_pasur_replay_to_the_table_that_the_present_one_began_on(players):
    engine = engine_for("pasur")
    for state in random_hand("pasur", players, {}, seed=players)[0][4 * players : -1]:
        view = state.view(state.to_act)
        (table, moves), present = engine.earlier_deals(view), engine.picture(view).opening
        room = new_room(table, new_dice(0))
        for move, following in pairwise([*moves, None]):
            engine.step(table, move, room.choices, room.dice, np.zeros(3))
            assert following in [*room.choices[0]["moves"][: room.choices[0]["count"]], None]
        for field in ("pool", "piles", "surs", "last_taker", "left", "to_act"):
            assert table[field].tolist() == present[field].tolist()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_outlook_foretells_the_rest_of_a_hand_of_pasur_better_than_nothing(players):
    engine, weights = engine_for("pasur"), load_policy("pasur", players)
    blind = weights.copy()
    blind[OUTLOOK] = 0
    errors = []
    for seed in range(30):
        # The last move before the last deal.
        state = random_hand("pasur", players, {}, seed, choose_by_policy)[0][47 - 4 * players]
        view, means = state.view(state.to_act), []
        for lookahead, networks in ((99, weights), (0, weights), (0, blind)):
            style = Style(
                10**8, rounds=1, worlds=1000, random_share=1, beginners=0, lookahead=lookahead
            )
            with patch("games.bots.search.load_policy", return_value=networks):
                search = Search(view, engine.picture(view), style, seed)
            means.append(search.run(search.encode([view.legal[0]]))[1].mean())
        errors.append(np.array(means[1:]) - means[0])
    with_outlook, without = np.square(errors).mean(axis=0)
    assert with_outlook < 0.7 * without


@every_setup
def test_endings_are_solved_as_a_search_of_the_plain_rules_solves_them(name, players, options):
    engine, solved = engine_for(name), 0
    options = {option: value for option, value in options.items() if option != "hand_target_tricks"}
    for seed in range(30):
        if solved == 4:
            break
        states, _ = random_hand(name, players, options, seed)
        late = [
            state
            for state in states[20:-1]
            if sum(map(len, state.hands)) <= 8 and not getattr(state, "stock", ())
        ]
        for state in late[:1]:
            view = state.view(state.to_act)
            style = Style(work=1, rounds=1, worlds=1, random_share=1, ending=8)
            search = Search(view, engine.reveal(state, plain_points=True), style, seed=0)
            _, values = search.run(search.encode(list(view.legal)))
            expected = [minimax(state.apply(view.seat, move), view.side) for move in view.legal]
            assert values[0] == pytest.approx(expected)
            solved += 1
    assert solved


@every_setup
def test_the_policy_reads_only_what_the_seat_knows_and_stays_in_its_rows(name, players, options):
    """A guessed deal and the true one must look the same to the seat that is to act."""
    engine, weights = engine_for(name), load_policy(name, players)
    for state in random_hand(name, players, options, seed=1)[0][:-1]:
        view = state.view(state.to_act)
        table, room = kernel_table(engine, state)
        guess = Search(view, engine.picture(view), Style(work=1, rounds=1, worlds=1), seed=0)
        moves = guess.encode(list(view.legal))
        guess.run(moves)
        truth, guessed = np.zeros(len(moves)), np.zeros(len(moves))
        room.choices[0] = np.zeros(1, room.choices.dtype)[0]
        engine.consult(table, moves, weights, room.choices, truth)
        engine.consult(guess.worlds, moves, weights, room.choices, guessed)
        assert guessed.tolist() == truth.tolist()
        assert max(room.choices[0]["own"].max(), room.choices[0]["shared"].max()) < VALUES


@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_with_three_players_playouts_of_one_deal_vary_but_give_every_move_the_same_luck(name):
    state = random_hand(name, 3, {}, seed=0)[0][2]
    view = state.view(state.to_act)
    search = Search(view, engine_for(name).reveal(state), STYLES["expert"], seed=0)
    _, values = search.run(search.encode([view.legal[0]] * 2))
    assert len(set(values[:, 0])) > 1
    assert values[:, 0].tolist() == values[:, 1].tolist()
