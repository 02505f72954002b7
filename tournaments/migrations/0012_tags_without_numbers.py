from collections import Counter
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from analytics.names import name_key


def take_numbers_out_of_tags(apps: Apps, schema_editor: object) -> None:
    """A namesake's tag could be their membership number, which is only for organisers to see."""
    people = apps.get_model("tournaments", "Player")._default_manager
    tagged = people.exclude(tag="").order_by("league", "key", "pk")
    for _name, group in groupby(tagged, lambda player: (player.league_id, player.key)):
        namesakes = list(group)
        clubs = Counter(name_key(player.club) for player in namesakes)
        for place, player in enumerate(namesakes, 1):
            is_own_club = player.club and clubs[name_key(player.club)] == 1
            tag = player.club if is_own_club else f"{player.club} #{place}".lstrip()
            people.filter(pk=player.pk).update(tag=tag)

    # A name was copied with its tag into these texts.
    for model, field, path_to_match in (
        ("Result", "record", "match"),
        ("Result", "reason", "match"),
        ("Match", "error", "pk"),
        ("RoomSeat", "name", "room__match"),
    ):
        rows = apps.get_model("tournaments", model)._default_manager
        found = rows.filter(**{f"{field}__contains": " ("}).values_list("pk", path_to_match)
        for pk, match in list(found):
            if match and (players := people.filter(seats__match=match).exclude(number="")):
                text = rows.values_list(field, flat=True).get(pk=pk)
                rows.filter(pk=pk).update(**{field: with_new_tags(text, players)})

    # So that pages which are open show the new tags.
    leagues = apps.get_model("tournaments", "League")._default_manager
    leagues.filter(pk__in=tagged.values("league")).update(refits=models.F("refits") + 1)


def with_new_tags(text: str, players: Any) -> str:
    for player in players:
        text = text.replace(f" ({player.number})", f" ({player.tag})" if player.tag else "")
    return text


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_penalty_stages_and_requests")]

    operations = [migrations.RunPython(take_numbers_out_of_tags, migrations.RunPython.noop)]
