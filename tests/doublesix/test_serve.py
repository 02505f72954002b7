import signal

import psutil
import pytest

from tests.programs import wait_for

BOTS = {"bots": ["tidy", "heavy", "random"], "matches_per_pair": 4, "seed": 7}


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_process(new_site, stop):
    site = new_site().serve("--workers", "2")
    site.finished(site.start_tournament(bots=["tidy", "heavy"]))
    workers = psutil.Process(site.server.pid).children(recursive=True)
    assert len(workers) > 2
    site.server.send_signal(stop)
    assert site.server.wait(30) == (-stop if stop == signal.SIGKILL else 0)
    wait_for(lambda: not any(map(is_alive, workers)))
    assert site.log == ""


def test_a_port_in_use_is_said_plainly(site):
    port = site.url.rpartition(":")[2]
    assert f"Port {port} is in use" in site.run("serve", "--port", port, status=1).stderr


def test_a_second_run_adds_no_second_demo(new_site):
    site = new_site()
    site.serve("--demo").stop()
    assert site.serve("--demo").api("GET", "/leagues")["count"] == 2


def test_a_bad_setting_is_named(new_site):
    assert "DATABASE_URL" in new_site(DATABASE_URL="nonsense").run("serve", status=1).stderr


def test_redis_and_postgresql_give_the_results_of_the_embedded_site(
    site, new_site, redis, postgres
):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    web = new_site(**shared).serve("--workers", "0")
    pk = web.start_tournament(**BOTS)
    assert {match["status"] for match in web.matches(pk)} == {"ready"}
    new_site(**shared).start("worker", "--jobs", "2")
    assert web.finished(pk) == site.finished(site.start_tournament(**BOTS))
    assert site.log == ""


def test_a_link_to_sign_in_names_the_port_that_the_site_has(site):
    assert site.run("user", "ana", "--link").stdout.startswith(f"{site.url}/sign-in/")
