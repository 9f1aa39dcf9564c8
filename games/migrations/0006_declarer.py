from typing import Any

from django.db import migrations, models


def name_declarers(apps: Any, editor: Any) -> None:
    """In Hokm and Pasur, a hand belongs to the seat that is dealt to first."""
    hands = apps.get_model("games", "Hand").objects.using(editor.connection.alias)
    hands.update(declarer=models.F("first"))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_policies_and_results")]

    operations = [
        migrations.AddField("hand", "declarer", models.PositiveSmallIntegerField(null=True)),
        migrations.RunPython(name_declarers, migrations.RunPython.noop),
    ]
