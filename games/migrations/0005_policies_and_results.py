from collections import Counter
from typing import Any

from django.conf import settings
from django.db import migrations, models


def _id() -> Any:
    return models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)


def record_results(apps: Any, schema_editor: Any) -> None:
    """As `games.services.results` did when this was written."""
    Table, Move, Participant, Result = (
        apps.get_model("games", name) for name in ("Table", "Move", "Participant", "Result")
    )
    for table in Table.objects.filter(status="finished").order_by("moved_at").iterator():
        moves = Move.objects.filter(hand__table=table).values_list("seat", flat=True)
        made, by_bots = Counter(moves), Counter(moves.exclude(bot_level=""))
        result = Result.objects.create(
            table=table,
            game=table.game,
            ended_at=table.moved_at,
            winner=table.winner,
            points=table.score or [],
            moves=[made[seat] for seat in range(table.players)],
            bot_moves=[by_bots[seat] for seat in range(table.players)],
        )
        participants = Participant.objects.filter(hand__table=table).order_by("pk")
        owners = list(participants.values("seat", "side", "user_id", "bot_level"))
        last = {owner["seat"]: owner for owner in owners}.values()
        stayed = {None, *(owner["user_id"] for owner in last)}
        left = {owner["user_id"]: owner for owner in owners if owner["user_id"] not in stayed}
        for owner in (*last, *left.values()):
            result.players.create(**owner, replaced=owner not in last)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_admin_indexes")]

    operations = [
        migrations.AddField("table", "hostless", models.BooleanField(default=False)),
        migrations.AddField("table", "fixed_seats", models.BooleanField(default=False)),
        migrations.AddField("table", "runs_unattended", models.BooleanField(default=False)),
        migrations.AddField("table", "allows_rematch", models.BooleanField(default=True)),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", _id()),
                ("table", models.OneToOneField("games.table", models.SET_NULL, null=True)),
                ("game", models.CharField(max_length=20)),
                ("ended_at", models.DateTimeField()),
                ("winner", models.PositiveSmallIntegerField()),
                ("points", models.JSONField()),
                ("moves", models.JSONField()),
                ("bot_moves", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="ResultPlayer",
            fields=[
                ("id", _id()),
                ("result", models.ForeignKey("games.result", models.CASCADE, "players")),
                ("seat", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField()),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)),
                ("bot_level", models.CharField(blank=True, max_length=20)),
                ("replaced", models.BooleanField()),
            ],
        ),
        migrations.RunPython(record_results, migrations.RunPython.noop),
    ]
