"""The tag that every form which posts must hold. Settings make it a built-in."""

import secrets
from typing import Any

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def form_tokens(context: dict[str, Any]) -> str:
    """Write Django's CSRF token, and the token by which `middleware.once` knows a copy."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context.get("csrf_token", ""),
        secrets.token_urlsafe(16),
    )
