"""An evening can be closed, and keeps its record. `ledger.earlier_releases` fills those in."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0009_receipts"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("new_name", models.CharField(max_length=40)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="earlier_sessions",
            field=models.ManyToManyField(related_name="resumed_games", to="scoring.session"),
        ),
        migrations.AddField(
            model_name="session",
            name="closed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="record",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="reopened_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="sessionpayment",
            name="kind",
            field=models.CharField(default="payment", max_length=12),
        ),
        migrations.AddField(
            model_name="sessionpayment",
            name="on_the_night",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="table",
            name="treasurer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scoring.player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("chip_cents__gt", 0)),
                fields=["table", "settles_in"],
                name="for_money",
            ),
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(
                condition=models.Q(("reopened_at__isnull", False)),
                fields=["table"],
                name="reopened",
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_names",
                to="scoring.player",
            ),
        ),
    ]
