from django.urls import include, path

from tournaments.rooms.web import (
    leaving_views,
    lobby_views,
    match_views,
    play_views,
    progress_views,
    review_views,
    views,
)

_room = [
    path("", views.table, name="room"),
    path("bots/", lobby_views.fill, name="room-fill"),
    path("leave/", lobby_views.leave, name="room-leave"),
    path("watch-link/", lobby_views.allow_watching, name="room-watch-link"),
    path("news/", views.news, name="room-news"),
    path("name/", views.give_name, name="room-name"),
    path("link/", views.renew_link, name="room-renew-link"),
    path("record/", views.record, name="room-record"),
    path("replay/", review_views.replay, name="room-replay"),
    path("review/", review_views.ask_for_review, name="room-review"),
    path("again/<int:number>/", review_views.try_again, name="room-again"),
    path("resign/", leaving_views.resign, name="room-resign"),
    path("standing/", match_views.standing, name="room-standing"),
    path("rematch/", views.rematch, name="room-rematch"),
]

urlpatterns = [
    path("play/", play_views.play, name="play"),
    path("play/ratings/", lobby_views.ratings, name="online-ratings"),
    path("rooms/tables/", lobby_views.tables, name="open-tables"),
    path("rooms/tables/<int:pk>/join/", lobby_views.join, name="join-table"),
    path("rooms/watch/<slug:token>/", lobby_views.watch, name="watch"),
    path("rooms/watch/<slug:token>/news/", lobby_views.watch_news, name="watch-news"),
    path("play/rules/<slug:game>/", views.game_rules, name="game-rules"),
    path("me/mistakes/", progress_views.my_mistakes, name="my-mistakes"),
    path("me/mistakes/review/", progress_views.review_my_matches, name="review-my-matches"),
    path("rooms/<slug:token>/", include(_room)),
    path("matches/<int:pk>/room/", match_views.match_room, name="match-room"),
    path("matches/<int:pk>/room/close/", match_views.close_match_room, name="close-match-room"),
]
