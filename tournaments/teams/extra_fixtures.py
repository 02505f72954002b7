"""Adding one fixture to a round robin that has started, such as a replay or a play-off."""

import datetime

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import dates, draws, entrants, rounds, venues
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Entrant, Match, Tournament, texts
from tournaments.results.entering import reload_match
from tournaments.teams import rearranging


def why_not(tournament: Tournament) -> str:
    """Say why the tournament takes no more fixtures, if it does not."""
    if tournament.is_for_bots or not tournament.format_spec.everyone_meets:
        return _("A fixture can be added only to a round robin of people.")
    if tournament.status == Tournament.Status.OPEN:
        return _("Start the tournament before you add a fixture.")
    if tournament.has_bracket:
        return _("The knockout is drawn. Undo its pairing first.")
    return ""


def add(
    tournament: Tournament,
    home: PlayerRef,
    away: PlayerRef,
    date: datetime.date | None = None,
    time: datetime.time | None = None,
    venue: str | None = None,
) -> Match:
    """Add a fixture that counts like any other. By default it is at the home team's venue."""
    if date:
        dates.check(date)
    dates.check_time(time)
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if refusal := why_not(tournament):
            raise Conflict(refusal)
        host, guest = entrants.find(tournament, home), entrants.find(tournament, away)
        if host == guest or host.has_withdrawn or guest.has_withdrawn:
            raise Invalid(_("Choose two different entrants who are still playing."))
        if (size := tournament.matches.count() + 1) > limits.MATCHES:
            message = _("That would be %(size)d matches, and a tournament takes at most %(most)d.")
            raise Invalid(message % {"size": size, "most": limits.MATCHES})
        number = _round(tournament, date)
        tables = tournament.matches.filter(round=number).aggregate(last=Max("table"))
        match = tournament.matches.create(
            draw=tournament.matches.aggregate(last=Max("draw"))["last"] or 0,
            round=number,
            table=(tables["last"] or 0) + 1,
            stage=_group(host, guest),
            game=tournament.game,
            rules=tournament.match_rules(2),
            status=Match.Status.READY,
            date=date,
            time=time,
            venue=texts.checked_line(venue or "", limits.NAME_LENGTH),
        )
        draws.seat(tournament, {match.pk: ((host.pk,), (guest.pk,))})
        rounds.advance(tournament)
        match, season = reload_match(match.pk), venues.sharing_with(tournament)
        rearranging.confirm_clashes(match, season, _("Add anyway"))
        venues.mark_clashes(season)
        return match


def _round(tournament: Tournament, day: datetime.date | None) -> int:
    """Choose the last round that has begun by that day. A new one would add a match night."""
    dated = dates.by_round(tournament)
    if day and dated:
        return max((number for number in dated if dated[number] <= day), default=min(dated))
    return int(tournament.matches.aggregate(last=Max("round"))["last"] or 1)


def _group(host: Entrant, guest: Entrant) -> str:
    one, other = (
        each.seats.values_list("match__stage", flat=True).first() or "" for each in (host, guest)
    )
    if one != other:
        raise Invalid(_("Choose two entrants of the same group."))
    return one
