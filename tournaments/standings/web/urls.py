from django.urls import path

from tournaments.standings.web import export_views

urlpatterns = [
    path(
        "leagues/<slug:slug>/<slug:sheet>.<slug:format>",
        export_views.league_export,
        name="export-league",
    ),
    path(
        "tournaments/<int:pk>/<slug:sheet>.<slug:format>",
        export_views.tournament_export,
        name="export-tournament",
    ),
]
