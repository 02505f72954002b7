from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_queues_and_shares"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="hall_address",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
