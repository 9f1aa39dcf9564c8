"""What matches add up to, with no database."""

from circles.ratings import START
from circles.standings import MOST_MOMENTS, Part, Played, Record, Standings, head_to_head


def match(*players, winner=0, feats=None, more=()):
    """By seat: a member's id, or a bot's level."""
    sides = 2 if len(players) == 4 else len(players)
    parts = [
        Part(seat, seat % sides, *((None, who) if isinstance(who, str) else (who,)))
        for seat, who in enumerate(players)
    ]
    return Played(0, winner, feats or [0] * sides, [*parts, *more])


def season(*matches):
    standings = Standings()
    for played in matches:
        standings.add(played)
    return standings


def ratings(*matches):
    return season(*matches).now.ratings


def test_a_first_match_moves_partners_alike_and_they_share_a_place():
    rows = season(match(1, 2, 3, 4)).by_person()
    assert [(row.who, row.place, row.rating) for row in rows] == [
        ((1,), 1, 1527),
        ((3,), 1, 1527),
        ((2,), 3, 1473),
        ((4,), 3, 1473),
    ]


def test_a_win_is_worth_more_against_stronger_bots_and_with_a_weaker_partner():
    def after(partner, opponents):
        return ratings(match(1, opponents, partner, opponents))[1]

    assert START < after("strong", "casual") < after("strong", "expert") < after("casual", "expert")


def test_a_bot_that_keeps_losing_keeps_its_rating():
    lost = [match(member, "strong") for member in range(1, 30)]
    assert len(set(ratings(*lost).values())) == 1


def test_streaks_and_feats_are_counted_from_each_side():
    won, lost = match(1, 2, 3, 4, feats=[2, 1]), match(1, 2, 3, 4, winner=1)
    standings = season(won, won, won, lost, lost)
    assert standings.people[(1,)] == standings.pairs[1, 3] == Record(5, 3, 6, 3, -2, 3)
    assert standings.people[(2,)] == Record(5, 2, 3, 6, 2, 2)


def test_one_lucky_match_gets_no_place_in_a_long_season():
    turns = [match(1, 2, winner=number % 2) for number in range(12)]
    rows = season(*turns, match(3, "expert")).by_person()
    assert rows[-1].rating > rows[0].rating
    assert [(row.who, row.place) for row in rows] == [((2,), 1), ((1,), 2), ((3,), None)]


def test_the_two_who_lose_a_match_of_three_have_not_met_head_to_head():
    matches = [match(1, 2, 3, feats=[1, 0, 0]), match(1, 2, 3, winner=1)]
    met = {row.who: (row.record.matches, row.record.won) for row in head_to_head((3,), matches)}
    assert met == {(1,): (1, 0), (2,): (1, 0)}
    assert season(*matches).people[(3,)].taken == 1 and not season(*matches).pairs


def test_whoever_left_is_rated_as_if_they_had_stayed():
    left = match(1, "casual", 3, 4, more=[Part(1, 1, 2, has_left=True)])
    assert ratings(left)[2] == ratings(match(1, 2, 3, 4))[2]


def test_the_chart_keeps_a_bounded_and_even_spread_of_moments():
    standings = season(*(match(1, 2, winner=number % 2) for number in range(200)))
    assert [moment.matches for moment in standings.moments] == list(range(0, 201, 8))
    assert len(standings.moments) <= MOST_MOMENTS + 1
