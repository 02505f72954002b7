from django.apps import AppConfig
from django.utils.translation import gettext

from analytics import translation


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # These import the models, which are loaded only now.
        from tournaments.events import rounds
        from tournaments.leagues import players

        translation.install(gettext)
        players.merged.connect(rounds.follow_merge)
