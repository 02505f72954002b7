"""What the owner's pages say of the last backup."""

from typing import Any

from django import template

from tournaments.backups import folder, second_folder, status

register = template.Library()


@register.inclusion_tag("backups/state.html")
def state_of_backups() -> dict[str, Any]:
    last = next(iter(folder.ours()), None)
    noted, second = status.read(), second_folder.path()
    return {
        "last": last,
        "is_copied": last and second and noted.copied_to == str(second / last.path.name),
        "status": noted,
        "second": second,
    }
