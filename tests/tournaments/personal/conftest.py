import pytest

from tests.tournaments.club import Api
from tournaments.accounts import users
from tournaments.leagues import claims, manage


@pytest.fixture
def ana(db):
    return users.ensure_user("ana-account")


@pytest.fixture
def as_ana(ana):
    return Api(ana)


@pytest.fixture
def browser_of_ana(ana, client):
    client.force_login(ana)
    return client


@pytest.fixture
def link(ana):
    """Links a league's player to Ana's account, or to another, as a claim does."""

    def to(league, name="Ana", user=ana):
        player = league.players.get(name=name)
        claims.answer(claims.ask(player, user), accept=True)
        player.refresh_from_db()
        return player

    return to


@pytest.fixture
def another_league(organiser):
    """Makes a league with Ana on its roster."""

    def make(name, **options):
        league = manage.create_league(name, organiser, **options)
        league.players.create(name="Ana", key="ana")
        return league

    return make
