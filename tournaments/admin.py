"""The owner's admin. Play is read-only here, because only the features keep it consistent."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments import access, models
from tournaments.leagues.secret_links import renewed_if_roles_are_lost
from tournaments.leagues.web.people_views import show_renewals
from tournaments.rooms import rated
from tournaments.web import pages

admin.site.site_header = admin.site.site_title = "Doublesix"
admin.site.unregister(Group)


class RenewsLinks(admin.ModelAdmin):  # type: ignore[type-arg]
    """Renews a league's secret links when a change here takes a role away, as its own pages do."""

    account_field: str

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        with self._renewing(request, self.model.objects.filter(pk=obj.pk)):
            obj.save()

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with self._renewing(request, queryset):
            queryset.delete()

    @contextmanager
    def _renewing(self, request: HttpRequest, stored: QuerySet[Any]) -> Iterator[None]:
        accounts = list(stored.values_list(self.account_field, flat=True))
        with renewed_if_roles_are_lost(accounts) as renewals:
            yield
        show_renewals(request, renewals)


@admin.register(models.User)
class Accounts(RenewsLinks, UserAdmin):  # type: ignore[type-arg]
    account_field = "pk"
    list_display = ("username", "email", "is_organiser", "is_superuser", "is_active")
    list_filter = ("is_organiser", "is_superuser", "is_active")
    fieldsets = ((None, {"fields": ("password", *list_display)}),)

    def save_model(self, request: HttpRequest, obj: models.User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    exclude = ("seed", "digest", "sign_up_code")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.model is models.Token


for model, columns in {
    models.Token: ("start", "user", "created_at"),
    models.League: ("name", "slug", "is_public", "created_at"),
    models.Tournament: ("name", "league", "format", "game", "status"),
    models.Result: ("id", "match", "state", "scores", "entered_at"),
    models.Bot: ("name", "owner", "game"),
    models.BotVersion: ("bot", "number", "status", "created_at"),
    models.Job: ("kind", "target", "due_at", "attempts", "error"),
}.items():
    admin.site.register(model, ReadOnly, list_display=columns)


@admin.register(models.Match)
class Matches(ReadOnly):
    list_display = ("id", "tournament", "round", "table", "status", "error")
    search_fields = ("seats__player__name",)
    list_filter = ("tournament__league",)
    actions = ("void_rated",)

    @admin.action(description=gettext_lazy("Void the chosen rated matches"))
    def void_rated(self, request: HttpRequest, queryset: QuerySet[models.Match]) -> None:
        access.site_owner(request.user)
        with pages.refusals_as_messages(request):
            matches = list(queryset.select_related("tournament__league"))
            rated.void(matches, access.account(request.user))
            self.message_user(request, _("The results are void."))


@admin.register(models.Membership)
class Roles(RenewsLinks):
    account_field = "user"
    list_display = ("user", "league", "role")
    raw_id_fields = ("user",)
