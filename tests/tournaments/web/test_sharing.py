"""Links, pictures and frames of a public league's pages, and the API for other origins."""

import re
from html import unescape
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from django.core.cache import caches
from django.test import Client
from PIL import Image

from tests.tournaments.club import names, refit
from tournaments.models import League, Logo, Penalty, Player
from tournaments.samples.team_league import add_team_league
from tournaments.teams import links
from tournaments.web import topics
from tournaments.web.shared_pages import Keeping
from tournaments.web.sharing import canvas, drawing, table_reader
from tournaments.web.sharing.contents import Cell, Grid, Mark, Row

TABLE = "/leagues/club/?embed=1"
PICTURE = "/leagues/club/?png=table"


@pytest.fixture
def cup(api):
    pk = api.start(["Zunzún", "Ben", "Cleo", "Dan"])
    match = next(each for each in api.matches(pk) if ["Zunzún"] in each["sides"])
    api.put(match, scores=[100 if side == ["Zunzún"] else 37 for side in match["sides"]])
    return pk


@pytest.fixture
def drawn(monkeypatch):
    """Lists the pictures that are drawn."""
    caches["pictures"].clear()
    pictures, draw = [], drawing.png
    monkeypatch.setattr(drawing, "png", lambda *args: pictures.append(args[0]) or draw(*args))
    return pictures


def may_be_framed(answer):
    is_allowed = "frame-ancestors *" in answer["Content-Security-Policy"]
    assert is_allowed == ("X-Frame-Options" not in answer)
    return is_allowed


def open_graph(page):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.text)
    return {name: unescape(value) for name, value in found}


def offered(page):
    """The addresses of the frames and of the pictures that a page's Share boxes give."""
    frames = re.findall(r'<iframe src="([^"]+)"', unescape(page.text))
    pictures = re.findall(r'href="([^"]*png=[^"]*)" download', page.text)
    return [*map(unescape, frames)], [*map(unescape, pictures)]


def image(answer):
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/png")
    return Image.open(BytesIO(answer.content))


def test_an_embed_is_its_part_alone_and_follows_the_league(client, cup):
    page = client.get(f"/tournaments/{cup}/?embed=1&part=cross")
    assert page.text.count("<table") == 1
    assert 'class="cross"' in page.text
    assert page.text.count('id="live"') == 1
    assert "data-is-streamed" in page.text
    assert f'hx-get="/tournaments/{cup}/?embed=1&amp;part=cross"' in page.text
    assert '<base target="_blank">' in page.text
    assert not re.search('<form|<footer|masthead|class="share"', page.text)
    assert may_be_framed(page)
    again = client.get(page.wsgi_request.get_full_path(), headers={"If-None-Match": page["ETag"]})
    assert again.status_code == 304
    assert may_be_framed(again)


def test_the_owner_gets_the_visitors_embed(visit, cup):
    ben = Player.objects.get(name="Ben")
    Penalty.objects.create(tournament_id=cup, player=ben, points=1, reason="Came late")
    owner = visit("owner")
    assert "Came late" in owner.get(f"/tournaments/{cup}/").text
    for part in ("table", "matches"):
        address = f"/tournaments/{cup}/?embed=1&part={part}"
        own = owner.get(address, headers={"Signed-In": "yes"})
        caches["pages"].clear()
        assert own.text == Client().get(address).text
        assert "Came late" not in own.text
        assert "<form" not in own.text
        assert own.status_code == 200
        assert not own.cookies
    assert owner.get("/leagues/club/settings/").status_code == 200


@pytest.mark.parametrize(
    "address",
    [
        "/leagues/club/",
        "/leagues/club/?embed=0",
        "/leagues/club/?embed=1&part=nothing",
        "/leagues/club/?embed=1&png=table",
        "/leagues/nowhere/?embed=1",
        "/leagues/club/settings/?embed=1",
        "/tournaments/{cup}/organise/?embed=1",
        "/tournaments/{cup}/seats/?embed=1",
        "/account/?embed=1",
        "/?embed=1",
        "/bots/?embed=1",
        "/api/v1/leagues?embed=1",
    ],
)
def test_nothing_else_may_be_framed(visit, cup, address):
    answer = visit("owner").get(address.format(cup=cup))
    assert answer.status_code in (200, 404)
    assert not may_be_framed(answer)


def test_a_league_that_turns_private_shares_nothing_even_with_its_owner(api, visit, cup):
    owner = visit("owner")
    kept = [Keeping.parse(owner.get(each)[Keeping.HEADER]) for each in (TABLE, PICTURE)]
    api.send("PATCH", "/leagues/club", {"public": False})
    assert all(topics.count([each.source])[each.source] != each.counter for each in kept)
    for address in (TABLE, PICTURE, f"{PICTURE}&preview=1"):
        answer = owner.get(address)
        assert answer.status_code == 404
        assert not may_be_framed(answer)
        assert "Zunzún" not in answer.text
    page = owner.get(f"/tournaments/{cup}/")
    assert "Zunzún" in page.text
    assert 'class="share"' not in page.text
    assert not open_graph(page)


@pytest.mark.slow
def test_all_that_share_offers_opens(api, client, cup):
    knockout = api.start(names(5), name="Knockout", format="single-elimination")
    groups = api.start(names(8), name="Groups", groups=2)
    api.play_out(knockout)
    refit()
    match = api.matches(cup, "finished")[0]["id"]
    pages = {
        "/leagues/club/": {"table"},
        f"/tournaments/{cup}/": {"table", "cross", "matches"},
        f"/tournaments/{cup}/fixtures/": {"fixtures"},
        f"/tournaments/{knockout}/": {"bracket", "matches"},
        f"/tournaments/{groups}/": {"matches", "group-A", "group-B"},
        f"/matches/{match}/": {"result"},
        "/leagues/club/dashboards/": {"ranking"},
    }
    for address, wanted in pages.items():
        page = client.get(address)
        frames, pictures = offered(page)
        keys = [re.search("part=([^&]+)", each)[1] for each in frames]
        assert wanted <= set(keys), address
        assert len(set(keys)) == len(keys), address
        assert all(page.text.count(f' id="{key}"') == 1 for key in keys), address
        for frame in map(client.get, frames):
            assert may_be_framed(frame)
            assert "data-is-streamed" in frame.text
        assert all(image(client.get(each)).width >= 1200 for each in pictures)
        assert image(client.get(open_graph(page)["image"])).size == (1200, 630)


def test_share_passes_on_the_choices_and_the_language_and_nothing_else(client, cup, settings):
    settings.SITE_URL = "https://club.example.org"
    page = client.get(f"/tournaments/{cup}/?by=side&key=hush", headers={"Accept-Language": "es"})
    frame = next(each for each in offered(page)[0] if "part=table" in each)
    assert frame == f"{settings.SITE_URL}/tournaments/{cup}/?by=side&embed=1&part=table&lang=es"
    assert open_graph(page)["url"] == f"{settings.SITE_URL}/tournaments/{cup}/?by=side"
    embed = client.get(f"/tournaments/{cup}/?{urlsplit(frame).query}&key=hush&csv=table")
    assert '<html lang="es">' in embed.text
    assert "hush" not in embed.text
    assert not re.search('href="[^"]*embed=', embed.text)


def test_a_preview_names_the_leader_and_its_picture_moves_with_each_result(api, client, cup):
    before = open_graph(client.get(f"/tournaments/{cup}/"))
    assert (before["title"], before["description"]) == ("Cup", "Club. Top of the table: Zunzún.")
    api.play_out(cup)
    after = open_graph(client.get(f"/tournaments/{cup}/"))
    assert after["description"] == "Club. Won by Ben."
    assert after["image"] != before["image"]


def test_names_stay_text(api, client):
    name = '"><b>Tom & Co'
    pk = api.start([name, "Ben"], name=name)
    page = client.get(f"/tournaments/{pk}/")
    assert open_graph(page)["title"] == name
    assert "<b>Tom" not in unescape(re.search('value="(&lt;iframe[^"]*)"', page.text)[1])
    assert "<b>Tom" not in page.text + client.get(f"/tournaments/{pk}/?embed=1").text


def test_a_picture_has_the_pages_table_and_is_drawn_once_until_that_changes(
    api, client, cup, drawn
):
    first = client.get(f"{PICTURE}&preview=1")
    assert client.get(f"{PICTURE}&preview=2").content == first.content
    (picture,) = drawn
    shown = [next(c.text for c in row.cells if "name" in c.classes) for row in picture.body.rows]
    assert shown == [row["name"] for row in api.get("/leagues/club/standings")["items"]]
    asked_again = client.get(f"{PICTURE}&preview=1", headers={"If-None-Match": first["ETag"]})
    assert asked_again.status_code == 304
    api.play_out(cup)
    assert client.get(f"{PICTURE}&preview=1").content != first.content
    assert len(drawn) == 2


def test_a_league_without_results_has_its_name_and_logo_on_felt(client, league):
    assert client.get(PICTURE).status_code == 404
    Image.new("RGB", (64, 64), "red").save(logo := BytesIO(), "WEBP", lossless=True)
    Logo.objects.create(league=league, image=logo.getvalue())
    League.objects.update(logo_digest="red")
    picture = image(client.get(f"{PICTURE}&preview=1"))
    assert picture.getpixel((600, 200)) == (255, 0, 0)
    assert picture.getpixel((5, 600)) == (0x14, 0x35, 0x2A)


def test_a_download_grows_to_a_limit_and_a_preview_does_not():
    def size(count, is_preview):
        grid = Grid([], [Row([Cell("W" * 100, ("name",)), Cell("7")])] * count)
        picture = drawing.Picture("Cup", "", grid, is_preview)
        return Image.open(BytesIO(drawing.png(picture, None))).size

    assert size(20, False)[1] < size(100, False)[1] == size(500, False)[1]
    assert size(1, True) == size(500, True) == (1200, 630)


def test_accents_have_glyphs_of_their_own():
    def written(text):
        sheet = canvas.Canvas(60, 60)
        sheet.write((10, 30), text, canvas.Type(30))
        return sheet.png()

    letters, missing = "uúüñÁçŁЖ▲▼−–", "\U0010fffd"
    assert len({written(each) for each in letters + missing}) == len(letters) + 1
    assert written("u\u0301") == written("ú")


def test_long_namesakes_keep_what_tells_them_apart():
    type, name = canvas.Type(30), "María de los Ángeles Fernández de la Fuente"
    first, second = (type.shortened(f"{name} ({tag})", 300) for tag in ("Sur", "Este"))
    assert first.endswith("(Sur)")
    assert second.endswith("(Este)")
    assert type.width(second) <= 300


def test_a_table_is_read_with_its_marks_and_without_what_is_hidden():
    grid = table_reader.read(
        '<table><thead><tr><th>#</th></tr></thead><tbody><tr class="up">'
        '<td>1 <span class="move rose">▲2<span class="visually-hidden">up</span></span></td>'
        '<th class="name"><a href="/">Tom &amp; Co</a><small>Promotion</small></th>'
        "</tr></tbody></table>"
    )
    place, name = Cell("1", marks=(Mark("rose", "▲2"),)), Cell("Tom & Co", ("name",), "Promotion")
    assert grid == Grid([Cell("#")], [Row([place, name], ("up",))])


def test_any_origin_may_read_the_public_api_and_no_more(api, client, cup):
    allows = "Access-Control-Allow-Origin"
    for path in ("leagues", f"tournaments/{cup}/standings", "leagues/nowhere", "no/such/route"):
        answer = client.get(f"/api/v1/{path}")
        assert answer[allows] == "*"
        assert "Access-Control-Allow-Credentials" not in answer
    assert allows not in api.client.get("/api/v1/leagues")
    assert allows not in client.post("/api/v1/leagues", {}, content_type="application/json")
    assert allows not in client.options("/api/v1/leagues")
    assert allows not in client.get("/leagues/club/")


@pytest.mark.slow
def test_a_team_league_shares_its_season_and_no_secret(organiser, drawn):
    add_team_league(organiser)
    sample, client = League.objects.get(is_sample=True), Client()
    division = sample.tournaments.get(division=1)
    entrant, home = division.entrants.first(), division.get_absolute_url()
    frames = offered(client.get(sample.get_absolute_url()))[0]
    assert frames
    assert all(f"season={division.season_id}&" in each for each in frames)
    client.force_login(organiser)
    for address in (f"{home}fixtures/", f"{home}averages/", f"{home}teams/{entrant.player_id}/"):
        page = client.get(address)
        frames, pictures = offered(page)
        assert frames
        assert "key=" not in "".join([*frames, *pictures, *open_graph(page).values()])
        for frame in map(client.get, frames):
            assert may_be_framed(frame)
            assert not re.search("<form|calendar|rearrange", frame.text)
        assert all(image(client.get(each)).width >= 1200 for each in pictures)
    assert drawn[-1].title == str(entrant)
    captain = client.get(f"/captains/{links.codes(division)[entrant]}/?embed=1")
    assert captain.status_code == 200
    assert not may_be_framed(captain)
    assert 'class="share"' not in captain.text
    assert not open_graph(captain)
