import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode
from playwright.sync_api import expect

from accounts.models import User
from tests.admin.staff import staff_member
from tests.support.browsers import PHONE, scrolls_sideways, serious_violations
from tests.support.depth import thorough
from tests.support.site import eventually
from tests.support.tables import PASSWORD, new_user, open_table, start_table

CACHED = """async () => {
  const caches_ = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(caches_.map((cache) => cache.keys()));
  return requests.flat().map((request) => new URL(request.url).pathname);
}"""
CONTROLLED = """() => navigator.serviceWorker.controller
  ? null : new Promise((done) => { navigator.serviceWorker.oncontrollerchange = () => done(); })"""


@pytest.mark.parametrize(("language", "theme"), [thorough("en", "light"), ("fa", "dark")])
def test_every_page_fits_a_phone_and_passes_axe(visit, language, theme):
    guest = User.objects.create_guest("مهسا")
    member = new_user("W" * 30, email=f"{'w' * 60}@example.org")
    uid = urlsafe_base64_encode(str(member.pk).encode())
    reset_link = f"accounts/reset/{uid}/{default_token_generator.make_token(member)}/"
    pages = {
        None: [
            "accounts/login/?next=/t/1/",
            "accounts/guest/",
            "accounts/signup/",
            "accounts/reset/",
            reset_link,
            "accounts/reset/no/no/",
            "rules/",
            "no/",
        ],
        guest: ["accounts/", "accounts/logout/", "accounts/login/", reset_link, "admin/login/"],
        member: [
            f"accounts/{page}"
            for page in ("", "username/", "email/", "password/", "delete/", "signup/")
        ],
    }
    for user, paths in pages.items():
        page = visit(user, "/rules/", device=PHONE, language=language, color_scheme=theme)
        for path in paths:
            page.goto(f"/{path}")
            assert (path, serious_violations(page), scrolls_sideways(page)) == (path, [], False)


def test_an_invited_guest_reaches_the_table_by_name_and_later_keeps_the_account(visit, site):
    path = open_table([new_user()]).get_absolute_url()
    page = visit(None, path, device=PHONE)
    expect(page.get_by_role("button", name="Join the table")).to_be_in_viewport(ratio=1)
    page.get_by_label("Your name").fill("Mahsa")
    page.keyboard.press("Enter")
    expect(page).to_have_url(site.url + path)
    expect(page.locator("#table")).to_be_visible()

    page.goto("/accounts/")
    page.get_by_role("link", name="Keep your account").click()
    page.get_by_label("Username").fill("mahsa")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The password again").fill(PASSWORD)
    page.get_by_role("button", name="Keep your account").click()
    expect(page.get_by_text("The account is yours to keep")).to_be_visible()


def test_somebody_who_is_disabled_at_the_table_is_told_and_the_others_go_on(visit):
    host, other = new_user("Shirin"), new_user("Kaveh")
    path = start_table([host, other], first=0).get_absolute_url()
    hers, his = visit(host, path), visit(other, path)
    expect(his.locator("#table")).to_contain_text("Shirin")
    eventually(lambda: host.connections.exists())
    staff = visit(staff_member(is_superuser=True), f"/admin/accounts/user/{host.pk}/change/")
    staff.uncheck("[name=is_active]")
    staff.click("[name=_save]")
    expect(hers.get_by_text("has disabled your account")).to_be_visible()
    expect(his.locator("#table")).to_have_attribute("data-stage", "play")


def test_a_second_tap_on_a_slow_network_does_not_sign_up_twice(visit):
    page = visit(None, "/accounts/signup/")
    for name, value in {"username": "tara", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    sent = page.evaluate("""() => {
      const sent = [];
      // Holding the form back stands for an answer that has not come yet.
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      for (const tap of [1, 2]) document.querySelector("main button").click();
      return sent;
    }""")
    assert sent == [True, False]


@pytest.mark.parametrize(("language", "name"), [("en", "Hokm"), ("fa", "حکم")])
def test_chromium_reads_the_manifest_in_the_readers_language(visit, language, name):
    page = visit(None, "/rules/", language=language)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["name"]) == ([], name)
    icons = found["manifest"]["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(page.request.get(icon["url"]).ok for icon in icons)


def test_with_the_server_gone_a_page_says_so_holds_nothing_private_and_returns(visit, site):
    user = new_user("Shirin")
    page = visit(user, "/accounts/", language="fa")
    page.evaluate(CONTROLLED)
    page.goto(open_table([user]).get_absolute_url())
    page.goto("/accounts/")
    assert [url for url in page.evaluate(CACHED) if not url.startswith("/static/")] == ["/offline/"]

    site.stop()
    try:
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        expect(page.locator("h1")).to_have_text("سایت در دسترس نیست")
        expect(page.locator("h1")).to_have_css("text-align", "center")
        assert "Shirin" not in page.content()
        assert serious_violations(page) == []
    finally:
        site.start()
    expect(page.locator("h1")).to_have_text("حساب من")
