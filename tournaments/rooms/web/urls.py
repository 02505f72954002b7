from django.urls import include, path

from tournaments.rooms.web import views

_room = [
    path("", views.table, name="room"),
    path("news/", views.news, name="room-news"),
    path("record/", views.record, name="room-record"),
    path("replay/", views.replay, name="room-replay"),
    path("review/", views.ask_for_review, name="room-review"),
    path("rematch/", views.rematch, name="room-rematch"),
]

urlpatterns = [
    path("play/", views.play, name="play"),
    path("rooms/<slug:token>/", include(_room)),
    path("matches/<int:pk>/room/", views.match_room, name="match-room"),
    path("matches/<int:pk>/room/close/", views.close_match_room, name="close-match-room"),
]
