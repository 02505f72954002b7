"""The owner's page of backups."""

from functools import partial
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments import access
from tournaments.backups import child, folder, restoring, second_folder, uploads
from tournaments.cache import digest
from tournaments.errors import Conflict, Gone, TooLarge, os_errors_refused
from tournaments.models import User
from tournaments.owner.web.fields import FolderField
from tournaments.web import pages
from tournaments.web.edit_forms import EditForm

LARGEST_DOWNLOAD = 200_000_000  # The web server holds a whole answer in memory.
_REASONS = {
    folder.Reason.AUTOMATIC: gettext_lazy("Automatic"),
    folder.Reason.BY_HAND: gettext_lazy("Asked for"),
    folder.Reason.BEFORE_UPGRADE: gettext_lazy("Before an upgrade"),
    folder.Reason.BEFORE_RESTORE: gettext_lazy("Before a restore"),
}


class FolderForm(EditForm):
    folder = FolderField(
        help_text=gettext_lazy("Its whole path, on the computer that runs the site."),
        required=False,
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Backup file"),
        help_text=gettext_lazy("Up to 100 MB. Put a larger one in the second folder."),
    )


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    return _page(request)


def _page(request: HttpRequest, **refused: forms.Form) -> HttpResponse:
    kept = folder.kept()
    names = {backup.path.name for backup in kept}
    elsewhere = [backup for backup in second_folder.kept() if backup.path.name not in names]
    context: dict[str, Any] = {
        "folder": folder.path(),
        "this_site": folder.this_site(),
        "kept": [(backup, _REASONS[backup.reason]) for backup in kept],
        "elsewhere": [(backup, _REASONS[backup.reason]) for backup in elsewhere],
        "folder_form": FolderForm(initial={"folder": second_folder.path()}),
        "upload_form": UploadForm(),
    }
    return render(request, "backups/page.html", context | refused)


@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    with pages.refusals_as_messages(request):
        child.make(folder.Reason.BY_HAND)
        second_folder.catch_up()
        messages.success(request, _("The site has been backed up."))
    return redirect("backups")


@require_POST
def choose_folder(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    form = FolderForm(request.POST, initial={"folder": second_folder.path()})
    if form.is_valid():
        with pages.refusals_on(form), os_errors_refused():
            second_folder.choose(form.cleaned_data["folder"])
            return redirect("backups")
    return _page(request, folder_form=form)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        with pages.refusals_on(form):
            file = form.cleaned_data["file"]
            uploads.keep(file, file.size)
            return redirect(f"{reverse('restore-backup')}?file={uploads.path().name}")
    return _page(request, upload_form=form)


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    backup = _chosen(request)
    if backup.stat().st_size > LARGEST_DOWNLOAD:
        raise TooLarge(_("This backup is too large to download. Copy it from %s.") % backup)
    return pages.attachment(backup.name, backup.read_bytes(), "application/zip")


@require_http_methods(["GET", "HEAD", "POST"])
def restore(request: pages.SignedInRequest) -> HttpResponse:
    access.site_owner(request.user)
    backup = _chosen(request)
    try:
        preview = restoring.preview(backup)
        # If another file was uploaded, or a league has since changed, the question is put again.
        if request.POST.get("seen") != (seen := digest(*preview)):
            return render(request, "backups/restore.html", {"preview": preview, "seen": seen})
        session = request.session.session_key or ""
        restoring.replace_site(backup, request.user, session, partial(_sign_in, request))
    except OSError as error:
        raise Conflict(_(folder.cause_of(error))) from error
    uploads.path().unlink(missing_ok=True)
    text = _("The backup has been restored, and you are signed in as %s.")
    messages.success(request, text % request.user.username)
    return redirect("backups")


def _sign_in(request: HttpRequest, owner: User) -> None:
    """Keep the session's key, which `login` would change, so that no new cookie has to arrive."""
    request.session[SESSION_KEY] = str(owner.pk)
    request.session[HASH_SESSION_KEY] = owner.get_session_auth_hash()
    if owner.password != getattr(request.user, "password", None):
        request.session["came_by_link"] = True  # They may then set one without the old one.
    request.session.save()
    request.user = owner


def _chosen(request: HttpRequest) -> Path:
    """Find the file among those that are listed, so that no other is ever read."""
    name = request.GET.get("file")
    if name == uploads.path().name and uploads.path().is_file():
        return uploads.path()
    for listing in (folder.kept, second_folder.kept):
        for backup in listing():
            if backup.path.name == name:
                return backup.path
    raise Gone(_("That backup is no longer there. Choose another."))
