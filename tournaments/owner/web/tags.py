"""What other pages ask about the way in which the site was started."""

from django import template

from tournaments.models import User
from tournaments.owner import controls

register = template.Library()


@register.filter
def is_signed_in_on_opening(user: User) -> bool:
    return user.is_superuser and user.username == controls.opened_as
