from django.urls import path

from tournaments.results.web import score_pad_views, views

urlpatterns = [
    path("score/", score_pad_views.pad, name="score-pad"),
    path("score/save/", score_pad_views.save, name="save-score-pad"),
    path("matches/<int:pk>/", views.match, name="match"),
    path("matches/<int:pk>/result/", views.enter_result, name="enter-result"),
]
