from tests.programs import free_port, wait_for


def test_it_counts_living_workers_and_lists_the_guards(site):
    wait_for(lambda: "Workers: 1 alive" in site.run("doctor").stdout)
    assert "Confinement: holds" in site.run("doctor").stdout


def test_it_names_what_is_down(new_site):
    nobody = f"127.0.0.1:{free_port()}"
    site = new_site(DATABASE_URL=f"postgres://x@{nobody}/x", REDIS_URL=f"redis://{nobody}/0")
    report = site.run("doctor", status=1).stdout
    assert "Database: FAILED" in report
    assert "Broker: FAILED" in report
