import pytest

from tests.tournaments.club import Api
from tournaments.accounts import users
from tournaments.leagues import manage


@pytest.fixture
def north(api, organiser):
    """A club of the federation `club`, run by the federation's own organiser."""
    league = manage.create_league("North", organiser)
    api.send("PATCH", "/leagues/north", {"federation": "club"})
    return league


@pytest.fixture
def south(api, organiser):
    league = manage.create_league("South", organiser)
    api.send("PATCH", "/leagues/south", {"federation": "club"})
    return league


@pytest.fixture
def stranger(db):
    """Runs the league `east`, and has no role in the federation."""
    user = users.ensure_user("stranger", organiser=True)
    manage.create_league("East", user)
    api = Api(user)
    api.user = user
    return api
