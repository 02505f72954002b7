"""Nobody's bots hold up anybody else, on a site with one worker.

The bots here would keep that worker for many minutes, so each wait fails if it is behind them.
"""

import pytest

from tests.programs import wait_for
from tests.tournaments.club import SLEEPS

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("has_redis", [False, True])
def test_people_do_not_wait_for_sleeping_bots(new_site, redis, has_redis):
    site = new_site(REDIS_URL=redis.url if has_redis else "", DOUBLESIX_BOT_CPU_SECONDS="600")
    site.serve()
    for author in ("ana", "ben"):
        site.upload_bot(author, SLEEPS, author)
    league = site.api("GET", f"/tournaments/{site.have_a_record_refereed()}")["league"]
    wait_for(lambda: site.api("GET", f"/leagues/{league}/ratings?game=block")["items"])
    assert {site.api("GET", f"/bots/{bot}")["status"] for bot in ("ana", "ben")} == {"checking"}


def test_slow_bots_and_a_large_league_take_turns_with_a_small_one(new_site):
    site = new_site(DOUBLESIX_BOT_CPU_SECONDS="0.5", DOUBLESIX_BOT_ANSWER_SECONDS="1").serve()
    large = site.start_tournament(bots=["search", "heavy"], game="partners", matches_per_pair=5000)
    for number in range(10):
        site.upload_bot(f"slow{number}", SLEEPS.replace("sleep(8)", "sleep(0.8)"), "ana")
    assert len(site.finished(site.start_tournament(bots=["heavy", "random"]))) == 1
    assert site.api("GET", f"/tournaments/{large}")["status"] == "running"
    assert site.api("GET", "/bots/slow9")["status"] == "checking"
    wait_for(lambda: site.api("GET", "/bots/slow0")["status"] == "rejected")
