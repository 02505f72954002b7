"""Each fault strikes in the middle of a long tournament, and must change none of its results."""

import signal
import time

import psutil
import pytest
from redis import Redis

from tests.programs import Postgres, Site, wait_for
from tournaments.jobs.queue import LEASE

MATCHES = 2000
PLAN = {"bots": ["heavy", "random"], "game": "partners", "matches_per_pair": MATCHES, "seed": 66}
pytestmark = pytest.mark.xdist_group("faults")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("undisturbed")).serve()
    try:
        return site.finished(site.start_tournament(**PLAN), 600)
    finally:
        site.stop()


@pytest.fixture
def own_postgres():
    with Postgres() as server:
        yield server


def played(site):
    return site.api("GET", "/tournaments/1/standings")["items"][0]["played"]


def in_the_middle(site):
    before = played(site)
    wait_for(lambda: played(site) > before)
    assert played(site) < MATCHES


def kill_a_worker(workers, redis, postgres):
    psutil.Process(workers.pid).children()[0].kill()


def flush_and_restart_redis(workers, redis, postgres):
    Redis.from_url(redis.url).flushall()
    redis.stop()
    time.sleep(2)
    redis.start()


def restart_postgresql(workers, redis, postgres):
    postgres.stop()
    postgres.start()


def deliver_messages_twice(workers, redis, postgres):
    for _ in range(2):
        Redis.from_url(redis.url).lpush("celery", *redis.sent)


def stall_a_worker_past_its_lease(workers, redis, postgres):
    stalled = psutil.Process(workers.pid).children()[0]
    stalled.suspend()
    time.sleep(LEASE.total_seconds() + 2)
    stalled.resume()


@pytest.mark.parametrize(
    "fault",
    [
        kill_a_worker,
        flush_and_restart_redis,
        restart_postgresql,
        deliver_messages_twice,
        stall_a_worker_past_its_lease,
    ],
)
def test_a_fault_changes_no_result(redis, own_postgres, new_site, undisturbed, fault):
    shared = {"DATABASE_URL": own_postgres.new_database(), "REDIS_URL": redis.url}
    web = new_site(**shared).serve("--workers", "0")
    pk = web.start_tournament(**PLAN)
    redis.sent = Redis.from_url(redis.url).lrange("celery", 0, -1)
    assert redis.sent
    workers = new_site(**shared).start("worker", "--jobs", "2")
    in_the_middle(web)
    fault(workers, redis, own_postgres)
    assert web.finished(pk, 600) == undisturbed
    assert {match["revision"] for match in web.matches(pk)} == {1}


def test_the_embedded_site_plays_on_after_sigkill(new_site, undisturbed):
    site = new_site().serve("--workers", "2")
    pk = site.start_tournament(**PLAN)
    in_the_middle(site)
    for process in psutil.Process(site.server.pid).children():
        process.kill()
    site.server.send_signal(signal.SIGKILL)
    assert site.serve().finished(pk, 600) == undisturbed


def test_scores_go_in_while_the_broker_is_down(redis, new_site):
    site = new_site(REDIS_URL=redis.url).serve()
    redis.stop()
    people = site.start_tournament(entrants=["Ana", "Ben"])
    site.api("PUT", f"/matches/{site.matches(people)[0]['id']}/result", {"scores": [100, 7]})
    assert site.finished(people) == [([["Ana"], ["Ben"]], [100, 7])]
    bots = site.start_tournament(bots=["heavy", "random"])
    redis.start()
    assert len(site.finished(bots)) == 1
