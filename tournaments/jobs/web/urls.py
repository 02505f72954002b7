from django.urls import path

from tournaments.jobs.web import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("status/", views.status, name="status"),
    path("status/retry/", views.retry_all, name="retry-all"),
    path("matches/<int:pk>/retry/", views.retry_match, name="retry-match"),
]
