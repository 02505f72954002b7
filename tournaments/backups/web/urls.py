from django.urls import path

from tournaments.backups.web import removed_league_views

urlpatterns = [
    path("owner/removed/", removed_league_views.removed_leagues, name="removed-leagues"),
]
