"""What a bot's author gets from a replay and from the API, and nobody else does."""

import json
import shlex

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from doublesix.cli import main
from tests.tournaments.bots.test_class_contests import FAILS_LATER, plan, student, submit
from tests.tournaments.club import CRASHES, FIRST, HEAVIEST, Api
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments import limits
from tournaments.bots import ladders, runs
from tournaments.models import Bot, BotLog, BotVersion, Match, Membership, Result

PRINTS = """import json
def play(view):
    print("<b>%s", json.dumps(view))
    return view["legal"][0]
"""


@pytest.fixture(autouse=True)
def no_ladder_matches(monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)


@pytest.fixture
def authors(league):
    return student("ana"), student("ben")


def meet(api, authors, source=PRINTS % "ana-secret", **more):
    """Have Ana's bot play Ben's, and return the match's id."""
    authors[0].upload(source)
    authors[1].upload(PRINTS % "ben-secret", name="theirs")
    work()
    pk = api.start(bots=["mine", "theirs"], **{"rules": {"target": 30}} | more)
    work()
    return api.matches(pk)[0]["id"]


def hand(reader, match, game=1, hand=1):
    return reader.client.get(f"/matches/{match}/replay/?game={game}&hand={hand}")


def choices(reader, match, **place):
    shown = hand(reader, match, **place).json()["bot_moves"]
    return [(int(frame), each) for frame, at_frame in shown.items() for each in at_frame]


@pytest.mark.slow
def test_an_author_gets_each_moves_output_view_and_command(
    api, authors, tmp_path, capsys, monkeypatch
):
    match, ana = meet(api, authors, best_of=3), authors[0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(PRINTS % "ana-secret")
    record = ana.client.get(f"/api/v1/matches/{match}/record").content
    (tmp_path / f"match-{match}.dom").write_bytes(record)
    for game in (1, 2):  # The bots change seats.
        frames = hand(ana, match, game).json()["frames"]
        for frame, shown in choices(ana, match, game=game):
            printed = json.loads(shown["output"].removeprefix("<b>ana-secret "))
            assert json.loads(shown["view"]) == printed
            assert frames[frame - 1]["turn"] == printed["seat"]
            assert frames[frame]["move"] == len(printed["history"])
            assert shown["about"].startswith("mine took ")
            assert not shown["caveat"]
        assert f"--match {game} --hand 1 --move {frame} " in shown["command"]
        assert main([*shlex.split(shown["command"])[1:], "--json"]) == 0
        again = json.loads(capsys.readouterr().out)["view"]
        assert again | {"time_left": 0} == printed | {"time_left": 0}


def test_nobody_else_gets_them(api, authors, organiser):
    match, (ana, ben) = meet(api, authors), authors
    organiser.is_superuser = True
    organiser.save()
    api.client.force_login(organiser)
    assert hand(ana, match)["Cache-Control"].startswith("private")
    for reader, secrets in ((ana, ["ana"]), (ben, ["ben"]), (api, []), (Api(), [])):
        matches = [reader.get(f"/bots/{slug}/matches") for slug in ("mine", "theirs")]
        for text in (hand(reader, match).text, json.dumps(matches)):
            assert [name for name in ("ana", "ben") if f"{name}-secret" in text] == secrets
            assert ("random_seed" in text) == bool(secrets)
        page = reader.client.get(f"/matches/{match}/replay/").text
        assert ('id="own-bot"' in page) == bool(secrets)


@pytest.mark.slow
def test_partners_each_get_their_own_seats_notes(api, authors):
    for author, name in zip(authors, ("ana", "ben"), strict=True):
        author.upload(PRINTS % f"{name}-secret", name=name, game="partners")
    work()
    bots = ["ana", "ben", "heavy", "random"]
    pk = api.start(bots=bots, game="partners", format="rotating", rules={"target": 30}, rounds=1)
    work()
    match = api.matches(pk)[0]["id"]
    outputs = [shown["output"] for _frame, shown in choices(authors[0], match)]
    assert outputs
    assert all(output.startswith("<b>ana-secret") for output in outputs)
    assert "ben-secret" not in json.dumps(authors[0].get("/bots/ana/matches"))


@pytest.mark.parametrize("change", ["an older log", "no log", "another record"])
def test_without_notes_the_record_still_gives_the_views(api, authors, change):
    match, ana = meet(api, authors), authors[0]
    before = [json.loads(shown["view"]) for _frame, shown in choices(ana, match)]
    if change == "an older log":
        BotLog.objects.update(moves=[], record_digest="")
    elif change == "no log":
        BotLog.objects.all().delete()
    else:
        Result.objects.update(record=f"{Result.objects.get().record}\n# Corrected\n")
    for view, (_frame, shown) in zip(before, choices(ana, match), strict=True):
        del view["time_left"], view["random_seed"]
        assert (json.loads(shown["view"]), shown["output"]) == (view, "")
        assert "no longer kept" in shown["about"]
        assert "--random-seed" not in shown["command"]
        assert "may choose otherwise" in shown["caveat"]
    [listed] = ana.get("/bots/mine/matches")["items"]
    assert listed["log"] is None if change == "no log" else listed["log"]["moves"] == []
    assert ("ana-secret" in ana.client.get("/bots/mine/").text) == (change != "no log")


def test_the_move_that_forfeited_is_shown_after_the_last(api, authors):
    source = FAILS_LATER.replace("    return", "    print('why')\n    return")
    match = meet(api, authors, source)
    [(frame, shown)] = choices(authors[0], match)
    assert frame == len(hand(api, match).json()["frames"]) - 1
    assert (shown["output"], shown["about"][-14:]) == ("why", "and gave none.")
    assert f"--move {frame + 1} " in shown["command"]


def test_silent_matches_have_times_and_push_out_no_output(api, authors, monkeypatch):
    match, ana = meet(api, authors, FIRST), authors[0]
    assert all(" took " in shown["about"] for _frame, shown in choices(ana, match))
    assert not ana.client.get("/bots/mine/").context["logs"]
    monkeypatch.setattr(runs, "LOGS_KEPT", 2)
    version = BotVersion.objects.get(bot__slug="mine")
    notes = version.logs.get().moves
    for output in ("rare", "", "", ""):
        runs.keep_log(version, Match.objects.get(), output, None, notes)
    assert sorted(version.logs.values_list("output", flat=True)) == ["", "", "rare"]


def test_a_bots_matches_come_with_records_where_the_reader_may_see_them(api, authors):
    match, ana = meet(api, authors, matches_per_pair=2), authors[0]
    newer, older = ana.get("/bots/mine/matches")["items"]
    assert newer["id"] > older["id"] == match
    assert older["record"] == api.client.get(f"/api/v1/matches/{match}/record").text
    assert [each["sides"][each["side"]] for each in (newer, older)] == [["mine"], ["mine"]]
    assert older["log"]["moves"][0]["output"].startswith("<b>ana-secret")
    assert ana.get("/bots/mine/matches?version=1&limit=1&offset=1") == {
        "items": [older],
        "count": 2,
    }
    ana.get("/bots/mine/matches?version=2", status=404)
    assert "Place " in Api().client.get("/bots/mine/").text
    api.send("PATCH", "/leagues/club", {"public": False})
    assert Api().get("/bots/mine/matches") == {"items": [], "count": 0}
    assert not Api().client.get("/bots/mine/").context["entries"]
    assert ana.get("/bots/mine/matches")["count"] == 2


@pytest.mark.slow
def test_a_comparison_is_started_and_read_through_the_api(authors, settings):
    (ana, ben), path = authors, "/bots/mine/comparisons"
    ana.upload(HEAVIEST.replace("max", "min"))
    work()
    assert "two versions" in ana.send("POST", path, status=409)["detail"]
    ana.upload(HEAVIEST)
    assert "still being checked" in ana.send("POST", path, status=409)["detail"]
    work()
    ben.send("POST", path, status=403)
    ana.send("POST", path, {"version": 9}, status=404)
    ana.send("POST", path, {"against": 2}, status=409)
    allowed, settings.QUOTA_QUEUED = settings.QUOTA_QUEUED, 0
    ana.send("POST", path, status=429)
    settings.QUOTA_QUEUED = allowed
    started = ana.client.post(f"/api/v1{path}", "", content_type="application/json").json()
    assert (started["version"], started["against"], started["verdict"]) == (2, 1, None)
    work()
    done = Api().get(f"{path}/{started['id']}")
    assert done["verdict"] == "better"
    assert done["margin"] > 0
    assert ana.send("POST", path, {"version": 2, "against": 1}) == done
    assert ben.get(path)["items"] == [done]
    ben.get(f"/bots/tidy/comparisons/{done['id']}", status=404)
    ana.upload(CRASHES)
    work()
    ana.send("POST", path, status=409)  # It does not fall back on the version before.
    BotVersion.objects.filter(number=3).update(status="active")
    pk = ana.send("POST", path)["id"]
    work()
    mine, theirs = ana.get(f"{path}/{pk}"), ben.get(f"{path}/{pk}")
    assert "ZeroDivisionError" in mine["fault"]
    assert (theirs["verdict"], theirs["fault"]) == ("stopped", None)


def versions(author, count):
    """Upload versions that count as having passed their checks."""
    for _ in range(count):
        author.upload(FIRST)
    BotVersion.objects.update(status="replaced")
    return list(BotVersion.objects.filter(bot__slug="mine").order_by("number"))


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ([], 3),
        (["better"], 3),
        (["stopped", "level"], 3),
        (["worse"], 2),
        (["worse", "level"], 2),
        (["stopped"], 2),
        ([""], 2),
    ],
)
def test_every_door_compares_with_the_last_version_that_did_not_fail(authors, verdicts, expected):
    ana = authors[0]
    *earlier, third = versions(ana, 3)
    for against, verdict in zip(earlier, verdicts, strict=False):
        third.trials.create(against=against, verdict=verdict)
    assert ana.upload(FIRST)["against"] == expected
    BotVersion.objects.update(status="replaced")
    assert ana.client.get("/bots/mine/4/").context["rivals"][0].number == expected
    assert ana.send("POST", "/bots/mine/comparisons")["against"] == expected


def test_a_version_that_cannot_be_compared_is_named_and_nothing_is_uploaded(authors):
    ana = authors[0]
    versions(ana, 3)
    BotVersion.objects.filter(bot__slug="mine", number=1).update(status="rejected")

    def refusal(name, against):
        file = SimpleUploadedFile("bot.py", FIRST.encode())
        form = {"name": name, "game": "block", "file": file, "against": against}
        return ana.client.post("/api/v1/bots", form).json()["detail"]

    assert refusal("mine", 99) == "mine has no version 99."
    assert refusal("mine", 1) == "Version 1 of mine has not passed its check."
    assert refusal("other", 1) == "other has no version 1."
    assert [bot.versions.count() for bot in Bot.objects.exclude(owner=None)] == [3]
    for against, why in ((99, "no version 99"), (1, "not passed"), (3, "an earlier version")):
        assert (
            why in ana.send("POST", "/bots/mine/comparisons", {"against": against}, 409)["detail"]
        )


def test_a_class_bots_page_shows_its_contest_matches_and_place(api, authors):
    api.send("PATCH", "/leagues/club", {"public": False})
    pk, ana = api.create(**plan(bots=["random", "heavy"], rules={"target": 30}))["id"], authors[0]
    page = f"/bots/{submit(ana, pk)['slug']}/"
    submit(authors[1], pk, CRASHES, name="rejected")
    work()
    before = ana.client.get(page).text
    assert f'href="/tournaments/{pk}/">Cup<' in before
    assert "Place " not in before
    api.confirming.next_round(pk)
    work()
    [row] = [row for row in api.table(pk) if row["name"].startswith("mine")]
    text = authors[1].client.get(page).text
    place = 1 + sum(each["rank"] < row["rank"] for each in api.table(pk) if each["played"])
    assert len(api.table(pk)) == 4
    assert f"Place {place} of 3.</strong> Matches won: {row['won']} of 2." in text
    assert ">()<" not in ana.client.get(f"/tournaments/{pk}/").text
    for match in api.matches(pk):
        assert (f'href="/matches/{match["id"]}/"' in text) == ([row["name"]] in match["sides"])
    Membership.objects.filter(user__username="ana").delete()
    assert "Cup" not in ana.client.get(page).text
    assert ana.get(f"{page}matches")["count"] == 0


def test_a_contest_has_its_rules_and_prizes(api, visit):
    pk = api.create(**plan(class_contest=False, description="No <b>hints\0.\r\n\r\nA cake."))["id"]
    page, settings = f"/tournaments/{pk}/", f"/tournaments/{pk}/settings/"
    assert "<p>No &lt;b&gt;hints" in visit("nobody").get(page).text
    assert "<p>A cake.</p>" in visit("nobody").get(page).text
    teacher, too_long = visit("organiser"), "é" * (limits.RULES_AND_PRIZES_LENGTH + 1)
    refused = press(teacher.get(settings), "Save", description=too_long).text
    assert "is longer than 5000 characters" in refused
    assert too_long in refused
    longest = api.send("PATCH", f"/tournaments/{pk}", {"description": too_long[1:]})
    assert longest["description"] == too_long[1:]
    press(teacher.get(settings), "Save", description="Two\r\ncakes")
    assert api.send("PATCH", f"/tournaments/{pk}", {"name": "Cake"})["description"] == "Two\ncakes"
    api.send("PATCH", f"/tournaments/{pk}", {"description": ""})
    assert "Rules and prizes" not in teacher.get(page).text
    new = teacher.get("/leagues/club/tournaments/new/")
    made = press(new, "Create the tournament", name="B", other_bots="tidy heavy", description="Tea")
    assert made.status_code < 400
    assert api.get("/leagues/club/tournaments")["items"][-1]["description"] == "Tea"


def test_the_bots_page_leads_with_the_ladders_that_have_entrants(api, client):
    ladders.open_ladder("block")
    assert client.get("/bots/").context["game"] == "partners"
    for name, game in (("a", "draw"), ("b", "fives"), ("c", "fives")):
        api.upload(FIRST, name=name, game=game)
    work()
    page = client.get("/bots/").context
    assert page["game"] == "fives"
    tabs = [(name, entrants) for name, _title, entrants in page["games"]]
    assert tabs[:3] == [("fives", 2), ("draw", 1), ("partners", None)]
    assert client.get("/ladders/block/").context["game"] == "block"
