from django.urls import include, path

from tournaments.leagues.web import home_views, honour_views, people_views, views

_league = [
    path("", views.league, name="league"),
    path("honours/", honour_views.roll_of_honour, name="honours"),
    path("logo/<slug:digest>.webp", views.logo, name="league-logo"),
    path("settings/", views.league_settings, name="league-settings"),
    path("remove/", views.remove_league, name="remove-league"),
    path("players/", people_views.roster, name="roster"),
    path("players/<int:pk>/edit/", people_views.edit_player, name="edit-player"),
    path("members/", people_views.league_members, name="members"),
    path("members/<int:pk>/", people_views.set_role, name="set-role"),
    path("invitations/<int:pk>/revoke/", people_views.revoke_invitation, name="revoke-invitation"),
]

urlpatterns = [
    path("", home_views.home, name="home"),
    path("search/", home_views.find, name="search"),
    path("leagues/", home_views.leagues, name="leagues"),
    path("leagues/new/", views.new_league, name="new-league"),
    path("invitations/<secret>/", people_views.invitation, name="invitation"),
    path("leagues/<slug:slug>/", include(_league)),
]
