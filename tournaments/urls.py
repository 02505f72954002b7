"""The pages' addresses. Each feature has its own."""

from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.accounts.web.urls")),
    path("", include("tournaments.backups.web.urls")),
    path("", include("tournaments.bots.web.urls")),
    path("", include("tournaments.events.web.urls")),
    path("", include("tournaments.federations.web.urls")),
    path("", include("tournaments.hall.web.urls")),
    path("", include("tournaments.imports.web.urls")),
    path("", include("tournaments.jobs.web.urls")),
    path("", include("tournaments.leagues.web.urls")),
    path("", include("tournaments.manual.web.urls")),
    path("", include("tournaments.owner.web.urls")),
    path("", include("tournaments.personal.web.urls")),
    path("", include("tournaments.publishing.web.urls")),
    path("", include("tournaments.rankings.web.urls")),
    path("", include("tournaments.replay.web.urls")),
    path("", include("tournaments.results.web.urls")),
    path("", include("tournaments.rooms.web.urls")),
    path("", include("tournaments.teams.web.urls")),
    # This comes last, because an export's address fits any file name in a league or a tournament.
    path("", include("tournaments.standings.web.urls")),
]
