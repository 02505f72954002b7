from django.urls import include, path

from tournaments.rooms.web import leaving_views, match_views, play_views, review_views, views

_room = [
    path("", views.table, name="room"),
    path("news/", views.news, name="room-news"),
    path("name/", views.give_name, name="room-name"),
    path("link/", views.renew_link, name="room-renew-link"),
    path("record/", views.record, name="room-record"),
    path("replay/", review_views.replay, name="room-replay"),
    path("review/", review_views.ask_for_review, name="room-review"),
    path("resign/", leaving_views.resign, name="room-resign"),
    path("standing/", match_views.standing, name="room-standing"),
    path("rematch/", views.rematch, name="room-rematch"),
]

urlpatterns = [
    path("play/", play_views.play, name="play"),
    path("play/rules/<slug:game>/", views.game_rules, name="game-rules"),
    path("rooms/<slug:token>/", include(_room)),
    path("matches/<int:pk>/room/", match_views.match_room, name="match-room"),
    path("matches/<int:pk>/room/close/", match_views.close_match_room, name="close-match-room"),
]
