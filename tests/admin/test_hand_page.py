import pytest

from games.hokm.rules.vocabulary import HokmOutcome
from games.models import Hand, Move
from games.presenters.faces import FACES
from games.rules.vocabulary import Outcome
from games.services import moves, seating
from tests.admin.staff import cards, finished_hand, hand_where, page_of, text
from tests.setups import SETUPS
from tests.support.tables import new_user, now_at, play_hand, play_match, start_table, step

SHORT = {"hand_target_tricks": 2}


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_every_game_shows_each_card_played_and_the_score(inspector, cast, name, players, options):
    hand = finished_hand([cast.ava], name, players, options)
    page = page_of(inspector, hand)
    assert cards(page.select_one(".proof")) == hand.deck
    played = [move.text.split()[1] for move in hand.moves.all() if move.text.startswith("play")]
    assert [card["data-card"] for card in page.select(".plays .card, .turns td > .card")] == played
    rows = page.select("#scores tbody tr")
    lines = [[int(text(cell)) for cell in row("td")[-4:]] for row in rows]
    tally = hand.tallies[[*FACES[name].tally_labels][-1]]
    assert lines == [[count, won, 0, won] for count, won in zip(tally, hand.points, strict=True)]
    assert page.select("#reasons li")
    assert not page.select("[role=alert]")


def test_the_five_the_trump_and_each_tricks_winner_are_shown(inspector, cast):
    hand = finished_hand(cast.four, first=1)
    page, state = page_of(inspector, hand), now_at(hand.table).state
    five = page.select_one("#five")
    assert cards(five) == hand.deck[:5]
    assert five.select_one(f".mark.{hand.trump}")
    assert "Named by بابک, in person." in text(five)
    for shown, trick in zip(page.select(".tricks > li"), state.past_tricks, strict=True):
        assert cards(shown.select_one(".best")) == [trick.cards[(trick.winner - trick.leader) % 4]]
        assert text(shown.select_one("strong bdi")) == cast.four[trick.winner].name
    held = [cards(holding) for holding in page.select(".holdings dd")]
    assert set(held[0]) == {*hand.deck[:5], *hand.deck[20:24], *hand.deck[36:40]}
    assert sorted(card for holding in held for card in holding) == sorted(hand.deck)


def test_a_trump_named_by_a_stand_in_is_the_bots(inspector, cast):
    table = start_table(cast.four, first=1, options=SHORT)
    seating.put_bot(table.code, cast.ava.pk, 1, "casual")
    moves.move_as_bot(table.code, 1, now_at(table).table.version, "trump H")
    seating.take_back(table.code, cast.babak.pk)
    hand = play_hand(table).hand
    assert "Named by a bot (Casual), in the seat of بابک." in text(page_of(inspector, hand))


def test_a_seat_that_changed_hands_credits_each_move_to_its_maker(inspector, cast):
    table = start_table(cast.four, first=1, options=SHORT)
    step(table)
    seating.leave(table.code, cast.babak.pk)
    page = page_of(inspector, play_hand(table).hand)
    assert [text(line.bdi) for line in page.select(".log tr")][:2] == ["بابک", "Kaveh (bot)"]
    assert "Left during the hand" in text(page)


def ends(outcome):
    return lambda state: state.result.outcome is outcome


@pytest.mark.parametrize(
    ("players", "options", "wanted", "reason"),
    [
        (4, SHORT, ends(HokmOutcome.KOT), "The Hakem's side made the sweep, so it is a Kot."),
        (4, SHORT | {"hakem_kot_points": 5}, ends(HokmOutcome.HAKEM_KOT), "this table's rules: 5."),
        (
            4,
            SHORT,
            ends(HokmOutcome.HAKEM_KOT),
            "the Hakem's side lost. A sweep: the first 2 tricks",
        ),
        (4, SHORT, ends(Outcome.NORMAL), "against 1. It was no sweep"),
        (4, SHORT | {"kot_enabled": False}, lambda state: 0 in state.tally.tricks, "Kot is off"),
        (4, SHORT | {"baam": True}, ends(HokmOutcome.KOT), "until the losers took a trick"),
        (4, SHORT | {"baam": True}, ends(HokmOutcome.BAAM), "so it is a Baam"),
        (4, SHORT | {"low_hand_redeal": True}, ends(Outcome.REDEAL), "nobody scores"),
        (
            3,
            {},
            lambda state: sorted(state.tally.tricks) == [5, 6, 6],
            "Two players tied on 6 tricks",
        ),
        (
            3,
            {},
            lambda state: sorted(state.tally.tricks) == [4, 4, 7],
            "with 2 left could not draw",
        ),
    ],
)
def test_the_outcome_comes_with_its_reason(inspector, cast, players, options, wanted, reason):
    hand, _ = hand_where(wanted, cast.four[:players], "hokm", options)
    assert reason in " ".join(map(text, page_of(inspector, hand).select("#reasons li")))


def test_hokm_for_two_shows_the_discards_and_draws(inspector, cast):
    hand = finished_hand(cast.four[:2], "hokm", 2, SHORT, first=0)
    hakem = page_of(inspector, hand).select_one(".draws").parent
    discards = [move.text.split()[1] for move in hand.moves.all()[1:4]]
    assert cards(hakem)[:3] == discards
    assert set(cards(hakem.select_one(".draws li"))) == set(hand.deck[10:12])


def test_pasur_shows_captures_surs_and_where_each_point_came_from(inspector, cast):
    hand, state = hand_where(lambda state: any(state.surs), cast.four[:2], "pasur", {})
    page = page_of(inspector, hand)
    for line, turn in zip(page.select(".turns tbody tr"), state.turns, strict=True):
        assert {card["data-card"] for card in line.select(".best .card")} == set(turn.taken)
        assert bool(line.select(".tag")) == turn.sur
    for side, count in enumerate(page.select("#count table")):
        *parts, points = (int(text(cell)) for cell in count("td"))
        assert sum(parts) == points == hand.points[side]


def test_pasur_says_why_an_emptied_pool_was_no_sur(inspector, cast):
    hand, _ = hand_where(
        lambda state: state.turns[0].card[0] == "J" and len(state.turns[0].taken) == 4,
        cast.four[:2],
        "pasur",
        {},
    )
    assert "No sur with a jack" in text(page_of(inspector, hand).select_one(".turns tbody tr"))


def test_the_last_hand_shows_the_score_before_and_after_and_the_matchs_winner(inspector, cast):
    options = SHORT | {"kot_enabled": False, "match_target_points": 2}
    end = play_match(start_table(cast.four[:2], "hokm", 2, options))
    page = page_of(inspector, end.hand)
    lines = [
        [int(text(cell)) for cell in line("td")[-2:]] for line in page.select("#scores tbody tr")
    ]
    assert lines == [
        list(scores) for scores in zip(end.hand.score_before, end.table.score, strict=True)
    ]
    assert f"with a win for {cast.four[end.table.winner].name}." in text(page)


def test_a_damaged_hand_still_opens_and_says_what_is_wrong(inspector, cast):
    hand = finished_hand(cast.four, options=SHORT)
    Hand.objects.update(points=[9, 9])
    assert "points: stored [9, 9]" in text(page_of(inspector, hand).select_one("[role=alert]"))
    Move.objects.filter(number=3).delete()
    assert "refused by the rules" in text(page_of(inspector, hand).select_one("[role=alert]"))


def test_names_stay_text_and_a_deleted_player_leaves_the_page_whole(inspector, cast):
    leaver = new_user("Gone")
    hand = finished_hand(
        [new_user("<img src=x>%s{0}"), leaver], "hokm", 2, SHORT | {"match_target_points": 1}
    )
    leaver.delete()
    page = page_of(inspector, hand)
    assert not page.select("img")
    assert [text(name) for name in page.select("#scores bdi")] == [
        "<img src=x>%s{0}",
        "Former player",
    ]
