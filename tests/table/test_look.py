"""What the table shows of a game in progress, and what it explains."""

import pytest

from games.hokm.notes import note
from tests.rules.table import move, position
from tests.support.tables import now_at, play_hand, play_until, start_table


def words(element):
    return " ".join(element.get_text(" ").split())


def piles(page):
    """By place, how many cards are drawn on each pile, and what is said of it."""
    return {
        pile["id"].removeprefix("pile-"): (len(pile.select(".heap i")), words(pile))
        for pile in page.select(".pile")
    }


def test_the_others_hold_backs_and_each_side_has_a_pile_of_its_tricks(cast, person):
    table = start_table(cast.four, first=0, spectators=True)
    state = play_until(table, lambda now: now.move_count == 1 + 4 * 4 + 2).state
    page = person(cast.babak, table).sees()
    held = {seat["id"]: len(seat.select(".backs i")) for seat in page.select(".seat")}
    counts = [len(hand) for hand in state.hands]
    assert held == {"bottom": 0, "right": counts[2], "top": counts[3], "left": counts[0]}
    theirs, ours = state.tally.tricks
    assert piles(page) == {
        "bottom": (ours, f"Us Tricks {ours}"),
        "right": (theirs, f"Them Tricks {theirs}"),
    }
    assert len(person(cast.omid, table).sees().select(".backs i")) == sum(counts)


def test_three_players_at_pasur_have_a_pile_each_with_its_surs(cast, person):
    table = start_table(cast.four[:3], "pasur", 3, {"match_target_points": 200})
    state = play_until(table, lambda now: now.state.surs[0]).state
    shown = piles(person(cast.ava, table).sees())
    assert shown.keys() == {"bottom", "right", "left"}
    assert shown["bottom"][1] == f"You Cards taken {len(state.piles[0])} Surs 1"
    assert shown["left"][1].startswith(f"Cyrus Cards taken {len(state.piles[2])}")


def test_points_fill_a_track_and_the_persian_zero_is_a_word(cast, person):
    table = start_table(cast.four, first=0)
    result = play_hand(table).state.result
    ours, theirs = person(cast.four[result.winner], table, "fa").sees().select("#score p")
    assert (len(ours.select(".won")), len(ours.select(".track i"))) == (max(result.points), 7)
    assert (words(theirs), theirs.select(".won")) == ("حریف صفر از ۷", [])

    table = start_table(cast.four[:2], "pasur", 2)
    points = play_hand(table).state.result.points
    bars = person(cast.ava, table).sees().select("#score progress")
    assert [(int(bar["value"]), bar["max"]) for bar in bars] == [(got, "62") for got in points]


def test_the_card_just_drawn_is_marked_and_named_until_the_first_trick_is_over(cast, person):
    table = start_table(cast.four[:2], players=2, first=0)
    ava = person(cast.ava, table)
    play_until(table, lambda now: now.stage == "draw")
    assert ava.sees().select(".new") == []
    for draws in (1, 2, 3):
        state = play_until(table, lambda now, draws=draws: len(now.state.draws) == draws).state
        [card] = ava.sees().select("#hand .new")
        assert card["data-card"] == state.view(0).draws[-1].taken
        assert card["aria-label"].endswith(", just drawn")
    play_until(table, lambda now: now.state.past_tricks)
    assert ava.sees().select(".new") == []


@pytest.mark.parametrize(
    ("call", "told"),
    [("saras", "the highest card"), ("naras", "the lowest card"), ("taknaras", "The ace wins")],
)
def test_an_order_of_the_cards_is_explained_to_all(cast, person, call, told):
    table = start_table(cast.four, options={"no_trump_calls": True}, first=0)
    assert person(cast.ava, table).sees().select_one(f'[data-move="trump {call}"] small').text
    person(cast.ava, table).tries(f"trump {call}")
    assert now_at(table).stage == "play"
    assert told in person(cast.babak, table).sees().select_one("#note[data-say]").text


def test_play_that_goes_on_after_a_kot_is_explained():
    hands = ["AS KS QS JS", "2S 3S 4S 5S"]
    hand = move(position("H", hands, hand_target_tricks=2, baam=True), "play AS", "play 2S")
    assert note(hand.view(1)) == ""
    assert "Baam" in note(move(hand, "play KS", "play 3S").view(1))


def test_seven_tricks_that_do_not_win_for_three_are_explained():
    spades, hearts, clubs = ([rank + suit for rank in "AKQJT9876"] for suit in "SHC")
    hands = [["2D", *spades], ["3D", *hearts], ["4D", *clubs]]
    hand = move(
        position("S", [" ".join(cards) for cards in hands]),
        "play 2D",
        "play 3D",
        "play 4D",
        "play AC",
    )
    hand = move(hand, "play AS", "play AH")
    for rank in "KQJT98":
        assert note(hand.view(0)) == ""
        hand = move(hand, *(f"play {rank}{suit}" for suit in "SHC"))
    assert "7 tricks win only when" in note(hand.view(0))
