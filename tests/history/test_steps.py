"""What the replay shows and says at each step."""

import pytest
import time_machine
from django.utils import timezone

from games import snapshots
from games.rules.records import record_from_json
from games.rules.replay import positions
from games.rules.vocabulary import Outcome
from games.services import moves, permissions, seating
from tests.history.pages import browsing, steps_of, upload
from tests.history.records import first_hand_where, one_hand
from tests.setups import SETUPS
from tests.support.tables import new_user, now_at, play_hand, start_table

pytestmark = pytest.mark.django_db


def told(record, language="en"):
    return [words for _, words in steps_of(upload(record, browsing(language=language)))]


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_every_step_shows_the_cards_that_the_rules_give_each_seat(name, players, options):
    record, last = one_hand(name, players, options, seed=3)
    (hand,) = record_from_json(record).hands
    states = list(positions(record_from_json(record).game.deal(last.terms, hand.deck), hand.moves))
    steps = steps_of(upload(record))
    for (scene, words), state in zip(steps, [*states, last], strict=True):
        shown = " ".join(scene["zones"].values()).split()
        assert len(shown) == len(set(shown))
        assert set(hand.deck) - set(shown) <= set(getattr(state, "stock", ()))
        for seat, held in enumerate(state.hands):
            assert set(scene["zones"].get(f"hand-{seat}", "").split()) == set(held)
        assert scene["turn"] == state.to_act
        assert words
    results = [number for number, (scene, _) in enumerate(steps) if "result" in scene["flags"]]
    assert results == [len(states)]
    assert not any(char.isascii() and char.isalpha() for char in "".join(told(record, "fa")))


def test_a_hand_of_hokm_is_told_in_words(settings):
    sample = (settings.ASSETS_DIR / "docs/sample-record.json").read_bytes()
    words = told(sample)
    assert words[:3] == [
        "Player 4 is Hakem, and gets five cards.",
        "A bot, for Player 4, names Hearts as trump.",
        "A bot, for Player 4, leads Ace of Diamonds.",
    ]
    assert words[5] == "Player 3 plays 6 of Diamonds. Player 4 takes the trick."
    assert words[-1] == (
        "Kot! The hand goes to Player 2 & Player 4. The match goes to Player 2 & Player 4."
    )


def test_a_full_trick_rests_on_the_cloth_with_its_winner_lit(settings):
    steps = steps_of(upload((settings.ASSETS_DIR / "docs/sample-record.json").read_bytes()))
    (full, _), (after, _) = steps[5:7]
    assert [full["zones"][f"trick-{seat}"] for seat in range(4)] == ["2D", "4D", "6D", "AD"]
    assert full["lit"] == ["AD"]
    assert after["zones"]["won-3"] == "AD 2D 4D 6D"


def test_the_private_draws_of_hokm_for_two_are_open():
    record, last = one_hand("hokm", 2)
    steps, draw = steps_of(upload(record)), last.draws[0]
    assert set(steps[6][0]["zones"]["next"].split()) == {draw.taken, draw.thrown}
    assert draw.thrown in steps[7][0]["zones"][f"thrown-{draw.seat}"]
    assert ("keeps" if draw.kept else "passes") in steps[7][1]


def test_a_redeal_and_an_order_are_told():
    def thrown_in(state):
        return state.result.outcome is Outcome.REDEAL

    record, _ = first_hand_where(thrown_in, "hokm", 4, {"low_hand_redeal": True})
    assert "asks for a redeal" in told(record)[1]
    record, _ = first_hand_where(
        lambda state: state.call == "naras", "hokm", 4, {"no_trump_calls": True}
    )
    assert "names Naras, so there is no trump" in told(record)[1]


def test_pasur_tells_a_capture_a_sur_a_fresh_deal_and_the_last_sweep():
    record, last = first_hand_where(lambda state: any(state.surs) and state.swept, "pasur", 2)
    steps = steps_of(upload(record))
    number, turn = next(pair for pair in enumerate(last.turns, 1) if pair[1].sur)
    scene, words = steps[number]
    assert (scene["zones"]["played"], scene["zones"]["taken"]) == (turn.card, " ".join(turn.taken))
    assert "A sur!" in words
    assert "Everybody gets four more." in steps[8][1]
    assert "The last deal." in steps[40][1]
    assert steps[48][0]["zones"]["pool"] == " ".join(last.swept)
    assert f"What was left goes to Player {last.last_taker + 1}" in steps[49][1]


def test_a_move_goes_by_the_name_of_whoever_made_it(cast):
    table = start_table(cast.four, options={"hand_target_tricks": 3}, first=1)
    seating.put_bot(table.code, cast.ava.pk, 1)
    moves.move_as_bot(table.code, 1, now_at(table).table.version, "trump H")
    with time_machine.travel(timezone.now() + permissions.PATIENCE):
        seating.offer_seat(table.code, cast.ava.pk, 1)
    seating.sit(table.code, cast.omid.pk, 1)
    play_hand(table)
    words = [sentence for _, sentence in steps_of(browsing(cast.ava).get(f"/t/{table}/hands/1/"))]
    assert words[1].startswith("A bot, for بابک, names")
    assert words[2].startswith("Omid took the seat of بابک before move 2, and so saw its cards.")
    assert "Omid leads" in words[2]


def test_a_name_stays_text():
    user = new_user("<b>'\"%(name)s&</b>")
    table = start_table([user], options={"hand_target_tricks": 2}, first=0)
    play_hand(table)
    pages = [browsing(user).get(url) for url in (f"/t/{table}/hands/1/", f"/t/{table}/hands/")]
    scene, words = steps_of(pages[0])[0]
    assert scene["texts"]["name-0"] == user.name
    assert words.startswith(f"{user.name} is Hakem")
    assert all("<b>'" not in page.text for page in [*pages, browsing(user).get("/history/")])


def test_a_stored_hand_that_was_changed_says_so_and_does_not_crash(cast):
    table = start_table(cast.four, options={"hand_target_tricks": 2})
    play_hand(table)
    hand, client = table.hands.get(), browsing(cast.ava)
    table.hands.update(deck=hand.deck[::-1])
    snapshots.forget_all()
    assert "do not fit the stored deck" in client.get(f"/t/{table}/hands/1/").text
    table.hands.update(deck=[])
    assert client.get(f"/t/{table}/hands/1/").status_code == 409
