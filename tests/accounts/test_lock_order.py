"""On PostgreSQL, whatever changes an account locks the user first and then tables in order."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.models import User
from games.models import ChatLine, Table
from games.services import merging
from tests.admin.staff import USERS, act, client_of, staff_member
from tests.support.site import eventually
from tests.support.tables import new_user, start_table

pytestmark = pytest.mark.servers


def rename(user):
    user.username = "mahsa"
    user.save()


def disable(user):
    user.is_active = False
    user.save()


def rename_in_the_admin(user):
    fields = {"display_name": "Eve", "is_active": "on"}
    answer = client_of(staff_member(is_superuser=True)).post(f"{USERS}{user.pk}/change/", fields)
    assert answer.status_code == 302


def disable_in_the_admin(user):
    act(client_of(staff_member(is_superuser=True)), USERS, "disable", user)


def merge(user):
    merging.merge_guest(user.pk, new_user().pk)


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.parametrize(
    "change", [rename, disable, rename_in_the_admin, disable_in_the_admin, merge, User.delete]
)
def test_a_change_waits_for_a_tables_writer_and_holds_nothing_it_needs(transactional_db, change):
    guest, other = User.objects.create_guest("Mahsa"), new_user()
    tables = [start_table([guest, other]) for _ in range(4)]

    def in_a_thread():
        try:
            change(User.objects.get(pk=guest.pk))
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            Table.objects.select_for_update().get(pk=tables[0].pk)
            changing = thread.submit(in_a_thread)
            eventually(somebody_waits)
            users = User.objects.select_for_update(no_key=True, skip_locked=True)
            assert not users.filter(pk=guest.pk).exists()
            assert len(Table.objects.select_for_update(skip_locked=True)) == 4
            ChatLine.objects.create(table=tables[0], user=guest, text="Salam")
        changing.result()
