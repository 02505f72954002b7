from django.urls import path

from tournaments.owner.web import views

urlpatterns = [
    path("owner/", views.page, name="owner"),
]
