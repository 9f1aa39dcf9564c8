from importlib import import_module

from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection

from games.models import Hand, Participant, Seat
from games.services import sharing
from tests.admin.staff import finished_hand, staff_member

migration = import_module("accounts.migrations.0003_erase_deleted_accounts")


def test_what_the_first_release_left_of_deleted_accounts_is_cleared(cast):
    hands = [finished_hand([user]) for user in (cast.ava, cast.omid)]
    for hand in hands:
        sharing.set_sharing(hand, hand.table.host_id, shared=True)
    LogEntry.objects.log_actions(staff_member().pk, [cast.ava, cast.omid], CHANGE)
    for model in (Seat, Participant):
        model.objects.filter(user=cast.ava).update(user=None)
    LogEntry.objects.filter(object_repr="ava").update(object_id="987654")

    migration.erase(apps, connection.schema_editor())

    assert list(Hand.objects.exclude(share_token=None)) == hands[1:]
    assert {entry.object_repr for entry in LogEntry.objects.all()} == {"#987654", "omid"}
