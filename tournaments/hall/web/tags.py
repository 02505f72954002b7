import segno
from django import template

from tournaments.models import Tournament

register = template.Library()


@register.filter
def qr(url: str) -> str:
    """Return a QR code as an image's source, with a white margin so that it scans on dark pages."""
    return segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)


@register.filter
def storage_name(tournament: Tournament) -> str:
    """Return the event's key in browser storage. Its id alone could match another site's event."""
    return f"{tournament.pk}-{tournament.created_at:%Y%m%d%H%M%S}"
