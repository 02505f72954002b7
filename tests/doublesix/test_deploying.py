import http.client
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.programs import free_port

CHECKOUT = Path(__file__).parents[2]


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    answer = connection.getresponse()
    return answer, answer.read().decode()


def test_behind_https_the_checks_are_clean_and_plain_http_is_sent_on(new_site):
    site, port = new_site(DOUBLESIX_URL="https://club.example.org"), free_port()
    site.run("check", "--deploy", "--fail-level", "WARNING")
    server = site.start("serve", "--port", port, "--workers", "0")
    assert "https://club.example.org/" in server.stdout.readline()
    assert get(port, "/healthz")[0].status == 200
    assert get(port, "/")[0].getheader("Location") == "https://club.example.org/"
    secure, _ = get(port, "/sign-in/", Host="club.example.org", X_Forwarded_Proto="https")
    assert "Secure" in secure.getheader("Set-Cookie")
    assert secure.getheader("Strict-Transport-Security")
    assert get(port, "/", Host="elsewhere.example.org", X_Forwarded_Proto="https")[0].status == 400


def test_the_models_and_the_migrations_agree(new_site):
    assert "No changes" in new_site().run("makemigrations", "--check", "--dry-run").stdout


def test_a_wheel_serves_the_demo_outside_the_checkout(new_site, tmp_path, monkeypatch):
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", python.parents[1]], check=True)
    (packages,) = python.parents[1].glob("lib/*/site-packages")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, packages], check=True)
    # The dependencies are this environment's. Its link to the checkout is not followed.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "executable", str(python))
    site = new_site().serve("--demo", is_migrated=False)
    where = site.run("shell", "-v0", "-c", "import engine; print(engine.__file__)").stdout
    assert where.startswith(str(packages))
    port = int(site.url.rpartition(":")[2])
    _, page = get(port, "/leagues/sample-domino-club/", Accept_Language="es")
    assert "Iniciar sesión" in page
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert len(files) > 4
    assert {get(port, file)[0].status for file in files} == {200}
    assert "Guía del capitán" in get(port, "/help/", Accept_Language="es")[1]
    site.finished(site.start_tournament(bots=["tidy", "heavy"]))
