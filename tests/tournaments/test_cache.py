import pytest

from tournaments.cache import cached
from tournaments.errors import Conflict
from tournaments.leagues.lock import lock_league
from tournaments.models import League


def players(league):
    return cached(league, "players", lambda: [each.name for each in league.players.all()])


def add(league, name):
    with lock_league(league.pk):
        league.players.create(name=name, key=name)


def test_a_write_sees_its_own_changes_and_leaves_none_behind_when_it_is_refused(league):
    with pytest.raises(Conflict), lock_league(league.pk):  # noqa: PT012
        assert players(league) == []
        add(league, "ana")
        assert players(league) == ["ana"]
        raise Conflict("No.")
    assert players(league) == []


def test_the_page_of_a_refusal_keeps_nothing_under_the_next_revision(league):
    with pytest.raises(Conflict), lock_league(league.pk):  # noqa: PT012
        league.refresh_from_db()
        raise Conflict("No.")
    assert players(league) == []
    add(league, "ana")
    assert players(League.objects.get(pk=league.pk)) == ["ana"]
