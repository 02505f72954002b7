from datetime import UTC, date, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.forms import DateInput
from django.template import Context, Template
from django.utils import translation

from tests.tournaments import worker
from tests.tournaments.club import CRASHES, RECORDS
from tournaments.jobs import queue
from tournaments.models import BotVersion, Job, League, Result


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture(params=["browser", "switch"])
def in_spanish(request):
    def ask(client):
        if request.param == "browser":
            client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es-DO,es;q=0.9,en;q=0.5"
        else:
            client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en-US"
            client.post("/language/", {"language": "es"})
        return client

    return ask


def work():
    """As a worker does, which starts in English."""
    translation.deactivate()
    worker.work()
    assert translation.get_language() == "en"


def test_pages_and_printouts(api, visit, in_spanish):
    pk, client = api.start(), in_spanish(visit("organiser"))
    assert "Iniciar sesión" in in_spanish(visit("nobody")).get("/").text
    assert "Mesa de control" in client.get(f"/tournaments/{pk}/").text
    assert "Ronda 1, mesa 1" in client.get(f"/tournaments/{pk}/print/sheets/").text
    assert "Tu contraseña debe tener" in client.get("/sign-up/").text
    assert "Sign in" in visit("nobody").get("/").text


@pytest.mark.parametrize(
    ("plan", "refusal"),
    [
        ({"entrants": ["Ana", "ana"]}, "aparece dos veces"),
        ({"rules": {"targt": 1}}, "Sin robo no tiene la opción 'targt': ¿quisiste decir target?"),
        ({"points": [0, 1, 2]}, "Una victoria no puede valer menos"),
        ({"format": "rotating", "game": "partners"}, "al menos cuatro jugadores"),
    ],
)
def test_the_refusals_of_the_api(api, in_spanish, plan, refusal):
    in_spanish(api.client)
    assert refusal in str(api.create(status=422, **plan)["detail"])


def test_a_refused_record(api, in_spanish):
    (match,) = api.matches(api.start())
    in_spanish(api.client)
    api.put(match, 202, record=(RECORDS / "refused-revoke.dom").read_text())
    work()
    assert api.again(match)["error"].startswith("Línea 9: Ben (B) pasó teniendo el 6-3, que va en")


def test_a_job_that_is_set_aside(api, in_spanish):
    (match,) = api.matches(api.start())
    in_spanish(api.client)
    api.put(match, 202, record="Game: block")
    Job.objects.filter(kind=Job.Kind.REFEREE).update(attempts=queue.ATTEMPTS)
    work()
    assert api.again(match)["error"] == "Tarea apartada: falló 5 veces."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Local,Visitante,Marcador\nAna,Ben,200-90\nAna,Cleo,", "Lados: Local contra Visitante."),
        (b"Local,Visitante,Marcador\nAna,Ben,200-90\nAna,Cleo,", "1 fila aún sin puntos: fila 3."),
        (b"Local,Visitante,Marcador\nAna,Ben,6-mar", "lo convirtió en una fecha"),
        (b"\xd0\xcf\x11\xe0 not a workbook", "El archivo está dañado"),
    ],
)
def test_the_preview_of_an_upload(visit, in_spanish, content, message):
    client = in_spanish(visit("organiser"))
    url = client.post("/leagues/club/import/", {"file": SimpleUploadedFile("a.csv", content)}).url
    work()
    assert message in client.get(url).text


def test_a_bots_refusal_and_fault(api, settings):
    settings.UNCONFINED_BOTS = True
    api.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    assert "no es un zip" in api.upload("no", filename="mine.zip", status=422)["detail"]
    api.upload(CRASHES)
    work()
    assert BotVersion.objects.get(bot__slug="mine").fault.startswith("falló con ZeroDivisionError")


def test_a_ladder_does_not_take_one_visitors_language(db):
    with translation.override("es"):
        queue.enqueue_unless_waiting(Job.Kind.LADDER, 1, Job.Priority.CHECK)
    assert Job.objects.get().language == "en"


def test_a_time_shows_in_the_leagues_zone(api, visit):
    (match,) = api.matches(api.start())
    api.put(match, scores=[100, 20])
    League.objects.update(time_zone="America/Santo_Domingo")
    Result.objects.update(entered_at=datetime(2026, 3, 8, 1, 30, tzinfo=UTC))
    client, url = visit("player"), f"/matches/{match['id']}/"
    assert "Sat 7 Mar 2026, 21:30" in client.get(url).text
    assert "7 de marzo de 2026 a las 21:30" in client.get(url, HTTP_ACCEPT_LANGUAGE="es").text


def test_numbers_and_dates_stay_as_a_browser_needs_them():
    with translation.override("es"):
        assert Template("{{ n }}").render(Context({"n": 12345.5})) == "12345.5"
        assert DateInput({"type": "date"}).format_value(date(2026, 3, 7)) == "2026-03-07"
