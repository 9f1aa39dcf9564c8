import json
import random
import re

import pytest

from games.rules.cards import DECK
from games.rules.errors import BadRecord, RuleError
from games.rules.records import MAX_BYTES, read_record
from games.rules.replay import replay
from tests.rules.table import random_match, stacked

ODD_VALUES = [None, True, -1, 0, 1, 3, 10**30, 1.5, float("nan"), "", "AS", "keep", "\ud800"]
ODD_VALUES += [[], {}, [[]], [0, 0], [0, "play AS"], {"hand": 1}, "f" * 64]


def match_json(name="hokm", players=4, *, proofs=False, **options):
    record = random_match(name, players, options, seed=7)[0].as_json()
    for hand in [] if proofs else record["hands"]:
        del hand["proof"]
    return record


def one_hand(*moves, **changes):
    hand = {"first": 0, "deck": list(DECK), "moves": list(moves)}
    return {"format": 1, "game": "hokm", "players": 4, "hands": [hand], **changes}


def result_of(record):
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    return replay(read_record(data)).as_json()


def error_of(record):
    with pytest.raises(RuleError) as refused:
        result_of(record)
    return refused.value


def fault_of(record):
    error = error_of(record)
    return error.code, error.hand, error.move


def test_the_last_hand_may_be_unfinished_and_options_may_be_left_out():
    assert result_of(one_hand([0, "trump H"], [0, "play 2S"])) == {
        "hands": [{"outcome": None, "tricks": [0, 0], "points": [0, 0]}],
        "score": [0, 0],
        "winner": None,
    }


def test_a_finished_hand_of_pasur_has_points_and_surs():
    hand = result_of(match_json("pasur", 3))["hands"][0]
    assert len(hand["points"]) == len(hand["surs"]) == 3
    assert sum(hand["points"]) == 20 + 5 * sum(hand["surs"])


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="BOM"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: f"\n{text}\n\n".replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(lambda text: text.lower().encode(), id="lower case"),
        pytest.param(lambda text: re.sub(r"\bT([SHDC])", r"10\1", text).encode(), id="10H"),
        pytest.param(lambda text: re.sub(r"\b(\w)H\b", r"\1♥", text).encode(), id="symbols"),
        pytest.param(lambda text: text.replace("play ", " PLAY   ").encode(), id="spaces"),
        pytest.param(
            lambda text: re.sub("[0-9a-f]{32,}", lambda found: found[0].upper(), text).encode(),
            id="capital hexadecimal",
        ),
    ],
)
@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_a_record_saved_by_another_editor_replays_the_same(name, save):
    record = match_json(name, proofs=True)
    assert result_of(save(json.dumps(record, indent="\t", sort_keys=True))) == result_of(record)


def test_a_record_that_is_cut_off_anywhere_says_so():
    data = json.dumps(one_hand([0, "trump H"], options={"baam": True})).encode()
    assert all("cut off" in error_of(data[:end]).message for end in range(1, len(data)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b" \n", "empty", id="empty"),
        pytest.param(b"trump H", "not valid JSON", id="plain text"),
        pytest.param(b"\x89PNG\r\n\x1a\n", "not UTF-8", id="a picture"),
        pytest.param(b"[]", "must be a JSON object", id="a list"),
        pytest.param(b"[" * 200_000 + b"]" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b'{"a":' * 100_000, "nested too deeply|cut off", id="deep and open"),
        pytest.param(b'{"format": ' + b"9" * 100_000 + b"}", "too long", id="a huge number"),
        pytest.param(b'{"game": "hokm", "game": "pasur"}', "'game' twice", id="a repeated key"),
    ],
)
def test_what_is_no_record_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadRecord, match=cause):
        read_record(data)


def test_a_record_may_fill_one_mebibyte_and_no_more():
    full = json.dumps(one_hand()).encode().ljust(MAX_BYTES)
    assert result_of(full)["score"] == [0, 0]
    assert "too large" in error_of(full + b" ").message


def test_a_record_may_hold_500_hands_and_no_more():
    hands = one_hand()["hands"]
    assert len(read_record(json.dumps(one_hand(hands=hands * 500)).encode()).hands) == 500
    assert "limit is 500" in error_of(one_hand(hands=hands * 501)).message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format"),
        ({"format": True}, "format is true"),
        ({"game": None}, "called null"),
        ({"game": "poker"}, "poker"),
        ({"players": 5}, "not 5"),
        ({"players": "4"}, "players"),
        ({"players": 3}, "2C"),
        ({"hands": {}}, "'hands' must be a list"),
        ({"hands": [{"first": 0, "moves": []}]}, "lacks 'deck'"),
        ({"start": {"hand": 2, "score": [1]}}, "each side"),
        ({"start": {"hand": 9, "score": [7, 0]}}, "was over"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadRecord, match=cause):
        result_of(one_hand(**change))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"first": 4}, "'first'"),
        ({"deck": DECK[1:]}, "lacks 2S"),
        ({"deck": [*DECK[1:], "AS"]}, "AS twice"),
        ({"deck": [*DECK[1:], "joker"]}, "joker"),
        ({"moves": ["trump H"]}, "a seat"),
        ({"moves": [[4, "trump H"]]}, "a seat"),
        ({"moves": [[False, "trump H"]]}, "a seat"),
        ({"bot_moves": ["1"]}, "bot_moves"),
        ({"bot_moves": [0]}, "bot_moves"),
        ({"proof": {"commitment": "0" * 64, "secret": "0" * 64, "seeds": []}}, "each seat"),
        ({"proof": {"commitment": "0" * 64, "secret": "x", "seeds": [""] * 4}}, "secret"),
    ],
)
def test_a_faulty_hand_is_refused_with_its_number_and_cause(change, cause):
    record = one_hand()
    record["hands"][0].update(change)
    with pytest.raises(BadRecord, match=cause) as refused:
        result_of(record)
    assert refused.value.hand == 1


def test_a_misdeal_is_a_bad_record():
    record = one_hand(game="pasur", players=2)
    record["hands"][0]["deck"] = stacked("2S 3S 4S 5S 6S 7S 8S 9S QH QD QC 2H")
    assert fault_of(record) == ("bad_record", 1, None)


def test_a_bad_record_comes_before_bad_options_and_those_before_a_bad_move():
    assert fault_of(one_hand([0, "x"], options={"baam": 1}, players=3))[0] == "bad_record"
    assert fault_of(one_hand([0, "x"], options={"baam": 1}))[0] == "bad_options"
    assert fault_of(one_hand([0, "x"], options=[]))[0] == "bad_options"
    assert fault_of(one_hand([0, "x"])) == ("bad_move", 1, 1)


def test_a_refused_move_is_placed_by_hand_and_move_from_one():
    record = match_json()
    record["hands"][1]["moves"][2][0] = record["hands"][1]["first"]
    assert fault_of(record) == ("not_your_turn", 2, 3)


def test_a_move_after_the_hands_end_is_refused():
    record = match_json()
    moves = record["hands"][0]["moves"]
    moves.append([0, "play AS"])
    assert fault_of(record) == ("wrong_stage", 1, len(moves))


@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_a_later_hand_starts_from_the_seat_that_the_rules_give(name):
    record = match_json(name)
    record["hands"][1]["first"] ^= 1
    assert fault_of(record) == ("bad_record", 2, None)


def test_only_the_last_hand_may_be_unfinished():
    record = match_json()
    record["hands"][0]["moves"].pop()
    assert fault_of(record) == ("bad_record", 2, None)


def test_no_hand_follows_the_end_of_the_match():
    record = match_json()
    record["hands"].append(record["hands"][-1])
    assert fault_of(record) == ("bad_record", len(record["hands"]), None)


@pytest.mark.parametrize("name", ["hokm", "pasur"])
def test_a_record_may_start_in_the_middle_of_a_match(name):
    whole = match_json(name, proofs=True)
    start = {"hand": 3, "score": result_of({**whole, "hands": whole["hands"][:2]})["score"]}
    rest = {**whole, "start": start, "hands": whole["hands"][2:]}
    assert result_of(rest) == {**result_of(whole), "hands": result_of(whole)["hands"][2:]}
    assert read_record(json.dumps(rest).encode()).as_json() == rest


def test_a_bots_moves_stay_marked_when_a_hand_is_cut_short():
    record = one_hand([0, "trump H"], [0, "play 2S"])
    record["hands"][0]["bot_moves"] = [1, 6]
    assert read_record(json.dumps(record).encode()).as_json()["hands"][0]["bot_moves"] == [1]


def test_two_unplayed_cards_swapped_under_a_proof_are_refused():
    record = match_json(proofs=True)
    hand = record["hands"][1]
    hand["moves"], record["hands"][2:] = [], []
    hand["deck"][-2:] = reversed(hand["deck"][-2:])
    assert fault_of(record) == ("bad_record", 2, None)
    del hand["proof"]
    assert len(result_of(record)["hands"]) == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "1" * 64}, "commitment"),
        ({"commitment": "1" * 64}, "commitment"),
        ({"seeds": ["1" * 32] * 4}, "deck"),
    ],
)
def test_a_changed_proof_is_refused(change, cause):
    record = match_json(proofs=True)
    record["hands"][0]["proof"].update(change)
    with pytest.raises(BadRecord, match=cause):
        result_of(record)


def test_a_first_hakem_whom_the_proof_did_not_draw_is_refused():
    record = match_json(proofs=True)
    record["hands"][0]["first"] ^= 1
    with pytest.raises(BadRecord, match="proof draws"):
        result_of(record)


def damage(node, rng):
    """Replace or remove one value, at any depth."""
    key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if isinstance(node[key], dict | list) and node[key] and rng.random() < 0.8:
        damage(node[key], rng)
    elif rng.random() < 0.2:
        del node[key]
    else:
        node[key] = rng.choice(ODD_VALUES)


@pytest.mark.parametrize(("name", "players"), [("hokm", 2), ("hokm", 4), ("pasur", 3)])
def test_damage_to_a_record_brings_nothing_but_a_refusal(name, players):
    record = match_json(name, players, proofs=True)
    record["hands"] = [{**hand, "bot_moves": [1, 2]} for hand in record["hands"][:2]]
    record["start"] = {"hand": 1, "score": [0] * len(result_of(record)["score"])}
    text, rng, codes = json.dumps(record), random.Random(4), set()
    for _ in range(400):
        damaged, garbled = json.loads(text), bytearray(text.encode())
        damage(damaged, rng)
        garbled[rng.randrange(len(garbled))] = rng.choice(b'\x00\xff"{}[],:019AHST ')
        for data in (damaged, bytes(garbled)):
            try:
                result_of(data)
            except RuleError as error:
                assert error.message.isprintable()
                codes.add(error.code)
    assert codes >= {"bad_record", "bad_options", "bad_move"}
