from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0020_teams_of_seasons"),
    ]

    operations = [
        migrations.RemoveField(model_name="entrant", name="captain_code"),
        migrations.RemoveField(model_name="entrant", name="venue"),
        migrations.DeleteModel(name="SquadMember"),
    ]
