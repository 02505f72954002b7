"""The built-in tags with which a page marks what may be passed on."""

from typing import Any

from django import template

register = template.Library()


@register.simple_block_tag
def shared(
    content: str,
    key: str,
    title: str,
    matches: Any = None,
    brackets: Any = None,
    chart: bool = False,
) -> str:
    return content


@register.simple_tag
def preview(title: str, sentence: str, picture: str = "table") -> str:
    return ""


@register.simple_block_tag
def bare(content: str) -> str:
    return content
