"""What the chances are made from, and what their page says of that."""

from itertools import combinations

import pytest

from tests.tournaments.club import names, refit
from tests.tournaments.worker import work
from tournaments.bots import ladders
from tournaments.models import Forecast, Tournament


def history(api, game, times, strongest=min):
    """Each of four players meets each other so many times."""
    pk = api.create([], format="ladder", game=game, name=game)["id"]
    for pair in list(combinations(names(4), 2)) * times:
        scores = [100 if name == strongest(pair) else 50 for name in pair]
        api.send("POST", f"/tournaments/{pk}/matches", {"sides": pair, "scores": scores})


def winner(client, pk):
    refit()
    return client.get(f"/tournaments/{pk}/chances/").context["panels"][0]


def best_chance(pk):
    entrant, chances = Forecast.objects.get(tournament=pk).chances[0]
    return str(Tournament.objects.get(pk=pk).entrants.get(pk=entrant)), chances[0]


@pytest.mark.parametrize("count", [2, 4, 7])
def test_strangers_have_no_favourite(api, client, count):
    panel = winner(client, api.create(names(count))["id"])
    assert panel.answer.startswith("There is no clear favourite.")
    assert panel.note.startswith("No entrant has a rating yet")


def test_results_that_name_no_game_count_before_and_after_the_first_result(api, client):
    history(api, "other", 4, strongest=max)
    pk = api.start(names(5))
    panel = winner(client, pk)
    assert panel.answer.startswith("P4 has the best chance")
    assert "matches: Other game (24). Players with no rating, who count as average: 1" in panel.note
    match = next(m for m in api.matches(pk, "ready") if ["P4"] not in m["sides"])
    api.put(match, scores=[100, 50])
    panel = winner(client, pk)
    assert panel.answer.startswith("P4 has the best chance")
    assert "matches: Block (1), Other game (24)." in panel.note


@pytest.mark.slow
@pytest.mark.parametrize(
    ("times", "used", "favourite"), [(1, "Block (6), Draw (36).", "P4"), (4, "Block (24).", "P1")]
)
def test_other_games_count_only_while_this_one_has_few_results(api, client, times, used, favourite):
    history(api, "draw", 6, strongest=max)
    history(api, "block", times)
    panel = winner(client, api.create(names(4))["id"])
    assert f"this league's matches: {used}" in panel.note
    assert panel.answer.startswith(f"{favourite} has the best chance")


@pytest.mark.parametrize("game", ["block", "draw"], ids=["its own ladder", "another game's"])
def test_bots_are_rated_by_a_ladder_as_soon_as_there_is_one(api, client, short_ladder, game):
    pk = api.create(bots=["random", "tidy"])["id"]
    assert "no clear favourite" in winner(client, pk).answer
    ladders.open_ladder(game)
    work()
    assert f"the site's bot ladder: {game.title()} (" in winner(client, pk).note
    ratings = {bot: api.get(f"/bots/{bot}?game={game}")["rating"] for bot in ("random", "tidy")}
    expected = 1 / (1 + 10 ** (-abs(ratings["tidy"] - ratings["random"]) / 400))
    assert best_chance(pk)[1] == pytest.approx(expected, abs=0.05)
