from django.urls import include, path

from tournaments.federations.web import views

_league = [
    path("federation/", views.join_federation, name="join-federation"),
    path("federation/leave/", views.leave_federation, name="leave-federation"),
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/<slug:club>/", views.answer_club, name="answer-club"),
    path("licences/", views.licence_list, name="licences"),
    path("licences/<int:pk>/", views.settle_licence, name="settle-licence"),
    path("weights/", views.weight_list, name="weights"),
]

urlpatterns = [path("leagues/<slug:slug>/", include(_league))]
