"""A stock Celery worker is a whole worker, and Celery's own tools show its work."""

import json
import threading

import pytest
from celery import Celery

from tests.programs import Redis, pgbouncer, self_signed, wait_for
from tests.tournaments.club import FIRST, SLEEPS
from tournaments.models import Job

pytestmark = pytest.mark.thorough

DUEL = {"bots": ["heavy", "random"], "matches_per_pair": 4}


@pytest.fixture
def web(new_site, redis):
    return new_site(REDIS_URL=redis.url).serve("--workers", "0")


@pytest.fixture
def monitor(redis):
    """Celery as Flower would see it."""
    options = {"global_keyprefix": "doublesix:"}
    with Celery(broker=redis.url, broker_transport_options=options, set_as_current=False) as app:
        yield app


def inspect(monitor, question):
    answers = wait_for(lambda: getattr(monitor.control.inspect(limit=1), question)())
    return next(iter(answers.values()))


def listen(monitor):
    """Return a list, to which each event of a task is added."""
    events, is_listening = [], threading.Event()

    def receive():
        with monitor.connection() as connection:
            receiver = monitor.events.Receiver(connection, handlers={"*": events.append})
            receiver.on_consume_ready = lambda *_, **__: is_listening.set()
            for _ in receiver.itercapture():
                if events and events[-1]["type"] == "task-failed":
                    return

    threading.Thread(target=receive, daemon=True).start()
    assert is_listening.wait(60)
    return events


def test_celerys_tools_show_the_work(web, redis, monitor):
    redis.client().lpush("celery", "another application's message")
    events = listen(monitor)
    web.stock_worker("--concurrency", "2")
    web.upload_bot("mine", FIRST)
    wait_for(lambda: web.api("GET", "/bots/mine")["status"] == "active")

    listed = json.loads(web.run("celery", "inspect", "registered", "--json", "-t", "4").stdout)
    assert list(listed.values()) == [sorted(f"doublesix.{kind}" for kind in Job.Kind.values)]
    assert [each["name"] for each in inspect(monitor, "active_queues")] == Job.Queue.values
    web.upload_bot("slow", SLEEPS)
    wait_for(lambda: "doublesix.check" in [each["name"] for each in inspect(monitor, "active")])

    web.run("shell", "-c", "Match.objects.update(rules={'game': 'damaged'}, status='ready')\n"
            "from tournaments.jobs import queue\n"
            "queue.enqueue('play', Match.objects.first().pk, 1)")  # fmt: skip
    wait_for(lambda: events[-1]["type"] == "task-failed")
    names = {each["uuid"]: each["name"] for each in events if each["type"] == "task-received"}
    seen = {(names.get(each.get("uuid")), each["type"]) for each in events}
    assert {("doublesix.check", "task-succeeded"), ("doublesix.play", "task-failed")} <= seen

    assert redis.client().lrange("celery", 0, -1) == [b"another application's message"]
    assert {key.partition(b":")[0] for key in redis.client().scan_iter()} == {
        b"celery",
        b"doublesix",
    }


def test_a_machine_can_have_one_queue(web):
    bots = web.start_tournament(**DUEL)
    web.stock_worker("--queues", "doublesix.urgent", "--concurrency", "1")
    web.have_a_record_refereed()
    assert {match["status"] for match in web.matches(bots)} == {"ready"}
    web.stock_worker("--queues", "doublesix.bots", "--concurrency", "1")
    assert len(web.finished(bots)) == 4
    refusal = web.run("celery", "worker", "--queues", "celery", status=1).stderr
    assert "There is no queue called celery" in refusal


def test_the_certificate_of_redis_is_checked(new_site, tmp_path):
    certificate, key = self_signed(tmp_path)
    redis = Redis("--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no")
    redis.options += ("--port", "0", "--tls-port", str(redis.port))
    redis.start()
    try:
        url = f"rediss://127.0.0.1:{redis.port}/0"
        trusted = f"{url}?ssl_ca_certs={certificate}"
        for wrong in (url, trusted.replace("127.0.0.1", "localhost")):
            report = new_site(REDIS_URL=wrong).run("doctor", status=1).stdout
            assert "certificate verify failed" in report
        site = new_site(REDIS_URL=trusted).serve()
        assert len(site.finished(site.start_tournament(**DUEL))) == 4
    finally:
        redis.stop()


def test_a_site_runs_behind_pgbouncer(new_site, postgres, redis, tmp_path):
    with pgbouncer(postgres.new_database()) as url, pgbouncer(postgres.new_database()) as other:
        site = new_site(DATABASE_URL=url, REDIS_URL=redis.url)
        site.stock_worker("--concurrency", "1")  # It and the site both migrate, at one time.
        site.serve("--workers", "0")
        results = site.finished(site.start_tournament(**DUEL))
        exported = site.run("export", "--league", "Club").stdout
        assert len(exported.splitlines()) == 1 + len(results) == 5
        site.run("backup", tmp_path / "site.zip")
        assert "Traceback" not in site.log
        site.stop()
        restored = new_site(DATABASE_URL=other)
        restored.run("restore", tmp_path / "site.zip")
        assert restored.run("export", "--league", "Club").stdout == exported
