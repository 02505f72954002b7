from django.urls import include, path

from tournaments.events.web import tournament_page, views

_tournament = [
    path("", tournament_page.tournament, name="tournament"),
    path("rounds/", views.next_round, name="next-round"),
    path("reseat/", views.reseat_knockout, name="reseat-knockout"),
    path("remove/", views.remove_tournament, name="remove-tournament"),
    path("organise/", views.organise, name="organise"),
    path("settings/", views.tournament_settings, name="tournament-settings"),
    path("undo/", views.undo_round, name="undo-round"),
    path("close/", views.close_ladder, name="close-ladder"),
    path("log/", views.log_match, name="log-match"),
    path("penalties/<int:penalty>/lift/", views.lift_penalty, name="lift-penalty"),
]

urlpatterns = [
    path("leagues/<slug:slug>/tournaments/new/", views.new_tournament, name="new-tournament"),
    path("tournaments/<int:pk>/", include(_tournament)),
]
