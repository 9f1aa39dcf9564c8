from typing import Any

from django.db import migrations

from common.text import fold


def copy_names(apps: Any, schema_editor: Any) -> None:
    """Earlier hands kept no name, so each gets its player's present one."""
    participants = apps.get_model("games", "Participant").objects
    users = apps.get_model("accounts", "User").objects
    for pk, display_name, username in list(users.values_list("pk", "display_name", "username")):
        name = display_name or username[:30]
        participants.filter(user=pk).update(name=name, name_key=fold(name))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("games", "0002_receipts_and_heartbeat")]

    operations = [migrations.RunPython(copy_names, migrations.RunPython.noop)]
