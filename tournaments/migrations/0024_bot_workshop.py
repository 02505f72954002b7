from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0023_federations")]

    operations = [
        migrations.AddField(
            model_name="botlog", name="moves", field=models.JSONField(blank=True, default=list)
        ),
        migrations.AddField(
            model_name="botlog",
            name="record_digest",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="tournament", name="description", field=models.TextField(blank=True)
        ),
    ]
