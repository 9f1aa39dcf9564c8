"""Who may do what."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import authenticate
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied

from accounts.models import User
from accounts.staff import keeping_a_superuser
from games.models import Table
from tests.admin.staff import HANDS, TABLES, USERS, act, body, client_of, listed, soup, staff_member
from tests.support.tables import PASSWORD, new_user, now_at, start_table

NEW_PASSWORD = {"password1": "walnut-and-pomegranate", "password2": "walnut-and-pomegranate"}


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def test_a_player_is_sent_to_log_in_and_staff_in_no_group_see_no_play(cast):
    table = start_table([cast.ava])
    pages = [
        HANDS,
        TABLES,
        USERS,
        f"{HANDS}{now_at(table).hand.pk}/change/",
        f"{TABLES}{table.pk}/change/",
    ]
    player, idle = client_of(cast.ava), client_of(staff_member())
    for page in ["/admin/", *pages]:
        assert player.get(page).url.startswith("/admin/login/")
    assert [idle.get(page).status_code for page in pages] == [403] * len(pages)
    assert act(idle, HANDS, "export_csv").status_code == 403
    assert not soup(idle.get("/admin/")).select("[data-game], [data-alert]")


def test_an_inspector_only_looks(inspector, cast):
    table = start_table([cast.ava])
    assert listed(inspector, TABLES) == [table.pk]
    assert not soup(inspector.get(f"{TABLES}{table.pk}/change/")).select("[value=close]")
    assert act(inspector, TABLES, "close", table, confirmed="").status_code == 403
    assert act(inspector, USERS, "disable", cast.ava).status_code == 403
    assert inspector.post(f"{USERS}{cast.ava.pk}/password/", NEW_PASSWORD).status_code == 403
    assert fresh(table).status == Table.Status.PLAYING


def test_a_moderator_closes_a_table_after_confirming_and_it_is_logged(moderator, cast):
    table, other = start_table([cast.ava]), start_table([cast.ava])
    asked = soup(act(moderator, TABLES, "close", table)).select_one("[name=confirmed]").parent
    assert fresh(table).status == Table.Status.PLAYING
    moderator.post(
        TABLES, {field["name"]: field.get("value", "") for field in asked.select("[name]")}
    )
    assert [fresh(each).status for each in (table, other)] == ["closed", "playing"]
    assert LogEntry.objects.get().user == moderator.user
    act(moderator, TABLES, "close", table, confirmed="")
    assert "already over" in body(moderator.get(TABLES))


@pytest.mark.parametrize("ticked", [[], ["x"], ["9" * 40]])
def test_nothing_is_closed_or_disabled_without_a_ticked_row(superuser, cast, ticked):
    table = start_table([cast.ava])
    for path, action in ((TABLES, "close"), (USERS, "disable")):
        asked = {
            "action": action,
            "_selected_action": ticked,
            "select_across": "1",
            "confirmed": "",
        }
        assert "Tick at least one row" in body(superuser.post(path, asked, follow=True))
    assert fresh(table).status == Table.Status.PLAYING
    assert fresh(cast.ava).is_active


def test_users_are_found_however_typed_and_by_kind(moderator, cast):
    user = new_user("علی‌رضا کریمی", username="Ali", email="ali@example.test")
    guest = User.objects.create_guest("Guest")
    for typed in ("علي رضا", "كريمي", "ALI", "Ali@Example.test"):
        assert listed(moderator, USERS, q=typed) == [user.pk]
    assert listed(moderator, USERS, kind="guest") == [guest.pk]


def test_a_disabled_account_is_logged_out_until_it_is_enabled(moderator, cast):
    ava = client_of(cast.ava)
    act(moderator, USERS, "disable", cast.ava)
    assert listed(moderator, USERS, kind="disabled") == [cast.ava.pk]
    assert ava.get("/history/").status_code == 302
    act(moderator, USERS, "enable", cast.ava)
    assert fresh(cast.ava).is_active


def test_a_new_password_lets_a_guest_log_in(moderator):
    guest = User.objects.create_guest("Guest")
    path = f"{USERS}{guest.pk}/password/"
    weak = moderator.post(path, {"password1": "abc", "password2": "abc"})
    assert "too short" in body(weak)
    assert moderator.post(path, {}).status_code == 200
    moderator.post(path, NEW_PASSWORD)
    assert authenticate(username=guest.username, password=NEW_PASSWORD["password1"]) == guest
    assert not fresh(guest).is_guest
    assert "made that username up" in body(client_of(fresh(guest)).get("/accounts/"))


def test_staff_choose_a_username_with_a_guests_first_password(moderator, cast):
    guest = User.objects.create_guest("Guest")
    path = f"{USERS}{guest.pk}/password/"
    assert soup(moderator.get(path)).select("[name=username][required]")
    assert not soup(moderator.get(f"{USERS}{cast.ava.pk}/password/")).select("[name=username]")
    assert "taken" in body(moderator.post(path, NEW_PASSWORD | {"username": "AVA"}))
    moderator.post(path, NEW_PASSWORD | {"username": "مهسا"})
    assert authenticate(username="مهسا", password=NEW_PASSWORD["password1"]) == guest


def test_staff_with_every_permission_cannot_gain_or_grant_power(cast):
    climber, boss, peer = staff_member(), staff_member(is_superuser=True), staff_member()
    climber.user_permissions.set(Permission.objects.all())
    client, group = client_of(climber), Group.objects.get(name="inspector")
    powers = {"is_active": "on", "is_staff": "on", "is_superuser": "on", "groups": group.pk}
    client.post(f"{USERS}{cast.ava.pk}/change/", {"display_name": "Eve", **powers})
    ava = fresh(cast.ava)
    assert (ava.name, ava.is_staff, ava.is_superuser, ava.groups.count()) == (
        "Eve",
        False,
        False,
        0,
    )
    for user in (climber, boss, peer):
        assert client.post(f"{USERS}{user.pk}/change/", powers).status_code == 403
        assert client.post(f"{USERS}{user.pk}/password/", NEW_PASSWORD).status_code == 403
        assert client.post(f"{USERS}{user.pk}/delete/", {"post": "yes"}).status_code == 403
        act(client, USERS, "disable", user)
        assert fresh(user).is_active
    for path in (f"{USERS}add/", "/admin/auth/group/add/", f"/admin/auth/group/{group.pk}/change/"):
        assert client.post(path, {"name": "mine"}).status_code == 403
    assert boss.password not in body(client.get(f"{USERS}{boss.pk}/change/"))


def test_a_superuser_appoints_staff_but_cannot_lock_themselves_out(superuser, cast):
    group = Group.objects.get(name="inspector")
    superuser.post(
        f"{USERS}{cast.ava.pk}/change/", {"is_active": "on", "is_staff": "on", "groups": group.pk}
    )
    assert client_of(fresh(cast.ava)).get(HANDS).status_code == 200
    superuser.post(f"{USERS}{superuser.user.pk}/change/", {"display_name": "Boss"})
    act(superuser, USERS, "disable", superuser.user)
    me = fresh(superuser.user)
    assert (me.name, me.is_active, me.is_superuser) == ("Boss", True, True)


def test_a_superuser_makes_and_deletes_a_group(superuser):
    groups, permission = "/admin/auth/group/", Permission.objects.get(codename="view_hand")
    assert soup(superuser.get(groups)).select(f"[href='{groups}add/']")
    superuser.post(f"{groups}add/", {"name": "historian", "permissions": permission.pk})
    group = Group.objects.get(name="historian", permissions=permission)
    assert listed(superuser, groups, q="hist") == [group.pk]
    superuser.post(f"{groups}{group.pk}/delete/", {"post": "yes"})
    assert listed(superuser, groups, q="hist") == []


def delete_account(client):
    return client.post("/accounts/delete/", {"old_password": PASSWORD})


def test_the_log_outlives_the_staff_who_wrote_it(moderator, superuser, cast):
    act(moderator, USERS, "disable", cast.ava)
    delete_account(moderator)
    log = body(superuser.get(f"{USERS}{cast.ava.pk}/history/"))
    assert "Disabled." in log
    assert "former-staff" in log
    assert moderator.user.username not in log
    assert LogEntry.objects.get().user_id not in listed(superuser, USERS)


def test_the_log_forgets_a_deleted_players_name(moderator, cast):
    for user in (cast.ava, cast.omid):
        moderator.post(f"{USERS}{user.pk}/change/", {"display_name": "Eve", "is_active": "on"})
    delete_account(client_of(cast.ava))
    assert {entry.object_repr for entry in LogEntry.objects.all()} == {f"#{cast.ava.pk}", "omid"}


def test_the_last_superuser_cannot_delete_their_account(superuser):
    staff_member(is_superuser=True, is_active=False)
    refused = delete_account(superuser)
    assert (refused.status_code, "only superuser" in body(refused)) == (403, True)
    staff_member(is_superuser=True)
    assert delete_account(superuser).url == "/"


def test_of_two_superusers_who_remove_each_other_one_remains(superuser):
    def demote(user):
        with keeping_a_superuser(user):
            user.is_staff = False
            user.save()

    demote(staff_member(is_superuser=True))
    with pytest.raises(PermissionDenied):
        demote(superuser.user)
    assert fresh(superuser.user).is_staff


@pytest.mark.parametrize("number", ["9" * 20, "-" + "9" * 20, "9" * 5000, "x", "²"], ids=len)
def test_an_impossible_id_is_refused_wherever_it_is_sent(superuser, cast, number):
    groups, ava = "/admin/auth/group/", f"{USERS}{cast.ava.pk}/"
    for path, fields in (
        (f"{ava}change/", {"groups": number}),
        (f"{groups}add/", {"name": "historian", "permissions": number}),
    ):
        assert "Select a valid choice" in body(superuser.post(path, fields))
    pages = ("change/", "history/", "delete/", "password/")
    paths = [f"{rows}{number}/{page}" for rows in (USERS, groups) for page in pages]
    paths += [f"{USERS}?before={number}", f"{groups}?before={number}", f"{ava}history/?p={number}"]
    paths += [f"{groups}add/?permissions={number}", f"/admin/r/{number}/{number}/"]
    for path in paths:
        assert superuser.get(path).status_code < 500


def test_a_users_page_links_to_exactly_their_hands_and_tables(moderator, cast):
    page = soup(moderator.get(f"{USERS}{cast.ava.pk}/change/"))
    for label, rows in (("Their hands", HANDS), ("Their tables", TABLES)):
        assert page.find("a", string=label)["href"] == f"{rows}?player={cast.ava.pk}"
