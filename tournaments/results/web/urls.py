from django.urls import path

from tournaments.results.web import score_pad_views, views

urlpatterns = [
    path("score/", score_pad_views.card, name="score-card"),
    path("score/save/", score_pad_views.save, name="save-score-card"),
    path("matches/<int:pk>/", views.match, name="match"),
    path("matches/<int:pk>/result/", views.enter_result, name="enter-result"),
]
