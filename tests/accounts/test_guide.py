"""The guide's worked examples are put to the rules themselves."""

import pytest

from games.hokm.rules.tricks import playable, sort_hand, winning_place
from games.pasur.rules.captures import captures
from games.rules.cards import DECK, suit_of
from games.rules.registry import GAMES
from tests.accounts.steps import soup

pytestmark = pytest.mark.django_db


def cards(element, within=""):
    return tuple(card["data-card"] for card in element.select(f"{within} [data-card]"))


@pytest.fixture
def examples(client):
    def of_kind(kind):
        found = soup(client.get("/rules/")).select(f"[data-example^={kind}]")
        assert found
        return found

    return of_kind


def test_the_guide_covers_every_game_and_the_site(client):
    assert [article["id"] for article in soup(client.get("/rules/")).select("article")] == [
        *GAMES,
        "this-site",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_page_of_its_own_with_all_its_house_rules(client, game):
    page = soup(client.get(f"/rules/{game}/"))
    assert [article["id"] for article in page.select("article")] == [game, "this-site"]
    options = GAMES[game].options_type.parse({}, GAMES[game].player_counts[0])
    assert len(page.select("table")[-1].select("tbody tr")) == len(options.specs())


def test_each_reader_gets_the_points_in_their_own_digits(client):
    for language, points in [("en", "123"), ("fa", "۱۲۳")]:
        page = soup(client.get("/rules/hokm/", headers={"Accept-Language": language}))
        assert "".join(cell.get_text() for cell in page.table.select("td")) == points


def test_an_unknown_game_is_not_found(client):
    assert client.get("/rules/poker/").status_code == 404


def test_the_marked_card_takes_each_trick(examples):
    for example in examples("trick"):
        trump = example["data-example"].split()[1]
        assert cards(example, ".marked") == (cards(example)[winning_place(cards(example), trump)],)


def test_the_marked_cards_are_those_that_may_be_played(examples):
    for example in examples("follow"):
        led, hand = map(cards, example.select(".spread"))
        assert cards(example, ".marked") == playable(hand, led)


def test_each_order_runs_from_the_strongest_card(examples):
    for example in examples("order"):
        shown = cards(example)
        suit = tuple(card for card in DECK if suit_of(card) == suit_of(shown[0]))
        assert shown == sort_hand(suit, example["data-example"].split()[1])[: len(shown)]


def test_the_marked_cards_are_the_only_capture(examples):
    for example in examples("capture"):
        (played,), pool = map(cards, example.select(".spread"))
        assert [set(taken) for taken in captures(played, pool)] == [set(cards(example, ".marked"))]
