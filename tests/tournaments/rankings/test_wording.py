"""What a player's pages say cannot be read the wrong way."""

import pytest

from tests.tournaments.club import refit
from tests.tournaments.leagues.front import words
from tests.tournaments.rankings.test_dashboards import ladder, log
from tournaments.models import Player, Rating
from tournaments.rankings.web.player_panels import verdict


@pytest.mark.parametrize("wins", ["lowest", "highest"])
def test_lines_of_results_say_when_the_lowest_score_wins(api, client, wins):
    log(api, ladder(api, rules={"wins": wins}), "Ana", "Ben")
    for path in ("/", "/leagues/club/", Player.objects.get(name="Ana").get_absolute_url()):
        assert ("· lowest score wins</small>" in client.get(path).text) == (wins == "lowest")


def test_a_gap_is_in_rating_points_and_a_loss_is_nobody_s_best(api, client):
    log(api, ladder(api), "Ana", "Ben")
    refit()
    assert "rating points ahead" in verdict(*Rating.objects.all()[:2])
    for name in ("Ana", "Ben"):
        page = words(client.get(Player.objects.get(name=name).get_absolute_url()).text)
        assert ("there is no win to go by" in page) == (name == "Ben")


def test_the_table_of_strengths_says_what_its_numbers_are(api, client):
    log(api, ladder(api), "Ana", "Ben")
    refit()
    page = client.get("/leagues/club/dashboards/ranking/?embed=1&part=numbers").text
    assert "<h2>Strength · The numbers</h2>" in page
    assert '<main class="embed">' in page
