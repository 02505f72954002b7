"""On a real site, a kill while a league is removed or brought back loses nothing."""

import pytest

from tests.costly_visitors import launcher_with
from tests.programs import Site

pytestmark = pytest.mark.thorough

START = """
from tournaments.accounts.users import ensure_owner
from tournaments.backups.removed_leagues import copies, listing, removal, revival
from tournaments.leagues import hidden, manage, together
from tournaments.models import League, Match, Result
"""
REMOVE = "removal.remove(manage.league_named('Club'), ensure_owner())"
BRING_BACK = "revival.bring_back(listing.removed().leagues[0].key, ensure_owner())"
FROM_TWO_TABS = """
from concurrent.futures import ThreadPoolExecutor
key, owner = listing.removed().leagues[0].key, ensure_owner()
with ThreadPoolExecutor() as tabs:
    first, second = tabs.map(revival.bring_back, [key] * 2, [owner] * 2)
assert first.league == second.league and League.objects.count() == 1
"""
SHOWN = """
leagues = League.objects.not_hidden()
results = Result.objects.filter(match__tournament__league__in=leagues)
print(leagues.count(), results.count(), [each.matches for each in listing.removed().leagues])
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_kill_at_any_step_leaves_the_league_or_its_copy(new_site, tmp_path, request, database):
    is_sqlite = database == "sqlite"
    site = new_site(
        DATABASE_URL="" if is_sqlite else request.getfixturevalue("postgres").new_database()
    )
    (file := tmp_path / "night.csv").write_text("home,away,score\nAna,Ben,2-1\nBen,Cleo,2-0\n")
    site.run("import", file, "--league", "Club")

    def after_a_kill(at, action):
        site.launcher = launcher_with(f"{START}\n{at} = die\n{action}")
        site.run("doctor", status=-9)
        site.launcher = Site.launcher
        return shown()

    def shown(action=""):
        return site.run("shell", "-v0", "-c", START + action + SHOWN).stdout.strip()

    assert after_a_kill("hidden.forget_ratings", REMOVE) == "1 2 []"
    assert after_a_kill("hidden._purge", REMOVE) == "0 0 [2]"
    assert after_a_kill("together.renew_pages_that_list", BRING_BACK) == "0 0 [2]"
    assert shown(FROM_TWO_TABS) == "1 2 []"
