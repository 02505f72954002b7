from django.urls import include, path

from tournaments.api import api, not_found

urlpatterns = [
    path("api/v1/", api.urls),
    path("api/<path:rest>", not_found),
    path("", include("tournaments.urls")),
]
