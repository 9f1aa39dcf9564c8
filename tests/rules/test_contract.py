"""What every game, number of players and variant must do."""

import json
import random
from contextlib import suppress
from functools import cache

import pytest

from games.bots import choose
from games.bots.levels import LEVELS
from games.presenters.faces import FACES
from games.presenters.narration import Narrator
from games.presenters.roster import Roster
from games.rules.cards import DECK, JOKERS
from games.rules.errors import RuleError
from games.rules.moves import play
from games.rules.records import read_record
from games.rules.registry import GAMES
from games.rules.replay import play_out, positions, replay
from games.rules.vocabulary import Outcome
from tests.rules.table import random_match
from tests.setups import ABOUT, SETUPS, cards_seen, reshuffled_unseen, reshuffled_with_discards

# Each game is also offered the moves of the others, and has to refuse them.
PLAIN_MOVES = {
    *(f"play {card}" for card in DECK),
    *(text for about in ABOUT.values() for text in about.OWN_MOVES),
}
EVERY_CARD = {*DECK, *JOKERS}


@cache
def plain_moves_of(game):
    readable = set()
    for text in PLAIN_MOVES:
        with suppress(RuleError):
            readable.add(game.parse_move(text))
    return readable


@cache
def matches_of(setup_id):
    (setup,) = (known for known in SETUPS if known.id == setup_id)
    return [random_match(*setup.values, seed=f"{setup_id} {seed}") for seed in range(4)]


@pytest.fixture(params=[setup.id for setup in SETUPS])
def matches(request):
    return matches_of(request.param)


def hands_of(matches):
    for record, histories in matches:
        for hand, states in zip(record.hands, histories, strict=True):
            yield record.game, hand, states


def moments_of(matches):
    """Each step of a hand once, from hands taken in turn, and the end of any that shows cards."""
    hands = list(hands_of(matches))
    for step in range(max(len(states) for _, _, states in hands)):
        long_enough = [hand for hand in hands if step < len(hand[2])]
        game, hand, states = long_enough[step % len(long_enough)]
        yield game, hand.deck, hand.moves[:step], states[step]
    for game, hand, states in hands:
        if states[-1].result.outcome is Outcome.REDEAL or hand.moves[-1][1] == "claim":
            yield game, hand.deck, hand.moves, states[-1]


def viewers_of(state):
    return (*range(state.terms.players), None)


def test_every_game_and_number_of_players_has_a_setup():
    existing = {(name, players) for name, game in GAMES.items() for players in game.player_counts}
    assert {setup.values[:2] for setup in SETUPS} == existing


@pytest.mark.parametrize("name", GAMES)
def test_the_random_matches_meet_every_outcome(name):
    ids = [setup.id for setup in SETUPS if setup.values[0] == name]
    met = {hand[-1][-1].result.outcome for id_ in ids for hand in hands_of(matches_of(id_))}
    assert met | ABOUT[name].RARE_OUTCOMES == set(GAMES[name].outcomes)


def test_no_card_is_lost_or_doubled(matches):
    for _, hand, states in hands_of(matches):
        pack = sorted(hand.deck)
        assert all(sorted(state.all_cards()) == pack for state in states)


def test_a_hand_has_a_seat_to_act_until_it_has_a_result(matches):
    for _, _, (*during, end) in hands_of(matches):
        assert all(state.to_act in range(state.terms.players) for state in during)
        assert (end.stage, end.to_act, end.legal_moves()) == ("hand_over", None, ())


def test_a_record_replays_to_the_same_end(matches):
    for record, histories in matches:
        reread = read_record(json.dumps(record.as_json()).encode())
        match = replay(reread)
        assert reread == record
        assert list(match.hands) == [states[-1] for states in histories]
        assert match.score == tuple(
            map(sum, zip(*(end.result.points for end in match.hands), strict=True))
        )
        assert match.score[match.winner] == max(match.score)
        assert max(map(abs, match.score)) >= record.options.match_target_points


def test_exactly_the_legal_moves_are_accepted_and_only_from_the_seat_to_act(matches):
    rng = random.Random(1)
    for game, _, _, state in moments_of(matches):
        legal = state.legal_moves()
        tried = {*plain_moves_of(game), *legal}
        for move in (move for move in legal if move.card):
            tried |= {
                play(move.card, move.taken[1:]),
                play(move.card, (*move.taken, rng.choice(DECK))),
            }
        accepted = set()
        for seat in range(state.terms.players):
            for move in tried:
                try:
                    state.apply(seat, move)
                except RuleError:
                    continue
                accepted.add((seat, move))
        assert accepted == {(state.to_act, move) for move in legal}
        assert len(accepted) == len(legal)


def test_a_legal_move_reads_back_from_its_notation_and_is_offered_to_one_seat(matches):
    for _, _, _, state in moments_of(matches):
        legal = state.legal_moves()
        assert tuple(state.parse_move(str(move)) for move in legal) == legal
        for seat in viewers_of(state):
            assert state.view(seat).legal == (legal if seat == state.to_act else ())


def test_a_view_knows_exactly_the_cards_that_its_viewer_has_seen(matches):
    for game, deck, moves, state in moments_of(matches):
        for seat in viewers_of(state):
            view, seen = state.view(seat), cards_seen(game, state.terms, deck, moves, seat)
            written = repr(view)
            assert view.seen == seen == {card for card in EVERY_CARD if repr(card) in written}


def test_shuffling_unseen_cards_changes_no_view(matches):
    rng, changed = random.Random(2), []
    for step, (game, deck, moves, state) in enumerate(moments_of(matches)):
        viewers = viewers_of(state)
        for seat in {state.to_act, viewers[step % len(viewers)]}:
            other, said = reshuffled_with_discards(game, state.terms, deck, moves, seat, rng)
            assert play_out(game.deal(state.terms, other), said).view(seat) == state.view(seat)
            changed.append(other != deck)
    assert sum(changed) > 0.8 * len(changed)


@pytest.mark.parametrize("level", LEVELS)
def test_shuffling_unseen_cards_changes_no_bots_choice(matches, level):
    rng = random.Random(3)
    choices = [moment for moment in moments_of(matches) if len(moment[3].legal_moves()) > 1]
    for game, deck, moves, state in (choices[0], *rng.sample(choices, 4)):
        seat = state.to_act
        other = reshuffled_unseen(game, state.terms, deck, moves, seat, rng)
        twin = play_out(game.deal(state.terms, other), moves)
        chosen = choose(level, state.view(seat), seed=5, effort=0.02)
        assert chosen in state.legal_moves()
        assert choose(level, twin.view(seat), seed=5, effort=0.02) == chosen


def test_the_story_of_a_hand_names_every_card_played_and_no_hidden_one(matches):
    for game, deck, moves, state in moments_of(matches):
        words = {word.strip(".,:;") for line in state.story() for word in line.split()}
        assert words & EVERY_CARD == cards_seen(game, state.terms, deck, moves, None)


def test_a_hand_can_be_stepped_through_from_its_moves(matches):
    _, hand, states = next(hands_of(matches))
    assert list(positions(states[0], hand.moves)) == states


def test_the_story_has_one_turn_for_each_move_and_every_sentence_can_be_filled(matches):
    for game, _, moves, state in moments_of(matches):
        story, face = state.tell(), FACES[game.name]
        turns = [turn for chapter in story.chapters for turn in chapter.turns]
        assert [turn[0].facts["seat"] for turn in turns] == [seat for seat, _ in moves]
        assert bool(story.ending) == bool(state.result)
        for sentences in (face.phrases, face.reasons):
            narrator = Narrator(face, Roster.nameless(state.terms.players), sentences)
            assert "%(" not in "".join(narrator.tell(list(story.events())))
