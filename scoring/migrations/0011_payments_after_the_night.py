"""A payment that was made after its evening had closed is on no summary."""

from datetime import timedelta
from typing import Any

from django.db import migrations, models


def mark_late_payments(apps: Any, schema_editor: Any) -> None:
    payments = apps.get_model("scoring", "SessionPayment").objects
    late = payments.filter(at__gt=models.F("session__played_at") + timedelta(hours=6))
    late.update(on_the_night=False)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0010_evening_records")]

    operations = [migrations.RunPython(mark_late_payments)]
