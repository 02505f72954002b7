from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Replace
from django.utils.text import slugify

from analytics.names import name_key


def take_addresses_out_of_names(apps: Apps, schema_editor: object) -> None:
    """An account's name may be an e-mail address, and was copied to its bots and its seats."""
    bots, leagues, players, results, seats, users = (
        apps.get_model("tournaments", name)._default_manager
        for name in ("Bot", "League", "Player", "Result", "RoomSeat", "User")
    )
    for user in users.filter(username__contains="@"):
        seats.filter(user=user, name=user.username).update(name=f"#{user.pk}")
        old, new = f" ({user.username})", f" (#{user.pk})"
        for bot in bots.filter(owner=user, name__endswith=old):
            bot.name = bot.name.removesuffix(old) + new
            bot.slug = slugify(bot.name)[:40].strip("-_")
            while bots.filter(slug=bot.slug).exists():
                bot.slug += f"-{bot.pk}"
            bot.save()
            for player in players.filter(bot__bot=bot):
                player.name = player.name.replace(old, new)
                player.key = name_key(player.name)
                player.save()
                results.filter(match__seats__player=player).update(
                    record=Replace("record", models.Value(old), models.Value(new))
                )
                leagues.filter(pk=player.league_id).update(refits=models.F("refits") + 1)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0017_require_makers_and_sources")]

    operations = [migrations.RunPython(take_addresses_out_of_names, migrations.RunPython.noop)]
