"""What the table, the sheet and the other pages say of a hand of Shelem."""

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from games.presenters.frames import render_frame
from games.presenters.history.profile import profile_of
from games.services import seating
from games.shelem.rules.options import ShelemOptions
from games.shelem.rules.scoring import classify, points_for, trick_points
from games.shelem.rules.tricks import sort_hand
from tests.accounts.steps import soup
from tests.admin.staff import client_of, page_of, staff_member, text
from tests.shelem.tables import WIDOW, discard, make, table_with, won_by_seat_0
from tests.support.playing import advance
from tests.support.tables import connect, now_at, run_dry


def seen_by(user, table):
    return BeautifulSoup(render_frame(now_at(table), user.pk), "html.parser")


def texts(page, selector):
    return [" ".join(element.get_text(" ").split()) for element in page.select(selector)]


def codes(page, selector):
    return [card["data-card"] for card in page.select(selector)]


def played_out(table):
    return advance(table, lambda now: now.state.result)


def test_each_seat_shows_its_bid_or_its_pass(cast):
    page = seen_by(cast.ava, make(table_with(cast.four), "bid 100", "pass", "bid 115"))
    said = [texts(page, f"#{place} .bid") for place in ("bottom", "right", "top", "left")]
    assert said == [["100"], ["Pass"], ["115"], []]
    assert texts(page, "#news") == ["Cyrus bids 115."]


def test_the_hakem_alone_sees_which_cards_came_from_the_widow(cast):
    table = won_by_seat_0(table_with(cast.four))
    marked = seen_by(cast.ava, table).select("#hand .new")
    assert {card["data-card"] for card in marked} == set(WIDOW.split())
    assert all(card["aria-label"].endswith(", from the widow") for card in marked)
    assert not set(codes(seen_by(cast.cyrus, table), "[data-card]")) & set(WIDOW.split())


def test_the_points_of_the_discards_reach_the_others_only_with_the_result(cast):
    table = discard(won_by_seat_0(table_with(cast.four, settings={"spectators": True})))
    assert texts(seen_by(cast.ava, table), "#pile-bottom") == ["Us Points taken 20 of 120"]
    for viewer in (cast.babak, cast.cyrus, cast.omid):
        (pile,) = texts(seen_by(viewer, table), ".pile[data-side='0']")
        assert pile.endswith("Points taken 5 and the discards of 120")
    played_out(table)
    assert codes(seen_by(cast.babak, table), "#banner .card") == ["2C", "TD", "5D", "3D"]


def test_no_card_moves_in_a_hand_when_trump_is_named(cast):
    table = discard(won_by_seat_0(table_with(cast.four)))
    before = [codes(seen_by(user, table), "#hand .card") for user in cast.four[1:]]
    make(table, "play 6C")
    assert [codes(seen_by(user, table), "#hand .card") for user in cast.four[1:]] == before


def test_the_table_waits_for_a_persons_lead_and_a_stand_ins_is_the_bots(cast):
    table = discard(won_by_seat_0(table_with([cast.ava, cast.babak])))
    connect(table, cast.babak)
    run_dry()
    assert seen_by(cast.babak, table).select_one("#table")["data-trump-status"] == "waiting"
    seating.put_bot(table.code, cast.ava.pk, 0)
    run_dry()
    hand = table.hands.get()
    assert (hand.trump, hand.trump_by_bot, hand.declarer) == ("H", True, 0)


@pytest.mark.parametrize(
    ("move", "code", "why"),
    [("bid 102", "bad_bid", "multiple of 5"), ("discard AH", "wrong_stage", "this stage")],
)
def test_a_refused_move_says_why(cast, move, code, why):
    table = table_with(cast.four)
    data = {"move": move, "version": now_at(table).table.version}
    answer = client_of(cast.ava).post(
        f"/t/{table.code}/move/", data, headers={"HX-Request": "true"}
    )
    assert (answer.status_code, answer["Hokm-Error"]) == (422, code)
    assert why in answer.text


def test_a_hint_names_all_the_discards_that_are_left_and_makes_none(cast):
    table = discard(won_by_seat_0(table_with(cast.four, settings={"hints": True})), "3D")
    before = now_at(table)
    data = {"version": before.table.version}
    hint = client_of(cast.ava).post(f"/t/{table.code}/hint/", data).json()
    assert len(set(hint["cards"]) & set(before.state.hands[0])) == 3
    assert now_at(table).state == before.state


def test_a_doubled_hand_on_the_sheet_the_track_the_profile_and_the_admins_page(cast):
    table = make(table_with(cast.four), "pass", "bid 160", "pass", "pass")
    hand = played_out(table).hand
    hand.refresh_from_db()
    taken = hand.tallies["taken"][0]
    sheet = soup(client_of(cast.ava).get(f"/t/{table.code}/sheet/"))
    assert texts(sheet, "thead th") == ["Us", "Bid", "Them"]
    own, bid, other = texts(sheet, "tbody tr > *")
    assert (own, other) == (str(taken), "-320 Doubled")
    assert bid.startswith("Hand 1 Them: 160")
    with translation.override("fa"):
        assert texts(seen_by(cast.ava, table), "#score b")[1] == "\u200e-۳۲۰"
    figures = {figure.label: figure.value for figure in profile_of(cast.babak.pk)[0].figures}
    assert (figures["Hands as Hakem"], figures["Average bid"]) == ("1", "160")
    reasons = text(page_of(client_of(staff_member(is_superuser=True)), hand).select_one("#reasons"))
    assert f"the Hakem's side took {165 - taken} and the other {taken}." in reasons
    assert "so the side loses twice its bid" in reasons


def test_the_form_offers_three_lengths_and_quick_play_the_shortest(cast):
    client = client_of(cast.ava)
    offered = soup(client.get("/tables/new/?game=shelem")).select("#setup [data-fills]")
    assert [button["value"] for button in offered] == ["330", "660", "1165"]
    assert texts(soup(client.get("/")), "button[value=shelem]") == ["Shelem to 330"]
    refused = client.post("/tables/new/", {"game": "shelem", "minimum_bid": "۱۰۲"})
    assert (refused.status_code, texts(soup(refused), ".errors")) == (
        422,
        ["A bid is a multiple of 5."],
    )


@pytest.mark.django_db
def test_the_guides_examples_agree_with_the_rules(client):
    page, options = soup(client.get("/rules/shelem/")), ShelemOptions()
    first, second, trumps = page.select("[data-example]")
    for example in (first, second):
        points = trick_points(codes(example, ".card"), options)
        assert example["data-example"] == f"worth {points}"
    assert sort_hand(codes(trumps, ".card"), "H") == tuple(codes(trumps, ".card"))
    for row in page.select("#shelem-scores tbody tr"):
        taken = int(row.th.text.partition(",")[0])
        outcome = classify((taken, 165 - taken), 0, 120, options)
        assert int(row.td.text) == points_for(outcome, taken, 120, options)
