"""A user's matches, figures and data, and what is left when somebody deletes their account."""

import json
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rules.records import read_record, record_from_json
from games.rules.replay import replay
from games.services import seating, tables, talk
from tests.history.pages import browsing, steps_of, words_of
from tests.support.tables import open_table, play_hand, play_match, play_until, start_table

QUICK = {"hand_target_tricks": 2, "match_target_points": 1}


def figures_of(user):
    page = browsing(user).get("/history/").text
    found = re.findall(r"<dt>(.*?)</dt>\s*<dd>\s*<b>(.*?)</b> <small>(.*?)</small>", page)
    return {label: f"{value} {note}".strip() for label, value, note in found}


def partners_of(user):
    page = browsing(user).get("/history/").text
    rows = re.findall(r'<th scope="row">(.*?)</tr>', page, re.DOTALL)
    return [words_of(row) for row in rows]


def replayed(user, table):
    return replay(read_record(browsing(user).get(f"/t/{table}/record.json").content))


def test_the_figures_of_hokm_agree_with_the_records(cast):
    options = {"hand_target_tricks": 2, "match_target_points": 8}
    matches = []
    for secret in range(2):
        table = start_table(cast.four, options=options, secret=secret)
        play_match(table, seed=secret)
        matches.append(replayed(cast.ava, table))
    hands = [hand for match in matches for hand in match.hands]
    for seat, user in enumerate(cast.four):
        won = [hand for hand in hands if hand.result.winner == seat % 2]
        hakem = [hand for hand in hands if hand.hakem == seat]
        kots = [hand for hand in hands if 0 in hand.tally.tricks]
        matches_won = sum(match.winner == seat % 2 for match in matches)
        figures = figures_of(user)
        assert figures["Matches won"] == f"{matches_won} of 2"
        assert figures["Hands won"] == f"{len(won)} of {len(hands)}"
        assert (
            figures["Hands as Hakem"] == f"{len(hakem)} ({sum(hand in won for hand in hakem)} won)"
        )
        assert figures["Kots given"].split()[0] == str(sum(hand in won for hand in kots))
        assert figures["Kots taken"].split()[0] == str(sum(hand not in won for hand in kots))
        partner = cast.four[seat - 2].name
        assert partners_of(user) == [f"{partner} {matches_won} of 2 {len(won)} of {len(hands)}"]
    assert kots


def test_pasur_has_figures_of_its_own(cast):
    table = start_table(cast.four[:2], "pasur", 2, {"match_target_points": 21})
    play_match(table)
    hands, figures = replayed(cast.ava, table).hands, figures_of(cast.babak)
    points = [hand.result.points[1] for hand in hands]
    assert figures["Best hand"] == f"{max(points)} points"
    assert figures["Points a hand"] == f"{sum(points) / len(points):.1f} on average"
    assert figures["Surs scored"] == str(sum(hand.surs[1] for hand in hands))
    assert figures["Surs conceded"] == str(sum(hand.surs[0] for hand in hands))
    assert "Hands as Hakem" not in figures
    assert partners_of(cast.babak) == []


def test_each_partner_has_a_line_and_an_unfinished_match_counts_its_hands_only(cast):
    play_match(start_table([cast.ava], options=QUICK))
    table = start_table(cast.four, options={"hand_target_tricks": 2})
    play_hand(table)
    tables.close(table.code, cast.ava.pk)
    bot, cyrus = partners_of(cast.ava)
    assert re.fullmatch(r"Bot \(Casual\) (\d) of 1 \1 of 1", bot)
    assert re.fullmatch(r"Cyrus 0 of 0 \d of 1", cyrus)


def test_a_match_that_one_left_is_listed_but_neither_won_nor_lost(cast):
    table = start_table(cast.four, options=QUICK)
    seating.leave(table.code, cast.darya.pk)
    play_match(table)
    page = browsing(cast.darya).get("/history/").text
    assert f"/t/{table}/hands/" in page
    assert not re.search(">(Won|Lost)<", page)
    assert re.search(">(Won|Lost)<", browsing(cast.ava).get("/history/").text)


def test_matches_come_latest_first_a_page_at_a_time_for_the_same_queries(cast):
    def listed(page):
        with CaptureQueriesContext(connection) as queries:
            text = client.get("/history/", {"page": page}).text
        return re.findall(r"/t/(\d+)/hands/", text), len(queries)

    client, codes = browsing(cast.ava), []
    assert "Nothing yet" in client.get("/history/").text
    open_table([cast.ava])
    start_table([cast.omid])
    for _ in range(22):
        codes.insert(0, start_table([cast.ava, cast.babak]).code)
        tables.close(codes[0], cast.ava.pk)
        if len(codes) == 1:
            _, queries_for_one = listed(1)
    assert listed(1) == (codes[:20], queries_for_one)
    assert listed(2)[0] == listed(99)[0] == codes[20:]
    assert listed("x")[0] == codes[:20]


def test_my_data_holds_what_is_mine_and_nothing_private_of_others(cast):
    cast.ava.email, cast.babak.email = "ava@example.org", "babak@example.org"
    cast.ava.save()
    cast.babak.save()
    table = start_table(cast.four, options={"hand_target_tricks": 2})
    lobby, theirs = open_table([cast.ava]), start_table([cast.babak])
    talk.say(table.code, cast.ava.pk, 'سلام "همه"')
    talk.say(table.code, cast.babak.pk, "between us")
    play_until(table, lambda now: now.hand.number == 2)

    response = browsing(cast.ava).get("/history/data.json")
    assert response.streaming
    data = json.loads(text := response.getvalue().decode())
    assert data["account"]["email"] == "ava@example.org"
    assert [match["table"] for match in data["matches"]] == [table.code, lobby.code]
    assert data["matches"][0]["players"] == [user.name for user in cast.four]
    assert len(replay(record_from_json(data["matches"][0]["record"])).hands) == 1
    assert [line["text"] for line in data["chat"]] == ['سلام "همه"']
    for private in "babak", "between us", theirs.code, cast.ava.password:
        assert private not in text


def test_a_new_account_has_data_too_and_a_visitor_has_none(cast):
    data = json.loads(browsing(cast.omid).get("/history/data.json").getvalue())
    assert (data["account"]["username"], data["matches"], data["chat"]) == ("omid", [], [])
    assert browsing().get("/history/data.json").status_code == 302


def test_the_others_history_stays_whole_when_an_account_is_deleted(cast):
    table = start_table(cast.four, options=QUICK, first=2)
    play_match(table)
    client = browsing(cast.ava)
    record, figures = client.get(f"/t/{table}/record.json").json(), figures_of(cast.ava)

    cast.cyrus.delete()

    assert client.get(f"/t/{table}/record.json").json() == record
    assert figures_of(cast.ava) == figures
    assert partners_of(cast.ava)[0].startswith("Former player")
    assert steps_of(client.get(f"/t/{table}/hands/1/"))[0][1].startswith("Former player is Hakem")
    for path in "/history/", "/history/data.json", f"/t/{table}/hands/", f"/t/{table}/hands/1/":
        text = client.get(path).getvalue().decode()
        assert "Former player" in text
        assert "Cyrus" not in text
