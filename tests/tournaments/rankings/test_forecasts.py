from dataclasses import replace
from random import Random

import pytest

from analytics import odds
from analytics.tiebreaks import TIEBREAKS
from tests.tournaments.club import names, refit
from tournaments.models import Forecast, Tournament
from tournaments.rankings import prospects
from tournaments.rankings.strengths import Strengths

PLANS = [
    {"format": "round-robin"},
    {"format": "round-robin", "groups": 2},
    {"format": "single-elimination", "third_place": True},
    {"format": "double-elimination"},
    {"format": "swiss"},
    {"format": "rotating", "table_size": 3},
    # With these lots, the last match is won by more than any before it.
    {"format": "rotating", "game": "partners", "pairing": "schedule", "rounds": 3, "seed": 3},
    {"format": "rotating", "game": "partners", "pairing": "standing", "rounds": 3},
]


@pytest.mark.slow
@pytest.mark.parametrize("plan", PLANS, ids=str)
def test_every_format_is_forecast_and_never_rules_out_what_then_happens(api, plan, monkeypatch):
    monkeypatch.setattr("analytics.odds._MOST_PLAYOUTS", 1_500)
    pk, forecasts = api.create(names(7), **plan)["id"], []
    while api.status(pk) != "finished":
        refit()
        forecasts.append(Forecast.objects.get())
        if not (ready := api.matches(pk, "ready")):
            api.next_round(pk)
        for match in ready[:9]:
            api.put(match, scores=[100 - 9 * int(min(side)[1:]) for side in match["sides"]])
        if len(forecasts) == 2 and api.status(pk) == "running":
            api.withdraw(pk, "P7")
    entrants = {each.pk: str(each) for each in Tournament.objects.get().entrants.all()}
    ranks = {row["name"]: row["rank"] for row in api.table(pk)}
    for forecast in forecasts:
        assert sum(chances[0] for _entrant, chances in forecast.chances) == pytest.approx(
            1, abs=0.01
        )
        assert all(
            sum(chances) == pytest.approx(1, abs=0.01) for _entrant, chances in forecast.chances
        )
    last = forecasts[-1]
    for entrant, chances in last.chances:
        assert chances[last.places.index([ranks[entrants[entrant]]] * 2)] > 0
    refit()
    assert not Forecast.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "key", [key for key in TIEBREAKS if key not in ("buchholz", "head-to-head")]
)
def test_a_forecast_starts_from_the_table_as_it_stands(api, key):
    order, dice = list(dict.fromkeys([key, "difference", "for"])), Random(1)
    pk = api.start(names(9), format="rotating", game="partners", rounds=6, order=order)
    for _ in range(5):
        for match in api.matches(pk, "ready"):
            api.put(match, scores=dice.sample([dice.randrange(200, 400), dice.randrange(200)], 2))
        api.next_round(pk)
    tournament = Tournament.objects.get()
    entrants, state = prospects.state(tournament, Strengths())
    assert state.scoring.target == 200
    chances = odds.simulate(replace(state, matches=(), rounds=odds.UnpairedRounds())).chances
    found = tournament.entrants.in_bulk()
    places = {str(found[pk]): row.argmax() + 1 for pk, row in zip(entrants, chances, strict=True)}
    assert places == {row["name"]: row["rank"] for row in api.table(pk)}
