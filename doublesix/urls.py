from django.contrib import admin
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from django.views.i18n import set_language

from tournaments import api
from tournaments.web import failures, waiting_forms
from tournaments.web.api.root import not_found

handler500 = failures.server_error

urlpatterns = [
    path("api/v1/", api.urls),
    path("api/<path:rest>", not_found),
    # The site's own sign-in, which is rate-limited.
    path("admin/login/", RedirectView.as_view(pattern_name="sign-in", query_string=True)),
    path("admin/", admin.site.urls),
    # A token in the language switch would make every page different for each reader.
    path("language/", csrf_exempt(set_language), name="set_language"),
    path("unsent/", waiting_forms.send_again, name="unsent"),
    path("", include("tournaments.urls")),
]
