"""Django's `migrate`, which here makes a backup first, and applies all migrations or none."""

from typing import Any

from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from tournaments.backups import schema, upgrades


class Command(migrate.Command):
    stealth_options = ("has_backup",)

    def handle(self, *args: Any, **options: Any) -> None:
        def back_up(sender: Any, plan: list[Any], **_more: Any) -> None:
            if plan and sender.label == schema.APP and not options.get("has_backup"):
                upgrades.back_up_first()

        pre_migrate.connect(back_up)
        try:
            with upgrades.all_or_nothing():
                super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(back_up)
