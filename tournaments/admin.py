"""The owner's admin. Play is read-only here, because only the features keep it consistent."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from tournaments import models

admin.site.site_header = admin.site.site_title = "Doublesix"
admin.site.unregister(Group)


@admin.register(models.User)
class Accounts(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "is_organiser", "is_superuser", "is_active")
    list_filter = ("is_organiser", "is_superuser", "is_active")
    fieldsets = ((None, {"fields": ("password", *list_display)}),)

    def save_model(self, request: HttpRequest, obj: models.User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()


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
    models.Match: ("id", "tournament", "round", "table", "status", "error"),
    models.Result: ("id", "match", "state", "scores", "entered_at"),
    models.Bot: ("name", "owner", "game"),
    models.BotVersion: ("bot", "number", "status", "created_at"),
    models.Job: ("kind", "target", "due_at", "attempts", "error"),
}.items():
    admin.site.register(model, ReadOnly, list_display=columns)


@admin.register(models.Membership)
class Roles(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("user", "league", "role")
    raw_id_fields = ("user",)
