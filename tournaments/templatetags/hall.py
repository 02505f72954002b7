import segno
from django import template

from analytics.names import plain

register = template.Library()
register.filter(plain)


@register.filter
def qr(url: str) -> str:
    """An image's source. It has its own white margin, so it scans on a dark page too."""
    return segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
