"""The Celery app. Its settings are the `CELERY_` ones."""

from celery import Celery

app = Celery("doublesix", include=["tournaments.tasks"], fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # Otherwise only the importing thread would use it.
