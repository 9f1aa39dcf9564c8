from typing import Any

from django.db import migrations, models

import hokm_site.accounts.models
import hokm_site.accounts.spelling


def fill_keys(apps: Any, schema_editor: Any) -> None:
    for user in apps.get_model("accounts", "User").objects.all():
        user.save(update_fields=["login_key"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelManagers(
            "user", [("objects", hokm_site.accounts.models.UserManager())]
        ),
        migrations.AddField(
            "user", "login_key", hokm_site.accounts.models.LoginKeyField(editable=False, default="")
        ),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
        migrations.AlterField(
            "user",
            "login_key",
            hokm_site.accounts.models.LoginKeyField(editable=False, unique=True),
        ),
        migrations.AlterField(
            "user",
            "display_name",
            models.CharField(
                blank=True,
                max_length=30,
                validators=[hokm_site.accounts.spelling.validate_visible],
                verbose_name="display name",
            ),
        ),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                error_messages={
                    "unique": "That username is taken. Choose another, or log in if it is yours."
                },
                max_length=150,
                unique=True,
                validators=[hokm_site.accounts.spelling.validate_username],
                verbose_name="username",
            ),
        ),
    ]
