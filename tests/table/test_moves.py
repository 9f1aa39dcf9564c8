import pytest

from games import snapshots
from games.models import Hand, Move, Table
from games.rules.cards import DECK
from games.rules.proof import commit
from games.rules.records import Record
from games.rules.replay import replay
from tests.setups import ABOUT, SETUPS
from tests.support.tables import now_at, open_table, play_hand, play_match, play_until, start_table


@pytest.fixture
def table(cast):
    """Ava is the Hakem, and Cyrus her partner."""
    return start_table(cast.four, first=0, spectators=True)


def stored(table):
    return list(Table.objects.filter(pk=table.pk).values()), list(Move.objects.values())


def test_the_trump_picker_reaches_the_hakem_alone_and_selects_nothing(cast, person, table):
    page = person(cast.ava, table).sees()
    assert [button["data-move"] for button in page.select("#trump-picker [data-move]")] == [
        f"trump {suit}" for suit in "SHDC"
    ]
    assert len(page.select("[data-card]")) == 5
    for user in (cast.babak, cast.cyrus, cast.omid):
        page = person(user, table).sees()
        assert page.select("#trump-picker, [data-move], [data-card]") == []
        assert page.select_one("#status").text.strip() == "Ava is choosing trump"
        assert page.select_one("#table")["data-trump-status"] == "waiting"
    assert now_at(table).state.call is None


def test_naming_trump_deals_the_rest_and_takes_the_picker_away(cast, person, table):
    assert person(cast.ava, table).tries(" Trump  ♥ ").status_code == 204
    page = person(cast.ava, table).sees()
    assert page.select_one("#table")["data-trump-status"] == "selected"
    assert (len(page.select("#hand [data-move]")), page.select("#trump-picker")) == (13, [])
    assert list(Hand.objects.values_list("trump", "trump_by_bot")) == [("H", False)]
    assert Move.objects.get().text == "trump H"


@pytest.mark.parametrize("who", ["cyrus", "babak", "omid", None])
@pytest.mark.parametrize("forged", [{}, {"seat": 0}])
def test_nobody_else_can_make_the_hakems_moves(cast, person, table, who, forged):
    intruder = person(who and getattr(cast, who), table)
    for _ in ("trump", "card"):
        move, before = str(now_at(table).state.legal_moves()[0]), stored(table)
        assert intruder.tries(move, **forged).status_code == 403
        assert stored(table) == before
        assert person(cast.ava, table).tries(move).status_code == 204


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"move": "trump X"}, 422, "not a move"),
        ({"move": "trump saras"}, 422, "not a move"),
        ({"move": "<b>☃</b>" * 900}, 422, "not a move"),
        ({"move": "play AS"}, 422, "this stage"),
        ({"move": ""}, 422, "move: "),
        ({"move": "trump\x00H"}, 422, "move: "),
        ({"version": ""}, 422, "version: "),
        ({"version": "1.5"}, 422, "version: "),
        ({"version": "9" * 5000}, 422, "version: "),
        ({"version": "0"}, 409, "moved on"),
        ({"version": "99999999999999999"}, 409, "moved on"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(cast, person, table, fields, status, reason):
    before = stored(table)
    response = person(cast.ava, table).tries(**{"move": "trump H"} | fields)
    assert (response.status_code, stored(table)) == (status, before)
    assert reason in response.text


def test_a_card_must_be_held_and_follow_suit(cast, person, table):
    now = play_until(
        table,
        lambda now: (
            0 < len(now.state.legal_moves()) < len(now.state.hands[now.to_act]) and now.state.trick
        ),
    )
    held, legal = now.state.hands[now.to_act], {move.card for move in now.state.legal_moves()}
    player = person(cast.four[now.to_act], table, language="fa")
    assert sorted(player.offered()) == sorted(f"play {card}" for card in legal)
    refused = player.tries(f"play {min(set(held) - legal)}")
    assert (refused.status_code, refused["Hokm-Error"]) == (422, "must_follow_suit")
    assert refused.text == "باید از همان خال بازی کنید."
    assert player.tries(f"play {min(set(DECK) - set(held))}")["Hokm-Error"] == "card_not_held"


def test_a_double_tap_or_a_second_tab_commits_one_move(cast, person, table):
    one, other = person(cast.ava, table), person(cast.ava, table)
    version = now_at(table).table.version
    assert one.tries("trump H", version=version).status_code == 204
    assert one.tries("trump H", version=version).status_code == 409
    assert other.tries(other.offered()[0], version=version).status_code == 409
    assert Move.objects.count() == 1


def test_no_move_is_made_in_the_lobby_or_at_a_closed_table(cast, person, table):
    assert person(cast.ava, open_table(cast.four)).tries("trump H").status_code == 422
    person(cast.ava, table).does("close")
    assert person(cast.ava, table).tries("trump H").status_code == 422


def test_a_stale_cache_neither_refuses_a_good_move_nor_admits_a_bad_one(cast, person, table):
    stale = now_at(table)
    person(cast.ava, table).tries("trump H")
    fresh = now_at(table)
    for move, version, status in [
        ("trump S", stale.table.version, 409),
        (str(fresh.state.legal_moves()[0]), fresh.table.version, 204),
    ]:
        snapshots.forget_all()
        snapshots.remember(stale)
        assert (
            person(cast.ava, table).post("move", move=move, version=version).status_code == status
        )


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_a_stored_match_replays_to_its_stored_result(cast, name, players, options):
    target = {"match_target_points": ABOUT[name].SHORT_MATCH}
    table = start_table([cast.ava], name, players, options | target)
    table = play_match(table).table
    hands = list(table.hands.order_by("number"))
    record = Record(
        table.rules, players, table.house_rules, tuple(hand.as_hand_record() for hand in hands)
    )
    replayed = replay(record).as_json()
    assert (replayed["score"], replayed["winner"]) == (table.score, table.winner)
    for hand, summary, end in zip(hands, replayed["hands"], replay(record).hands, strict=True):
        assert (hand.outcome, hand.points) == (summary["outcome"], summary["points"])
        assert hand.tallies == {name: list(amounts) for name, amounts in end.tallies().items()}
    assert len({hand.secret for hand in hands}) == len(hands)


def test_the_banner_tells_a_short_kot_by_its_own_count(cast, person):
    for secret in range(99):
        table = start_table(cast.four, options={"hand_target_tricks": 2}, first=0, secret=secret)
        if play_hand(table).state.result.outcome == "hakem_kot":
            break
        person(cast.ava, table).does("close")
    banner = person(cast.babak, table).sees().select_one("#banner")
    told = "Hakem-Kot! Us 2–0 Them Us: 3 points The crown passes to you. Next hand"
    assert " ".join(banner.text.split()) == told
    assert "Hakem-Kot" in person(cast.ava, table).sees("sheet/").select_one("#sheet-score").text


def test_pasurs_count_shows_where_each_point_came_from(cast, person):
    table = start_table(cast.four[:2], "pasur", 2)
    points = play_hand(table).state.result.points
    _, *sources, total = person(cast.ava, table).sees().select("#banner tr")
    mine = [int(row.td.text.replace("–", "0")) for row in sources]
    assert (len(mine), sum(mine), int(total.td.text)) == (6, points[0], points[0])


def test_seeds_shape_the_deal_and_only_a_seats_first_counts(cast, person):
    table = open_table(cast.four[:2])
    ava = person(cast.ava, table)
    promised = ava.sees().select_one("#table")["data-commitment"]
    version = now_at(table).table.version
    assert ava.does("seed", commitment=promised, seed="1" * 32).json() == {"seed": "1" * 32}
    assert ava.does("seed", commitment=promised, seed="2" * 32).json() == {"seed": "1" * 32}
    assert ava.post("seed", commitment=promised, seed="xyz").status_code == 422
    assert (
        person(cast.omid, table).post("seed", commitment=promised, seed="3" * 32).status_code == 403
    )
    assert now_at(table).table.version == version
    ava.does("start")
    hand = now_at(table).hand
    assert (commit(hand.secret), hand.seeds) == (promised, ["1" * 32, "", "", ""])
    assert tuple(hand.deck) == hand.proof.deck(hand.rules)
    assert ava.post("seed", commitment=promised, seed="4" * 32).status_code == 409
    assert ava.sees().select_one("#table")["data-commitment"] != promised


def test_hokm_for_two_counts_down_each_seats_discards(cast, person):
    table = start_table(cast.four[:2], players=2, first=0)
    for made, user, left in [(1, cast.ava, 3), (3, cast.ava, 1), (4, cast.babak, 2)]:
        play_until(table, lambda now, made=made: now.move_count == made)
        assert f"Cards to go: {left}" in person(user, table).sees().select_one("#status").text


def test_pasur_tells_which_deal_this_is(cast, person):
    table = start_table(cast.four[:3], "pasur", 3)
    for made, told in [(11, "Deal 1 of 4"), (12, "Deal 2 of 4"), (36, "Last deal")]:
        play_until(table, lambda now, made=made: now.move_count == made)
        assert person(cast.ava, table).sees().select_one("#deal").text.strip() == told


def test_the_last_card_that_the_hakem_throws_away_is_seen_too(cast, person):
    table = start_table(cast.four[:2], players=2, first=0)
    thrown = play_until(table, lambda now: now.stage == "play").state.draws[-1].thrown
    assert person(cast.ava, table).sees().select_one(".thrown .card")["data-card"] == thrown
