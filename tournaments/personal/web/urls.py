from django.urls import path

from tournaments.personal.web import views

urlpatterns = [
    path("me/", views.my_page, name="my-page"),
    path("me/together/", views.show_together, name="show-together"),
    path("me/players/<int:pk>/unlink/", views.unlink_player, name="unlink-player"),
    path("me/claims/<int:pk>/withdraw/", views.withdraw_claim, name="withdraw-claim"),
    path("players/<int:pk>/claim/", views.claim_player, name="claim-player"),
    path("leagues/<slug:slug>/claims/<int:pk>/", views.answer_claim, name="answer-claim"),
    path("account/data.json", views.download_data, name="download-data"),
    path("account/delete/", views.delete_account, name="delete-account"),
]
