"""The words that a result's picture is drawn from."""

from tests.support.tables import play_match, start_table


def sides(page):
    return [
        (side.small.text, [name.text for name in side.select("bdi")], side.b.text)
        for side in page.select("[data-side]")
    ]


def test_the_winners_come_first_and_only_viewers_get_it(cast, person):
    table = start_table(cast.four, options={"match_target_points": 1})
    ava = person(cast.ava, table)
    assert ava.get("result/").status_code == 409
    ended = play_match(table).table
    winners = [user.name for user in cast.four[ended.winner :: 2]]
    assert sides(ava.sees("result/"))[0] == ("Winners", winners, str(max(ended.score)))
    assert table.code not in str(ava.sees("result/").figure)
    assert person(cast.omid, table).get("result/").status_code == 403


def test_a_resignation_is_named(cast, person):
    table = start_table(cast.four[:2], players=2)
    person(cast.ava, table).does("resign")
    page = person(cast.babak, table).sees("result/")
    assert sides(page) == [("Winner", ["بابک"], "0"), ("Resigned", ["Ava"], "0")]
