"""Each fault strikes in the middle of a long tournament, and must change none of its results."""

import json
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.programs import Postgres, Redis, Site, family, kill_with_children, wait_for
from tournaments.jobs.queue import LEASE

MATCHES = 1500
PLAN = {"bots": ["heavy", "random"], "game": "partners", "matches_per_pair": MATCHES, "seed": 66}
pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("faults")]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("undisturbed")).serve()
    try:
        return site.finished(site.start_tournament(**PLAN), 180)
    finally:
        site.stop()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """A web server and a stock Celery worker, which go on from one fault to the next."""
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), Redis()
        redis.start()
        stack.callback(redis.stop)
        shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = Site(tmp_path_factory.mktemp("service"), **shared)
        stack.callback(site.stop)
        site.serve("--workers", "0")
        worker = site.stock_worker("--concurrency", "2")
        yield SimpleNamespace(site=site, worker=worker, redis=redis, postgres=postgres)


def played(site, pk):
    time.sleep(0.3)  # Counting takes the workers' time.
    return site.api("GET", f"/tournaments/{pk}/standings")["items"][0]["played"]


def in_the_middle(site, pk):
    wait_for(lambda: played(site, pk))
    assert played(site, pk) < MATCHES


def kill_the_pools_processes(service):
    for process in family(service.worker)[1:]:
        process.kill()


def flush_and_restart_redis(service):
    service.redis.client().flushall()
    service.redis.stop()
    time.sleep(2)
    service.redis.start()


def restart_postgresql(service):
    service.postgres.stop()
    service.postgres.start()


def deliver_messages_twice(service):
    client = service.redis.client()
    with client.monitor() as monitor:
        commands = (each["command"].split(" ", 2) for each in monitor.listen())
        sent = next(each for each in commands if each[:2] == ["LPUSH", "doublesix:doublesix.bots"])
    message = json.loads(sent[2])
    for copy in "ab":
        message["properties"]["delivery_tag"] += copy
        client.lpush(sent[1], json.dumps(message))


def stall_the_worker_past_its_lease(service):
    """Another worker takes over its jobs, which it then finishes too."""
    stalled = family(service.worker)
    for process in stalled:
        process.suspend()
    service.site.start("worker", "--jobs", "1")
    time.sleep(LEASE.total_seconds() + 2)
    for process in stalled:
        process.resume()


def kill_the_worker_and_start_another(service):
    kill_with_children(service.worker)
    service.worker = service.site.stock_worker("--concurrency", "2")


@pytest.mark.parametrize(
    "fault",
    [
        kill_the_pools_processes,
        flush_and_restart_redis,
        restart_postgresql,
        deliver_messages_twice,
        kill_the_worker_and_start_another,
        stall_the_worker_past_its_lease,
    ],
)
def test_a_fault_changes_no_result(service, undisturbed, fault):
    pk = service.site.start_tournament(**PLAN)
    in_the_middle(service.site, pk)
    fault(service)
    wait_for(lambda: service.worker.poll() is not None or played(service.site, pk) == MATCHES, 180)
    assert service.worker.returncode is None, service.site.log
    assert service.site.finished(pk) == undisturbed
    assert {match["revision"] for match in service.site.matches(pk)} == {1}


def test_the_embedded_site_plays_on_after_sigkill(new_site, undisturbed):
    site = new_site().serve("--workers", "2")
    pk = site.start_tournament(**PLAN)
    in_the_middle(site, pk)
    for process in family(site.server)[2:]:
        process.kill()
    before = played(site, pk)
    wait_for(lambda: played(site, pk) > before)
    kill_with_children(site.server)
    assert site.serve().finished(pk, 180) == undisturbed


def test_scores_go_in_while_the_broker_is_down(redis, new_site):
    site = new_site(REDIS_URL=redis.url).serve()
    redis.stop()
    people = site.start_tournament(entrants=["Ana", "Ben"])
    site.api("PUT", f"/matches/{site.matches(people)[0]['id']}/result", {"scores": [100, 7]})
    assert site.finished(people) == [([["Ana"], ["Ben"]], [100, 7])]
    bots = site.start_tournament(bots=["heavy", "random"])
    redis.start()
    assert len(site.finished(bots)) == 1
