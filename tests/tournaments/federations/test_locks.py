"""Writes that meet at a federation. Only PostgreSQL lets them run side by side."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tournaments.federations import joining
from tournaments.leagues import manage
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
