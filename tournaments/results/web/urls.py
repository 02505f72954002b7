from django.urls import path

from tournaments.results.web import views

urlpatterns = [
    path("score/", views.score_pad, name="score-pad"),
    path("score/save/", views.save_score_pad, name="save-score-pad"),
    path("matches/<int:pk>/", views.match, name="match"),
    path("matches/<int:pk>/result/", views.enter_result, name="enter-result"),
    path("matches/<int:pk>/sanctions/", views.give_sanction, name="give-sanction"),
    path(
        "matches/<int:pk>/sanctions/<int:sanction>/lift/", views.lift_sanction, name="lift-sanction"
    ),
]
