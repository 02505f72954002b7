"""Writes that meet at a federation. Only PostgreSQL lets them run side by side."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tournaments.federations import joining
from tournaments.leagues import lock, manage
from tournaments.leagues.lock import lock_league, lock_leagues
from tournaments.models import League

TURNS = 15


@pytest.mark.slow
@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_clubs_and_their_federation_never_deadlock():
    # One club's id is below the federation's, and the others are above it.
    low, federation, high, visiting = (manage.create_league(name, None) for name in "ABCD")
    for club in (low, high):
        joining.join(club, federation, runs_both=True)
    before = League.objects.get(pk=high.pk).revision

    def write(*leagues):
        def step():
            with lock_leagues([each.pk for each in leagues]):
                pass

        return step

    def write_alone(league):
        def step():
            with lock_league(league.pk):
                pass

        return step

    def come_and_go():
        joining.join(visiting, federation, runs_both=True)
        joining.end(visiting, federation)

    steps = [*map(write_alone, (low, high, federation, visiting)), come_and_go]
    steps += [write(high, low), write(federation, high)]
    if connection.vendor == "postgresql":
        together = Barrier(len(steps), timeout=60)

        def repeat(step):
            try:
                for _turn in range(TURNS):
                    together.wait()
                    step()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(steps)) as pool:
            list(pool.map(repeat, steps))
    else:
        for step in steps * TURNS:
            step()
    assert League.objects.get(pk=high.pk).revision == before + 3 * TURNS


@pytest.mark.parametrize("way", ["join", "join by the API", "leave by the API"])
def test_a_write_that_drops_a_request_takes_every_league_at_its_start(
    api, league, organiser, monkeypatch, way
):
    asked, above, other = (manage.create_league(name, organiser) for name in "ABC")
    joining.join(league, asked, runs_both=False)
    joining.join(asked, above, runs_both=True)
    hold, held = lock.hold, []

    def noting(*league_ids, **options):
        held.append(hold(*league_ids, **options))
        return held[-1]

    monkeypatch.setattr(lock, "hold", noting)
    if way == "join":
        joining.join(league, other, runs_both=True)
    else:
        api.send("PATCH", "/leagues/club", {"federation": other.slug if "join" in way else ""})
    assert not asked.affiliations.exists()
    assert held[0] == set().union(*held) >= {league.pk, asked.pk, above.pk}
