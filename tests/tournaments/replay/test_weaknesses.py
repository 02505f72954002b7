import re
from dataclasses import asdict
from html import unescape

import pytest
from django.test import Client

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.findings import findings
from engine.records import Record, write_record
from engine.rules import rules_for_sides
from engine.weaknesses import Tally, summarise
from tests.tournaments.club import FIRST
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments.bots import ladders, reviewed, runs
from tournaments.leagues.bot_entries import bot_player
from tournaments.models import (
    Bot,
    BotVersion,
    Job,
    League,
    Loss,
    Match,
    Player,
    Result,
    Review,
    Seat,
    Tournament,
)
from tournaments.replay import review_turns, weaknesses

BUTTON = "Review the latest matches"


@pytest.fixture
def played(api):
    """Three recorded matches of Ana, who plays at random, and Ben. The records seat Ben first."""
    rules, bots = rules_for_sides("block", 2, {"target": 20}), ("tidy", "random")
    made = {}
    for seed in range(3):
        match = play_match(rules, [HOUSE_BOTS[name] for name in bots], seed).match
        [due] = api.matches(api.start(game="block", rules={"target": 20}))
        api.put(due, record=write_record(Record(["Ben", "Ana"], match)))
        made[due["id"]] = match
    work()
    return made


@pytest.fixture
def ana(played):
    return Player.objects.get(name="Ana")


def page_of(player, **headers):
    return Client(enforce_csrf_checks=True).get(f"/players/{player.pk}/", headers=headers)


def read(api, player):
    return api.get(f"/leagues/club/players/{player.pk}/weaknesses")


def ask(player, address="127.0.0.1"):
    return Client().post(f"/players/{player.pk}/reviews/", REMOTE_ADDR=address)


def jobs():
    return Job.objects.filter(kind="review")


def counts(player):
    report = weaknesses.of_player(player, "block")
    return report.matches, report.waiting, report.unreviewed


def examples(summary):
    return [each for group in summary["kinds"] + summary["stages"] for each in group["examples"]]


def test_the_site_gives_the_engines_figures_once_asked(api, played, ana, monkeypatch):
    monkeypatch.setattr(review_turns, "SECONDS_IN_A_TURN", 0)
    page = page_of(ana)
    assert (counts(ana), jobs().count()) == ((0, 0, 3), 0)
    for _click in range(2):
        waiting = press(page, BUTTON)
    assert "Matches waiting for their review: 3." in waiting.text
    assert jobs().count() == 3
    work()
    tallies = [Tally() for _ in played]
    for tally, (pk, match) in zip(tallies, played.items(), strict=True):
        tally.add(findings(match, [1]), pk)
    expected, got = asdict(summarise(tallies)), read(api, ana)
    assert (got["game"], got["matches"], got["unreviewed"]) == ("block", 3, 0)
    assert got["summary"]["total"] == expected["total"]
    assert [each["loss"] for each in got["summary"]["kinds"]] == [
        each["loss"] for each in expected["kinds"]
    ]
    text = page_of(ana).text
    assert f"<b>{expected['total']['loss']['points']}</b>" in text
    assert "does not rank players" in text
    assert BUTTON not in text
    ask(ana)
    assert not jobs().exists()


def test_each_example_leads_to_its_move_in_the_replay(api, ana):
    api.send("POST", f"/leagues/club/players/{ana.pk}/reviews", {}, 202)
    work()
    found = examples(read(api, ana)["summary"])
    links = re.findall(r'href="([^"]*replay/#[^"]*)"', unescape(page_of(ana).text))
    assert links == [each["replay"] for each in found] != []
    for each in found:
        path, place = each["replay"].split("#")
        hand = Client().get(f"{path}?{place}").json()
        assert hand["frames"][each["frame"]]["text"].startswith("Ana ")
        assert each["played"][:3] in hand["frames"][each["frame"]]["text"]
        assert each["best"][:3] in hand["remarks"][str(each["frame"])][0]["text"]


def test_a_waiting_page_asks_for_its_section_until_the_reviews_are_done(ana):
    ask(ana)
    address = re.search(r'id="weaknesses" hx-get="([^"]*)"', page_of(ana).text)[1]
    assert "hx-get" in Client().get(address, headers={"HX-Request": "true"}).text
    work()
    part = Client().get(address, headers={"HX-Request": "true"}).text
    assert "hx-get" not in part
    assert "<table>" in part
    assert Client().get(address).url == f"/players/{ana.pk}/?game=block#weaknesses"


def test_a_corrected_match_leaves_the_summary_and_the_queue(api, played, ana):
    first, second, _third = ({"id": pk} for pk in played)
    ask(ana)
    api.put(first, scores=[20, 9], revision=1, reason="Wrong table")
    work()
    assert (counts(ana), Review.objects.count()) == ((2, 0, 0), 2)
    api.put(second, scores=[20, 9], revision=1, reason="Wrong table")
    assert counts(ana) == (1, 0, 0)


def test_a_dropped_record_keeps_its_figures_and_loses_its_examples(api, ana, monkeypatch):
    ask(ana)
    work()
    before = read(api, ana)["summary"]
    monkeypatch.setattr(ladders, "RECORDS_KEPT", 0)
    for tournament in Tournament.objects.all():
        ladders._prune(tournament)
    after = read(api, ana)["summary"]
    assert after["total"] == before["total"]
    assert examples(before) != examples(after) == []
    assert list(Review.objects.values_list("decisions", flat=True)) == [[]] * 3
    assert ask(ana).status_code == 409


def test_a_record_that_is_dropped_while_it_waits_is_not_reviewed(ana):
    ask(ana)
    Result.objects.update(record="")
    work()
    assert not Review.objects.exists()


def test_a_review_from_before_tallies_is_made_again_once(ana):
    ask(ana)
    work()
    Loss.objects.update(tally=None)
    assert counts(ana) == (0, 0, 3)
    for _click in range(2):
        ask(ana)
    assert jobs().count() == 3
    work()
    assert (counts(ana), Loss.objects.count()) == ((3, 0, 0), 6)


def test_only_the_latest_are_reviewed(played, ana, monkeypatch):
    monkeypatch.setattr(weaknesses, "LATEST", 2)
    ask(ana)
    assert set(Review.objects.values_list("result__match", flat=True)) == set(list(played)[1:])


def test_batches_leave_room_for_one_match_and_go_after_it(played, ana, monkeypatch):
    monkeypatch.setattr(review_turns, "MOST_WAITING_BEFORE_A_BATCH", 2)
    assert [ask(ana, f"127.0.0.{n}").status_code for n in (1, 2)] == [302, 429]
    assert counts(ana) == (0, 2, 1)
    assert Client().post(f"/matches/{min(played)}/review/").status_code == 302
    assert jobs().order_by("priority", "pk")[0] == jobs().latest("pk")


def test_namesakes_whom_a_record_does_not_tell_apart_are_charged_nothing(played, ana):
    Player.objects.filter(name="Ben").update(name="Ana", key=ana.key, number="2", tag="Sur")
    Player.objects.filter(pk=ana.pk).update(number="1", tag="Norte")
    for result in Result.objects.all():
        Result.objects.filter(pk=result.pk).update(record=result.record.replace("Ben", "Ana"))
    ask(ana)
    work()
    assert (Review.objects.filter(is_done=True).count(), Loss.objects.count()) == (3, 0)


def test_an_unknown_game_is_named(api, ana):
    answer = api.client.get(f"/api/v1/leagues/club/players/{ana.pk}/weaknesses?game=chess")
    assert (answer.status_code, "“chess”" in answer.json()["detail"]) == (422, True)


@pytest.fixture
def class_bot(api, ana, league):
    """A bot that is for the league only, and that takes Ana's place in her matches."""
    api.upload(FIRST)
    Job.objects.all().delete()
    Bot.objects.filter(slug="mine").update(league=league)
    version = BotVersion.objects.get(bot__slug="mine")
    Seat.objects.filter(player=ana).update(player=bot_player(league, version))
    for result in Result.objects.all():
        Result.objects.filter(pk=result.pk).update(record=result.record.replace("Ana", "mine"))
    return version


def test_a_versions_page_and_the_api_show_it(api, class_bot):
    asked = press(Client().get("/bots/mine/"), BUTTON)
    assert asked.wsgi_request.path == "/bots/mine/1/"
    assert api.send("POST", "/bots/mine/reviews", {}, 202)["waiting"] == 3
    work()
    total = api.get("/bots/mine/weaknesses?version=1")["summary"]["total"]["loss"]["points"]
    text = Client().get("/bots/mine/").text
    assert "Where it loses points" in text
    assert f"<b>{total}</b>" in text


def test_an_author_who_has_left_a_private_league_sees_none_of_its_reviews(class_bot, person, visit):
    ask(reviewed.player_of(class_bot))
    work()
    Bot.objects.update(owner=person("outsider"))
    League.objects.update(is_public=False)
    author = visit("outsider")
    assert 'id="weaknesses"' not in author.get("/bots/mine/").text
    assert author.get("/bots/mine/").status_code == 200
    assert author.get("/api/v1/bots/mine/weaknesses").status_code == 404
    assert 'id="weaknesses"' in visit("player").get("/bots/mine/").text


def test_a_public_bots_page_leaves_out_its_matches_in_leagues(api, class_bot):
    ask(reviewed.player_of(class_bot))
    work()
    Bot.objects.update(league=None)
    assert Match.objects.filter(seats__player__bot=class_bot, seats__losses__isnull=False).exists()
    assert 'id="weaknesses"' not in Client().get("/bots/mine/").text
    assert api.get("/bots/mine/weaknesses")["summary"] is None
    api.send("POST", "/bots/mine/reviews", {}, 409)


def test_a_public_bots_page_has_its_ladder_matches_in_either_language(class_bot):
    Bot.objects.update(league=None)
    Tournament.objects.update(league=ladders.arena())
    Player.objects.update(league=ladders.arena())
    press(Client().get("/bots/mine/"), BUTTON)
    work()
    links = re.findall(r'href="([^"]*replay/#[^"]*)"', Client().get("/bots/mine/").text)
    spanish = Client().get("/bots/mine/", headers={"Accept-Language": "es"}).text
    assert re.findall(r'href="([^"]*replay/#[^"]*)"', spanish) == links != []
    assert "Dónde pierde puntos" in spanish


def test_a_version_keeps_the_logs_of_its_summarys_matches_and_no_more(
    class_bot, played, monkeypatch
):
    def kept_after_another_match():
        runs.keep_log(class_bot, None, "later", None)
        assert class_bot.logs.filter(match=None).count() == 1
        return set(class_bot.logs.exclude(match=None).values_list("match", flat=True))

    for match in Match.objects.all():
        runs.keep_log(class_bot, match, "printed", None)
    monkeypatch.setattr(runs, "LOGS_KEPT", 1)
    ask(reviewed.player_of(class_bot))
    assert kept_after_another_match() == set(played)
    work()
    assert kept_after_another_match() == set(played)
    monkeypatch.setattr(reviewed, "LATEST", 2)
    assert kept_after_another_match() == set(list(played)[1:])


def test_a_game_that_a_bot_does_not_play_is_refused(api, class_bot):
    for method, route in (("GET", "weaknesses"), ("POST", "reviews")):
        refusal = api.send(method, f"/bots/mine/{route}?game=draw", status=422)
        assert refusal["detail"] == "mine plays only block, not “draw”."
    assert api.get("/bots/mine/weaknesses?game=block")["game"] == "block"


def test_a_page_says_when_its_summary_leaves_older_reviews_out(ana, monkeypatch):
    ask(ana)
    work()
    assert "covers only the latest" not in page_of(ana).text
    for module in (weaknesses, reviewed):
        monkeypatch.setattr(module, "LATEST", 2)
    assert "covers only the latest 2 reviewed matches" in page_of(ana).text
