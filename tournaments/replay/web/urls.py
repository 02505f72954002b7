from django.urls import include, path

from tournaments.replay.web import tapping_views, views

_match = [
    path("record/", tapping_views.of_match, name="tap-match"),
    path("replay/", views.replay, name="replay"),
    path("review/", views.ask_for_review, name="review"),
]

urlpatterns = [
    path("record/", tapping_views.alone, name="tap-record"),
    path("record/taps/", tapping_views.taps, name="taps"),
    path("matches/<int:pk>/", include(_match)),
]
