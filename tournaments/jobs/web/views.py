"""Shows the workers' status to the site's owner, and retries jobs that were set aside."""

from django.db.models import Count, Min, Q
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.jobs import queue, workers
from tournaments.models import Job, Role, Worker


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
        "workers": Worker.objects.order_by("-seen_at")[:200],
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
