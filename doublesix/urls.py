from django.urls import include, path
from django.views.i18n import set_language

from tournaments.api import api, not_found

urlpatterns = [
    path("api/v1/", api.urls),
    path("api/<path:rest>", not_found),
    path("language/", set_language, name="set_language"),
    path("", include("tournaments.urls")),
]
