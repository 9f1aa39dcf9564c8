"""A whole evening, with real pages. The moves themselves are posted, as people's are."""

from playwright.sync_api import expect

from circles.models import Member
from games.models import Result, Table
from tests.circles.family import live_tables, relatives, seated, start_circle
from tests.support.browsers import PHONE, serious_violations
from tests.support.playing import post_move
from tests.support.site import eventually
from tests.support.tables import new_user, now_at


def finish(site, table):
    eventually(lambda: now_at(table).state)
    people = seated(table)
    while now_at(table).table.status == Table.Status.PLAYING:
        if now_at(table).to_act in people:
            post_move(site, table, people)
    table.refresh_from_db()
    at = seated(table)
    return ([at[seat] for seat in at if (seat % 2 == table.winner) is won] for won in (True, False))


def until_here(circle, people):
    here = Member.objects.filter(circle=circle, is_here=True)
    eventually(lambda: set(here.values_list("user", flat=True)) == {one.pk for one in people}, 60)


def until_seated(pages, table):
    for number, person in seated(table).items():
        pages[person].wait_for_url(f"**{table.get_absolute_url()}", timeout=60_000)
        expect(pages[person].locator("#table")).to_have_attribute("data-seat", str(number))


def next_table(circle, after):
    return eventually(lambda: [table for table in live_tables(circle) if table.pk > after.pk], 60)[
        0
    ]


def test_an_evening_of_nine_with_a_latecomer_a_leaver_and_a_restart(site, visit):
    people = relatives(9)
    circle = start_circle(people)
    link, pages, ninth = circle.get_absolute_url(), {}, people[8]
    for count, person in enumerate(people, 1):
        pages[person] = visit(person, link, device=PHONE, language="en", reduced_motion="reduce")
        until_here(circle, people[:count])
    waiting = pages[ninth]
    expect(waiting.locator(".seating")).to_contain_text("2 tables, 1 on the bench")
    assert serious_violations(waiting) == []
    waiting.fill("#say input", "Deal <me> in next")
    waiting.press("#say input", "Enter")
    expect(pages[people[0]].locator(".line")).to_contain_text("Deal <me> in next")

    pages[people[0]].dblclick(".seating")
    first, second = eventually(lambda: live_tables(circle))
    until_seated(pages, first)
    until_seated(pages, second)
    expect(waiting.locator(".match")).to_have_count(2)
    expect(waiting.locator(".company li")).to_have_count(1)

    latecomer = new_user("Latecomer")
    pages[latecomer] = visit(latecomer, link, device=PHONE)
    pages[latecomer].get_by_role("button", name="Join the circle").click()
    expect(waiting.locator(".company li").last).to_contain_text("Latecomer")
    pages[latecomer].click(f"#table-{second.code} >> text=Watch")
    pages[latecomer].wait_for_url(f"**{second.get_absolute_url()}")
    until_here(circle, [*people, latecomer])

    # The bench comes in from the circle's page, and from the table that it was watching.
    winners, (leaver, loser) = finish(site, first)
    third = next_table(circle, second)
    assert set(seated(third).values()) == {*winners, ninth, latecomer}
    until_seated(pages, third)
    pages[loser].click("text=Back to the circle")
    expect(pages[loser].locator(".company li")).to_have_count(2)
    pages.pop(leaver).close()
    expect(pages[loser].locator(".company li")).to_have_count(1)

    site.stop()
    site.start()
    until_here(circle, pages)
    winners, losers = finish(site, second)
    fourth = next_table(circle, third)
    playing = set(seated(fourth).values())
    assert playing - set(losers) == {*winners, loser} and len(playing) == 4
    until_seated(pages, fourth)
    (sits_out,) = set(losers) - playing
    pages[sits_out].click("text=Back to the circle")
    expect(pages[sits_out].locator(".line")).to_contain_text("Deal <me> in next")
    assert Result.objects.filter(table__venue=circle.pk).count() == 2
