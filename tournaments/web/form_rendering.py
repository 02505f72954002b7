"""How forms are rendered. The settings make `form_tokens` a built-in tag, for every POST form."""

import secrets
from html import escape
from typing import Any

from django import forms, template
from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


class Renderer(TemplatesSetting):
    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"


class LongSelect(forms.Select):
    """Renders a long list quickly. Django's `Select` renders a template for each option."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = "".join(
            f'<option value="{escape(str(key))}"{" selected" if str(key) == str(value) else ""}>'
            f"{escape(str(text))}</option>"
            for key, text in self.choices
        )
        named = self.build_attrs(self.attrs, attrs) | {"name": name}
        return format_html("<select{}>{}</select>", flatatt(named), SafeString(options))


@register.simple_tag(takes_context=True)
def form_tokens(context: dict[str, Any]) -> str:
    """Write Django's CSRF token, and the token by which `middleware.once` detects a repeat."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context.get("csrf_token", ""),
        secrets.token_urlsafe(16),
    )
