"""A league joins a federation, and either of them ends that. A club has no clubs of its own."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict, Invalid
from tournaments.federations import licences
from tournaments.leagues import hidden
from tournaments.leagues.lock import lock_leagues
from tournaments.models import Affiliation, League


def of_club(club: League) -> Affiliation | None:
    return Affiliation.objects.filter(club=club).select_related("federation").first()


def of_federation(federation: League) -> QuerySet[Affiliation]:
    """List the requests to join it, and then its clubs."""
    found = federation.affiliations.select_related("club")
    return found.order_by("is_accepted", "club__name", "pk")


def join(club: League, federation: League, *, runs_both: bool) -> None:
    """Ask to join, and leave any other federation. Whoever `runs_both` needs no answer."""
    with lock_leagues([club.pk, federation.pk], with_requests=True):
        before = of_club(club)
        if before is None or before.federation != federation:
            _check(club, federation)
            if before:
                end(club, before.federation)
            if not League.objects.get(pk=club.pk).is_public:
                questions.double_check(told_if_private(club, federation), _("Join all the same"))
            Affiliation.objects.create(club=club, federation=federation)
        if runs_both:
            accept(club, federation)


def told_if_private(club: League, federation: League) -> str:
    text = _(
        "%(club)s is private. Its results will count in the pages of %(federation)s, for all who "
        "can see those. They show the names of the club, its players and its tournaments, and each "
        "player's places, ratings and totals, also with and against each other player. They list "
        "no single match, but a total may be of only one."
    )
    return text % _names(club, federation)


def accept(club: League, federation: League) -> None:
    with lock_leagues([club.pk, federation.pk]):
        _check(club, federation)
        if not federation.affiliations.filter(club=club).update(is_accepted=True):
            text = _("%(club)s no longer asks to join %(federation)s.")
            raise Conflict(text % _names(club, federation))
        licences.enrol(federation)


def end(club: League, federation: League) -> None:
    """End a membership or a request. The players who were enrolled stay on the roster."""
    with lock_leagues([club.pk, federation.pk]):
        affiliation = federation.affiliations.filter(club=club)
        if affiliation.filter(is_accepted=True).exists():
            text = _(
                "The results of %(club)s will no longer count in %(federation)s. Their weights "
                "there, and what was settled about its players' licences, will be forgotten."
            )
            questions.double_check(text % _names(club, federation), _("End the membership"))
            hidden.forget_ratings(club)
        federation.weights.filter(tournament__league=club).delete()
        affiliation.delete()


def _check(club: League, federation: League) -> None:
    accepted, names = Affiliation.objects.filter(is_accepted=True), _names(club, federation)
    if club == federation:
        raise Invalid(_("A league cannot join itself."))
    if club.is_online or federation.is_online:
        raise Invalid(_("Rated play on this site is neither a club nor a federation."))
    if club.is_sample != federation.is_sample:
        raise Invalid(_("Sample data and real results are never ranked together."))
    if accepted.filter(federation=club).exists():
        raise Conflict(_("%(club)s has clubs of its own, so it cannot join a federation.") % names)
    if accepted.filter(club=federation).exists():
        raise Conflict(_("%(federation)s is itself a club, so it cannot have clubs.") % names)


def _names(club: League, federation: League) -> dict[str, str]:
    return {"club": club.name, "federation": federation.name}
