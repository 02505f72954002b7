"""Stores what earlier releases left out, so that no reader has to allow for its absence."""

import hashlib
from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations

OWNER = 40
# Each option that was left out at its default: that default, and the option that it follows.
FIRST_LEAD: dict[str, tuple[int | str, str]] = {"first-lead": ("highest-double", "lead")}
LEFT_OUT = dict.fromkeys(("block", "draw", "bergen"), FIRST_LEAD)
LEFT_OUT["partners"] = FIRST_LEAD | {
    "block-winner": ("side", "spinner"),
    "block-tie": ("nobody", "block-winner"),
    "capicua": (0, "block-tie"),
    "chuchazo": (0, "capicua"),
    "round-pass": (0, "chuchazo"),
    "opening-pass": (0, "round-pass"),
    "premios": ("no", "opening-pass"),
}


def list_every_rule(apps: Apps, schema_editor: object) -> None:
    """Complete the rules of matches. One from a spreadsheet has no set, and no rules to complete."""
    matches = apps.get_model("tournaments", "Match").objects
    for game, left_out in LEFT_OUT.items():
        defaults = {name: default for name, (default, _follows) in left_out.items()}
        alike = defaultdict(list)
        found = matches.filter(game=game, rules__has_key="set").values_list("pk", "rules")
        for pk, rules in found.iterator():
            alike[tuple((defaults | rules).items())].append(pk)
        for rules, ids in alike.items():
            for start in range(0, len(ids), 900):
                matches.filter(pk__in=ids[start : start + 900]).update(rules=dict(rules))


def list_every_header(apps: Apps, schema_editor: object) -> None:
    """Write imported records as an import now does, so that the same file again changes nothing."""
    matches, results = (apps.get_model("tournaments", name).objects for name in ("Match", "Result"))
    imported = results.filter(match__game__in=list(LEFT_OUT)).exclude(source="").exclude(record="")
    for pk in list(imported.values_list("pk", flat=True)):
        columns = ("match", "match__game", "match__file_row", "record")
        match, game, row, old = results.values_list(*columns).get(pk=pk)
        lines = old.split("\n")
        for name, (default, follows) in LEFT_OUT[game].items():
            keys = [line.partition(":")[0].lower() for line in lines]
            if name not in keys and follows in keys:
                lines.insert(keys.index(follows) + 1, f"{name.capitalize()}: {default}")
        new = "\n".join(lines)
        results.filter(match=match, record=old).update(record=new)
        if row:
            before, after = (hashlib.sha256(each.encode()).hexdigest()[:16] for each in (old, new))
            matches.filter(pk=match).update(file_row=row.replace(before, after))


def give_invitations_a_maker(apps: Apps, schema_editor: object) -> None:
    """Make them the first owner's, or else the site administrator's. Withdraw any that are left."""
    invitations, memberships, users = (
        apps.get_model("tournaments", name).objects for name in ("Invitation", "Membership", "User")
    )
    administrator = users.filter(is_superuser=True, is_active=True).order_by("pk").first()
    for invitation in invitations.filter(made_by=None):
        owners = memberships.filter(league=invitation.league_id, role=OWNER, user__is_active=True)
        owner = owners.order_by("pk").first()
        invitation.made_by = owner.user if owner else administrator
        invitation.save()
    invitations.filter(made_by=None).delete()


def complete_analyses(apps: Apps, schema_editor: object) -> None:
    """Drop forecasts that name no sources, which the queued refit makes again, and count no legs."""
    apps.get_model("tournaments", "Forecast").objects.filter(basis={}).delete()
    rankings = apps.get_model("tournaments", "Ranking").objects
    for ranking in rankings.exclude(report={}).exclude(report__has_key="legs"):
        rankings.filter(pk=ranking.pk).update(report=ranking.report | {"legs": 0})


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_rows_of_earlier_imports")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            list_every_rule,
            list_every_header,
            give_invitations_a_maker,
            complete_analyses,
        )
    ]
