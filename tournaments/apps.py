from django.apps import AppConfig
from django.utils.translation import gettext

from analytics import translation


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        translation.install(gettext)
