from django.urls import include, path

from tournaments.replay.web import views, weakness_views

_match = [
    path("record/", views.tap_match, name="tap-match"),
    path("replay/", views.replay, name="replay"),
    path("review/", views.ask_for_review, name="review"),
]

urlpatterns = [
    path("record/", views.tap_alone, name="tap-record"),
    path("record/taps/", views.taps, name="taps"),
    path("matches/<int:pk>/", include(_match)),
    path("players/<int:pk>/weaknesses/", weakness_views.weaknesses_part, name="weaknesses"),
    path("players/<int:pk>/reviews/", weakness_views.review_latest, name="review-latest"),
]
