from django.urls import path

from tournaments.manual.web import views

urlpatterns = [
    path("help/", views.index, name="help"),
    path("help/<slug:picture>.png", views.picture, name="help-picture"),
    path("help/<path:page>/", views.page, name="help-page"),
]
