"""Stands apart because PostgreSQL cannot alter a table in the transaction that changed its rows."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0016_fill_in_older_data")]

    operations = [
        migrations.AlterField("forecast", "basis", models.JSONField()),
        migrations.AlterField(
            "invitation",
            "made_by",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+"),
        ),
    ]
