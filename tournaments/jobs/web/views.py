"""The health check, the workers' status, and retrying jobs that were set aside."""

from django.db import Error
from django.db.models import Count, Min, Q
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.jobs import queue, workers
from tournaments.jobs.health import WriteCheck
from tournaments.models import Job, Role

_write_check = WriteCheck()


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Job.objects.exists()
    except Error:
        return JsonResponse({"detail": "The database is not answering."}, status=503)
    if not _write_check.can_write():
        return JsonResponse({"detail": "The database cannot be written."}, status=503)
    return JsonResponse({"detail": "Ready."})


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    due = Q(due_at__lte=Now())
    context = {
        "queue": Job.objects.exclude(due_at=None)
        .values("kind")
        .order_by("kind")
        .annotate(
            due=Count("pk", filter=due),
            running=Count("pk", filter=~due & ~Q(token="")),
            later=Count("pk", filter=~due & Q(token="")),
            oldest=Min("due_at", filter=due),
        ),
        "workers": workers.recent().order_by("-seen_at")[:200],
        "alive": set(workers.alive()),
        "failures": Job.objects.filter(Q(due_at=None) | ~Q(error="")).order_by("-pk")[:50],
    }
    return render(request, "jobs/status.html", context)


@require_POST
def retry_all(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    queue.revive(Job.objects.all())
    return redirect("status")


@require_POST
def retry_match(request: HttpRequest, pk: int) -> HttpResponse:
    match = access.match(request.user, pk, Role.ORGANISER)
    queue.revive(Job.objects.filter(kind=Job.Kind.PLAY, target=pk))
    return redirect(match)
