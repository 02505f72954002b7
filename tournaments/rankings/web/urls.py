from django.urls import path

from tournaments.rankings.web import player_views, views

urlpatterns = [
    path("players/<int:pk>/", player_views.player, name="player"),
    path("players/<int:pk>/matches/", player_views.matches, name="player-matches"),
    path("leagues/<slug:slug>/dashboards/", views.league, name="dashboards"),
    path("leagues/<slug:slug>/dashboards/<slug:name>/", views.league, name="dashboard"),
    path("tournaments/<int:pk>/chances/", views.chances, name="chances"),
    path("tournaments/<int:pk>/charts/", views.team_charts, name="team-charts"),
]
