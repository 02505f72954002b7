from django.urls import path

from tournaments.web import waiting_forms

urlpatterns = [
    path("unsent/", waiting_forms.send_again, name="unsent"),
]
