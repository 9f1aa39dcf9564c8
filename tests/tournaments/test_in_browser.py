"""A small event in real browsers, from the link to the podium."""

import re

from playwright.sync_api import expect

from accounts.models import User
from games.models import Table
from tests.support.browsers import PHONE, scrolls_sideways, serious_violations
from tests.support.playing import play_to_the_end, until_connected
from tests.support.tables import new_user

AT_A_TABLE = re.compile(r"/t/\d+/$")


def come(visit, link, name, language):
    page = visit(path=link, device=PHONE, language=language, reduced_motion="reduce")
    page.fill("#guest-name", name)
    page.press("#guest-name", "Enter")
    expect(page.locator("#entries")).to_contain_text(name)
    return page


def press(page, name):
    """By key, since a quick click where the last button stood is ignored as a double tap."""
    page.get_by_role("button", name=name).press("Enter")


def play_as_partners(*pages):
    """One lets a bot play, so that one browser can be driven to the end."""
    for page, name in zip(pages, ("Ava", "بابک"), strict=True):
        expect(page).to_have_url(AT_A_TABLE)
        table = Table.objects.get(code=page.url.split("/")[-2])
        until_connected(page, User.objects.get(display_name=name), table)
        expect(page.locator("#felt")).to_be_attached()
    pages[1].click("[data-opens=menu]")
    pages[1].click("#sheet-seats summary")
    pages[1].click("#sheet [hx-post='bot/']")
    pages[1].click("#menu [data-closes]")
    play_to_the_end(pages[0])


def test_a_small_event_from_the_link_to_the_podium(visit):
    organiser = visit(new_user("Omid"))
    organiser.on("dialog", lambda dialog: dialog.accept())
    organiser.get_by_role("link", name="Organise a tournament").click()
    organiser.fill("[name=name]", "Yalda Cup")
    organiser.check("[name=system][value=round_robin]")
    organiser.fill("[name=hands]", "۱")
    organiser.fill("[name=break_seconds]", "600")
    organiser.click("#game-rules summary")
    organiser.fill("#setup [name=hand_target_tricks]", "2")
    # A bot with two sure tricks would claim them, and end a match before anybody had played.
    organiser.uncheck("#setup [name=claims][type=checkbox]")
    organiser.get_by_role("button", name="Make the tournament").dblclick()
    link = organiser.input_value("#link input")
    projector = organiser.context.new_page()
    projector.goto(f"{link}screen/")

    ava = come(visit, link, "Ava", "en")
    expect(ava.locator("#partner-link input")).not_to_have_value("")
    babak = come(visit, ava.input_value("#partner-link input"), "بابک", "fa")
    expect(ava.locator("#now")).to_contain_text("Your partner is بابک")
    organiser.get_by_role("button", name="Add a pair of bots").dblclick()
    expect(projector.locator("#entered li")).to_have_count(2)
    organiser.get_by_role("link", name="Organise").click()
    organiser.fill("#count", "2")
    organiser.get_by_role("button", name="Add").click()
    expect(projector.locator("#entered li")).to_have_count(4)
    assert not serious_violations(babak) and not scrolls_sideways(babak)

    organiser.get_by_role("button", name="Start the tournament").click()
    expect(projector.locator("#tables .match")).to_have_count(2)
    ava.clock.install()
    play_as_partners(ava, babak)
    first_table = ava.url
    expect(ava).to_have_title(re.compile("Round 1, table [12]"))
    ava.clock.fast_forward(10_000)
    expect(ava.locator("#now")).to_contain_text(re.compile(r"Next: Round 2 of 3.*\d\d:\d\d", re.S))

    # Ava follows from the tournament's page, and Babak from the table that he never left.
    press(organiser, "Begin the round now")
    for page in (ava, babak):
        expect(page).to_have_url(re.compile(f"(?!{first_table})^.*{AT_A_TABLE.pattern}"))
    assert ava.url == babak.url
    press(organiser, "Pause")
    expect(ava.locator("#table")).to_contain_text("The organiser has paused play.")
    ava.go_back()
    expect(ava.locator("#notices")).to_contain_text("The organiser paused the tournament.")
    press(organiser, "Resume")
    ava.get_by_role("link", name="Go to my table").click()
    play_as_partners(ava, babak)

    second_table = ava.url
    press(organiser, "Begin the round now")
    for page in (ava, babak):
        expect(page).to_have_url(re.compile(f"(?!{second_table})^.*{AT_A_TABLE.pattern}"))
    play_as_partners(ava, babak)
    ava.get_by_role("link", name="Back to the tournament").click()
    for page in (ava, organiser, projector):
        expect(page.locator(".podium li")).to_have_count(3)
    state = organiser.request.get(f"{link}state.json").json()
    expect(projector.locator(".podium [data-place='1']")).to_contain_text(
        state["entries"][0]["names"][0]
    )
    assert sum(entry["points"] for entry in state["entries"]) == 6
    assert not serious_violations(projector) and not serious_violations(ava)
    ava.get_by_role("link", name="Share the result").click()
    expect(ava.locator("#picture")).to_have_attribute("src", re.compile("^data:image/jpeg"))
