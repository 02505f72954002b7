from django.urls import path

from tournaments.rankings.web import views

urlpatterns = [
    path("players/<int:pk>/", views.player, name="player"),
    path("leagues/<slug:slug>/dashboards/", views.league, name="dashboards"),
    path("leagues/<slug:slug>/dashboards/<slug:name>/", views.league, name="dashboard"),
    path("tournaments/<int:pk>/chances/", views.chances, name="chances"),
    path("tournaments/<int:pk>/charts/", views.team_charts, name="team-charts"),
]
