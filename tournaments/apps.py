from django.apps import AppConfig
from django.utils.translation import gettext

import analytics.translation
import engine.translation


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        for package in (analytics.translation, engine.translation):
            package.install(gettext)
