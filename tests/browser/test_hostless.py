"""A table that nobody hosts, from its lobby to its result."""

from playwright.sync_api import expect

from games.models import Result
from games.models.tables import Policy
from tests.support.playing import family, play_to_the_end
from tests.support.tables import hostless_table


def test_a_table_with_no_host_starts_by_itself_and_ends_with_no_rematch(visit):
    player, policy = family()[0], Policy(fixed_seats=True, allows_rematch=False)
    options = {"match_target_points": 1, "hand_target_tricks": 2}
    table = hostless_table([player, "casual", "casual", "casual"], options, policy=policy)
    page = visit(player, table.get_absolute_url())
    play_to_the_end(page)
    expect(page.locator("#banner .row > *")).to_have_text(["Replay", "Share the result"])
    expect(page.locator(".invitation")).to_have_count(0)
    assert Result.objects.get(table=table).players.get(seat=0).user == player
