from django.urls import include, path

from tournaments.api import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("tournaments.urls")),
]
