from django.urls import path

from tournaments.owner.web import away, views

urlpatterns = [
    path("owner/", views.page, name="owner"),
    path("owner/restarting/", away.restarting, name="restarting"),
    path("owner/stopped/", away.stopped, name="stopped"),
]
