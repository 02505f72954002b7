from django.urls import reverse

from tests.tournaments.club import names
from tests.tournaments.pages import press
from tournaments.models import Tournament
from tournaments.standings import counting

OPEN = {"name": "Open", "format": "rotating", "entrants": names(5)}


def create(api, status=None, **plan):
    return api.send("POST", "/leagues/club/tournaments", OPEN | plan, status)


def settings():
    tournament = Tournament.objects.latest("pk")
    scoring = counting.scoring(tournament)
    return tournament.game, tournament.rules["target"], ",".join(scoring.order), scoring.full_bye


def test_the_preset_fills_in_what_is_left_out(api):
    api.send("PATCH", "/leagues/club", {"bye_score": 7})
    api.next_round(pk := create(api, preset="federation")["id"])
    assert settings() == ("partners", 200, "wins,effectiveness,for", True)
    best = api.table(pk)[0]
    assert (best["won"], best["for"], best["against"]) == (1, 200, 100)
    create(api, preset="federation", game="cuban", rules={"target": 150}, full_bye=False)
    assert settings() == ("cuban", 150, "wins,effectiveness,for", False)


def test_an_unknown_preset_or_no_game_is_refused(api):
    assert "federation" in create(api, 422, preset="club")["detail"]
    assert "game" in create(api, 422)["detail"]


def test_the_form_has_the_preset_and_its_settings_keep_it(visit):
    client = visit("organiser")
    typed = OPEN | {"entrants": "\n".join(names(5)), "preset": "federation"}
    page = client.get(reverse("new-tournament", args=["club"]))
    press(page, "Create the tournament", **typed)
    assert settings() == ("partners", 200, "wins,effectiveness,for", True)
    press(client.get(reverse("tournament-settings", args=[Tournament.objects.get().pk])), "Save")
    assert settings() == ("partners", 200, "wins,effectiveness,for", True)
    page = client.get(reverse("new-tournament", args=["club"]))
    press(page, "Create the tournament", **typed, game="cuban", target="150", order_0="wins")
    assert settings() == ("cuban", 150, "wins,difference,for", True)
