import os
from random import Random

import pytest
from django.core.cache import caches
from django.test import Client

from tests.tournaments.club import Api
from tournaments.accounts import users
from tournaments.leagues import manage
from tournaments.models import Membership, Role


@pytest.fixture(autouse=True)
def same_lots(monkeypatch):
    """The seeds that the site draws for itself are the same in every run."""
    dice = Random(os.environ.get("TEST_SEED", ""))
    monkeypatch.setattr("secrets.token_hex", lambda count: dice.randbytes(count).hex())
    monkeypatch.setattr("secrets.randbits", dice.getrandbits)


@pytest.fixture
def organiser(db):
    return users.ensure_user("organiser", organiser=True)


@pytest.fixture
def league(organiser):
    return manage.create_league("Club", organiser)


@pytest.fixture
def api(league, organiser):
    return Api(organiser)


@pytest.fixture
def person(league):
    """Makes an account with a role in the league, or with none: `person("scorer")`."""

    def make(role):
        user = users.ensure_user(f"the-{role}")
        if role != "outsider":
            Membership.objects.get_or_create(league=league, user=user, role=Role[role.upper()])
        return user

    return make


@pytest.fixture
def visit(person):
    """Makes a browser that is signed in with that role, or is `nobody`."""

    def make(role):
        client = Client()
        if role != "nobody":
            client.force_login(person(role))
        return client

    return make


@pytest.fixture
def short_ladder(monkeypatch):
    monkeypatch.setattr("tournaments.bots.scheduling.BUDGET", 1)
    # `search` takes far longer over a match than the others.
    monkeypatch.setattr("tournaments.bots.ladders.HOUSE_BOTS", ["random", "heavy", "tidy"])


@pytest.fixture(autouse=True)
def no_shared_pages():
    caches["pages"].clear()
    caches["pictures"].clear()
