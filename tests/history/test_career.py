"""A stored sum of somebody's matches always gives the page that reading them all would."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import CareerSummary, Hand, Table
from games.presenters.history.career import WORTH_STORING
from games.services import merging, tables
from tests.history.pages import browsing, words_of
from tests.support.tables import play_hand, play_match, start_table

SHORT = {"hand_target_tricks": 2, "match_target_points": 1}


def play(people, count=WORTH_STORING):
    for secret in range(count):
        play_match(start_table(people, options=SHORT, secret=secret), seed=secret)


def page_of(user):
    return words_of(browsing(user).get("/history/").text)


def assert_true_to_the_hands(user):
    with_the_sum, kept = page_of(user), list(CareerSummary.objects.all())
    CareerSummary.objects.all().delete()
    assert with_the_sum == page_of(user)
    CareerSummary.objects.all().delete()
    CareerSummary.objects.bulk_create(kept)
    return with_the_sum


@pytest.fixture
def ava(cast):
    play(cast.four)
    page_of(cast.ava)
    assert CareerSummary.objects.filter(user=cast.ava).exists()
    return cast.ava


def test_it_follows_a_match_from_its_first_hand_to_its_end(ava, cast):
    slow = start_table(cast.four, options=SHORT | {"match_target_points": 5})
    play_hand(slow)
    play([ava])
    assert f"of {2 * WORTH_STORING} Hands won" in assert_true_to_the_hands(ava)
    play_match(slow)
    assert f"of {2 * WORTH_STORING + 1} Hands won" in assert_true_to_the_hands(ava)


def test_it_gains_what_its_owner_played_as_a_guest_before(cast):
    guest = User.objects.create_guest("Ava")
    play([guest])
    play([cast.ava])
    page_of(cast.ava)
    merging.merge_guest(guest.pk, cast.ava.pk)
    assert f"of {2 * WORTH_STORING} Hands won" in assert_true_to_the_hands(cast.ava)


def test_it_follows_a_partner_into_an_account_and_out_of_the_site(cast):
    guest = User.objects.create_guest("Mina")
    play([cast.ava, cast.babak, guest, cast.darya])
    assert "Hands won Mina" in page_of(cast.ava)
    merging.merge_guest(guest.pk, cast.omid.pk)
    assert "Hands won Omid" in assert_true_to_the_hands(cast.ava)
    cast.omid.delete()
    assert "Hands won Former player" in assert_true_to_the_hands(cast.ava)


def test_a_table_that_is_cleared_away_leaves_it_and_spoils_nothing(ava):
    empty = start_table([ava])
    tables.close_for_site(empty.code)
    play([ava])
    page_of(ava)
    Table.objects.filter(pk=empty.pk).delete()
    assert hands_read_for(ava) == 0
    assert_true_to_the_hands(ava)


def test_a_damaged_hand_counts_again_once_it_is_repaired(cast):
    play([cast.ava], WORTH_STORING + 1)
    whole, hand = page_of(cast.ava), Hand.objects.order_by("pk").first()
    CareerSummary.objects.all().delete()
    Hand.objects.filter(pk=hand.pk).update(points="lost")
    assert page_of(cast.ava) == page_of(cast.ava) != whole
    Hand.objects.filter(pk=hand.pk).update(points=hand.points)
    assert page_of(cast.ava) == whole


@pytest.mark.parametrize("content", [[], {"format": 0}, {"format": 1, "counts": 3}])
def test_one_that_cannot_be_read_is_made_again(ava, content):
    whole = page_of(ava)
    CareerSummary.objects.update(content=content)
    assert page_of(ava) == whole


def hands_read_for(user):
    with CaptureQueriesContext(connection) as queries:
        page_of(user)
    return sum("tallies" in query["sql"] for query in queries)
