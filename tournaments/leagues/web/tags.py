"""Template tags and filters for a league's front page, and for lists of results."""

from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments import labels
from tournaments.models import League, Tournament
from tournaments.rankings import highlights
from tournaments.rankings.leaders import Leader
from tournaments.web.standings_table import figure_text

register = template.Library()


@register.filter
def as_day(iso: str) -> str:
    return date_format(date.fromisoformat(iso))


@register.filter
def days(tournament: Tournament) -> str:
    """Say when it was played, or is to be. Without any date it is empty."""
    found = highlights.days_of(tournament)
    is_unfinished = tournament.status == Tournament.Status.RUNNING and not tournament.is_ladder
    if found and found.first != found.last and is_unfinished:
        return _("Since %s") % date_format(found.first)
    return " – ".join(map(date_format, dict.fromkeys(found or ())))


@register.filter
def who_leads(leader: Leader) -> str:
    names = "; ".join(leader["names"])
    if not leader["others"]:
        return names
    return f"{names} {_('and %(count)s more') % {'count': leader['others']}}"


@register.filter
def leads_with(leader: Leader) -> str:
    """Give the figure that puts the leader first, as in "League points: 12"."""
    _short, name = labels.keys()[leader["key"]]
    return f"{name}: {figure_text(leader['key'], leader['figure'])}"


@register.simple_tag
def sentence_of(league: League, leaders: list[Leader]) -> str:
    """Describe the league's page, for a link's preview."""
    if not leaders:
        return league.description or _("Results, tables and what is next.")
    first = leaders[0]
    figures = {"names": who_leads(first), "figure": leads_with(first)}
    sentence = _("First in the table: %(names)s (%(figure)s).") % figures
    return " · ".join(filter(None, (first["title"], sentence)))
