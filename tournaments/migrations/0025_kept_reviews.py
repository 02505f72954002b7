from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0023_federations")]

    operations = [
        migrations.AddField(
            model_name="loss", name="tally", field=models.JSONField(blank=True, null=True)
        ),
    ]
