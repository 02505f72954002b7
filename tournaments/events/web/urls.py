from django.urls import include, path

from tournaments.events.web import organising_views, views

_tournament = [
    path("", views.tournament, name="tournament"),
    path("rounds/", views.next_round, name="next-round"),
    path("reseat/", views.reseat_knockout, name="reseat-knockout"),
    path("remove/", views.remove_tournament, name="remove-tournament"),
    path("organise/", organising_views.organise, name="organise"),
    path("settings/", organising_views.tournament_settings, name="tournament-settings"),
    path("undo/", organising_views.undo_round, name="undo-round"),
    path("close/", organising_views.close_ladder, name="close-ladder"),
    path("log/", organising_views.log_match, name="log-match"),
    path("penalties/<int:penalty>/lift/", organising_views.lift_penalty, name="lift-penalty"),
]

urlpatterns = [
    path("leagues/<slug:slug>/tournaments/new/", views.new_tournament, name="new-tournament"),
    path("tournaments/<int:pk>/", include(_tournament)),
]
