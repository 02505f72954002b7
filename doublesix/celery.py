"""The Celery app, which `celery -A doublesix` finds. Its settings are the `CELERY_` ones."""

import warnings

from celery import Celery
from celery.exceptions import CPendingDeprecationWarning
from kombu import Queue

from doublesix import site

site.set_up()

from doublesix.worker import steps, windows  # noqa: E402
from tournaments.models import Job  # noqa: E402

# It would repeat, at each loss of the broker, that a default will change. We set that setting.
warnings.filterwarnings("ignore", r"\s*In Celery 5.1", CPendingDeprecationWarning)

app = Celery("doublesix", include=["doublesix.worker.tasks"], fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.task_queues = [Queue(name, routing_key=name) for name in Job.Queue.values]
app.conf.task_default_queue = Job.Queue.URGENT.value
app.steps["worker"].update([steps.Dispatching, windows.WindowsPool])
app.steps["consumer"].add(steps.ReservedQueues)
