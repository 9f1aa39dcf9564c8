"""Clear what the first release left behind of the accounts that it deleted."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, TextField, Value
from django.db.models.functions import Cast, Concat


def erase(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    living = rows("accounts.User").values(text_id=Cast("pk", TextField()))
    log = rows("admin.LogEntry").filter(
        content_type__app_label="accounts", content_type__model="user"
    )
    log.exclude(object_id__in=living).update(
        object_repr=Concat(Value("#"), "object_id", output_field=TextField())
    )

    seats = rows("games.Seat").filter(table=OuterRef("table"), user__isnull=False)
    players = rows("games.Participant").filter(hand__table=OuterRef("table"), user__isnull=False)
    shared = rows("games.Hand").filter(share_token__isnull=False)
    shared.filter(~Exists(seats), ~Exists(players)).update(share_token=None)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_reset_mail_and_login_salt"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("games", "0001_initial"),
    ]

    operations = [migrations.RunPython(erase, migrations.RunPython.noop)]
