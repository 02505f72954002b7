from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments.accounts.web import views

_account = [
    path("", views.account, name="account"),
    path("email/", views.set_email, name="set-email"),
    path("tokens/", views.new_token, name="new-token"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
]

urlpatterns = [
    path("organisers/", views.organisers, name="organisers"),
    path("organisers/ask/", views.ask_to_organise, name="ask-to-organise"),
    path("organisers/<int:pk>/", views.set_organiser, name="set-organiser"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-in/<int:pk>/<token>/", views.sign_in_link, name="sign-in-link"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("password/", views.lost_password, name="lost-password"),
    path(
        "password/<uidb64>/<token>/",
        views.NewPassword.as_view(),
        name="password_reset_confirm",
    ),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", include(_account)),
]
