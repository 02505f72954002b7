from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analytics.results import MatchResult, Side, Wins
from engine.games import GAMES
from engine.records import read_records
from tests.tournaments.club import Api, refit
from tests.tournaments.pages import press
from tests.tournaments.rooms.seats import Chair, open_room, play_out
from tests.tournaments.rooms.test_open_tables import join, let_pass
from tests.tournaments.worker import work
from tournaments import limits
from tournaments.accounts import users
from tournaments.errors import Invalid
from tournaments.federations import joining
from tournaments.models import League, Match, Player, Rating, Result, Room, RoomSeat, User
from tournaments.rankings.rated import as_places
from tournaments.rooms import choices, rated

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(db):
    return Api(users.ensure_user("ana"))


@pytest.fixture
def ben(db):
    return Api(users.ensure_user("ben"))


def meet(host, guest):
    chair = open_room(["person", "open"], by=host, rules={}, rated=True)[0]
    return {0: chair, 1: join(chair, guest)}


def ratings():
    refit()
    return {each.player.name: each for each in Rating.objects.filter(ranking__period="")}


def delete(account):
    account.confirming.send("POST", "/me/deletion", {"password": ""})


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_match_is_logged_once_and_rates_both_players(ana, ben, client):
    assert client.get("/play/ratings/").url == "/play/"
    end = play_out(meet(ana, ben))
    work()
    rated.enter(end["id"])()
    result = Result.objects.get()
    assert (result.scores, result.state) == (end["scores"], "final")
    (record,) = read_records(result.record)
    assert (list(record.players), record.match.scores) == (["ana", "ben"], end["scores"])
    winner, found = end["names"][end["winner"]], ratings()
    assert {name: each.rank for name, each in found.items() if each.rank == 1} == {winner: 1}
    assert "ben" in client.get("/play/ratings/?game=block", follow=True).text
    assert ana.get("/me")["players"][0]["ratings"]
    assert "_online" not in client.get("/").text


@pytest.mark.slow
def test_whoever_resigns_while_ahead_loses_rating(ana, ben):
    chairs = meet(ana, ben)
    state = chairs[0].look()
    while len(set(state["scores"])) == 1:
        state = chairs[state["turn"]].move(chairs[state["turn"]].look())
    leader = state["scores"].index(max(state["scores"]))
    assert state["status"] == "playing"
    chairs[leader].post("resignation")
    work()
    found = ratings()
    assert found[state["names"][leader]].rating < 1500 < found[state["names"][1 - leader]].rating


@pytest.mark.parametrize(
    ("scores", "wins", "places"),
    [
        ([0, 0, 0, 0], Wins.HIGHEST, [0, 1, 1, 1]),
        ([90, 10, 30, 20], Wins.HIGHEST, [0, 1, 3, 2]),
        ([0, 10, 30, 20], Wins.LOWEST, [0, 3, 1, 2]),
    ],
)
def test_a_forfeit_is_last_at_a_larger_table(scores, wins, places):
    sides = [Side((str(n),), score, forfeited=n == 0) for n, score in enumerate(scores)]
    reduced = as_places(MatchResult(tuple(sides), wins=wins))
    assert [side.score for side in reduced.stayed] == places


@pytest.mark.slow
@pytest.mark.parametrize("game", ["partners", "mexican-train"])
def test_against_bots_in_pairs_and_where_lowest_wins(ana, game, client):
    seats = choices.seats(choices.usual_players(GAMES[game]), 1, "easy", False, is_rated=True)
    chairs = open_room(seats, game, ana, rules={}, rated=True)
    assert chairs[0].look()["clock"]["left"] > 0
    end = play_out(chairs)
    work()
    match, room = Match.objects.detailed().get(), Room.objects.get()
    assert (match.result.scores, match.result.winner) == (end["scores"], end["winner"])
    assert [[seat.player.bot and seat.player.bot.bot.slug for seat in s] for s in match.sides] == [
        [room.seated[number].bot or None for number in side] for side in room.rules.sides
    ]
    assert len(ratings()) == 4
    pages = [match, match.tournament, match.tournament.league, *Player.objects.all()[:2]]
    assert {client.get(each.get_absolute_url()).status_code for each in pages} == {200}


def test_the_bots_that_fill_a_rated_table_differ(ana):
    host = open_room(["person", "tidy", "open", "open"], "partners", ana, rules={}, rated=True)[0]
    host.post("bots", {"level": "easy"})
    assert list(RoomSeat.objects.values_list("bot", flat=True)) == ["", "tidy", "random", "heavy"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"rules": {"target": 20}}, "no house rules"),
        ({"seats": ["person", "tidy", "heavy"]}, "has 2 players"),
        ({"seats": ["person", "person"]}, "no links"),
        ({"game": "partners", "seats": ["person", "tidy", "tidy", "open"]}, "one seat"),
        ({"clock": {"seconds": 5}}, "30 s for each move"),
        ({"names": ["ben"]}, "account's name"),
    ],
)
def test_tables_that_cannot_be_rated(ana, body, words):
    body = {"game": "block", "seats": ["person", "open"], "rated": True} | body
    assert words in ana.send("POST", "/rooms", body, 422)["detail"]


def test_a_rated_seat_needs_an_account(ana):
    body = {"game": "block", "seats": ["person", "open"], "rated": True}
    assert "Sign in" in str(Api().send("POST", "/rooms", body, 422))
    host = open_room(by=ana, rules={}, **body)[0]
    assert "Sign in" in str(join(host, status=422))


def test_a_rematch_waits_until_both_are_there(ana, ben):
    chairs = meet(ana, ben)
    chairs[0].post("resignation")
    first = chairs[0].post("rematch")
    assert first["status"] == "waiting"
    let_pass(600)
    second = chairs[1].post("rematch")
    assert Chair(second["id"], second["token"]).look()["view"] is None
    state = Chair(first["id"], first["token"]).look()
    assert (state["status"], state["clock"]["seconds"]) == ("playing", 30)
    assert Room.objects.get(pk=first["id"]).is_rated


def test_two_accounts_meet_only_so_often_in_a_day(ana, ben, monkeypatch):
    monkeypatch.setattr(limits, "RATED_MEETINGS_A_DAY", 2)
    meet(ana, ben)[0].post("resignation")
    chair = meet(ben, ana)[0]
    chair.post("resignation")
    assert "2 rated matches a day" in str(chair.post("rematch", status=409))
    host = open_room(["person", "open"], by=ana, rules={}, rated=True)[0]
    join(host, ben, 409)
    Room.objects.update(moved_at=F("moved_at") - timedelta(days=1))
    join(host, ben)


def test_namesakes_are_two_players(ana):
    meet(ana, Api(User.objects.create_user("Ana")))[1].post("resignation")
    work()
    players = [side[0].player for side in Match.objects.detailed().get().sides]
    assert [each.user.username for each in players] == ["ana", "Ana"]
    assert all(each.tag for each in players)


@pytest.mark.slow
def test_a_deleted_account_leaves_its_results_and_no_name(ana):
    leaver = Api(users.ensure_user("zq-leaver"))
    meet(ana, leaver)[0].post("resignation")
    work()
    unfinished = meet(leaver, ana)
    open_room(["person", "open"], by=leaver)
    RoomSeat.objects.update(tally={})
    delete(leaver)
    assert not Room.objects.filter(is_waiting=True).exists()
    assert not RoomSeat.objects.filter(user=None, tally__isnull=False).exists()
    unfinished[0].post("resignation")
    assert "no longer has an account" in str(unfinished[1].post("rematch", status=409))
    work()
    assert ratings()["ana"].played == 2
    records = [next(read_records(each.record)) for each in Result.objects.order_by("pk")]
    assert [[name[:6] for name in each.players] for each in records] == [
        ["ana", "Former"],
        ["Former", "ana"],
    ]
    texts = [Client().get(f"/leagues/_online/{page}").text for page in ("", "dashboards/")]
    stored = [model.objects.values() for model in (Player, Result, RoomSeat)]
    assert "zq-leaver" not in str([*texts, *map(list, stored), ana.get("/rooms")])


def test_nobody_runs_the_league_claims_its_players_or_sheds_a_rating(ana, ben, league):
    meet(ana, ben)[0].post("resignation")
    work()
    online, own = League.objects.get(slug=League.ONLINE), Player.objects.get(name="ana")
    ana.send("DELETE", f"/me/players/{own.pk}", status=409)
    delete(ben)
    former = Player.objects.get(name="Former player")
    Api(users.ensure_user("cleo")).send("POST", f"/players/{former.pk}/claims", status=409)
    owner = Api(users.ensure_owner())
    log = {"sides": ["ana", "x"], "scores": [100, 0]}
    owner.send("POST", f"/tournaments/{online.tournaments.get().pk}/matches", log, 403)
    with pytest.raises(Invalid, match="neither a club nor a federation"):
        joining.join(league, online, runs_both=False)


def test_kept_matches_are_listed_with_scores_and_no_query_for_each(ana, client):
    client.force_login(User.objects.get(username="ana"))

    def queries():
        with CaptureQueriesContext(connection) as made:
            page = client.get("/play/")
        return len(made), page.text

    end = play_out(open_room(by=ana))
    Room.objects.update(scores=None, winner=None)  # As rooms were stored by earlier versions.
    queries()
    for_one, _page = queries()
    open_room(["person", "person", "person"], by=ana)[0].post("resignation")
    open_room(by=ana)
    for_three, page = queries()
    assert for_three == for_one
    assert f"<bdi>ana</bdi> <b>{end['scores'][0]}</b>" in page
    assert "By resignation" in client.get("/me/").text
    for rooms in (ana.get("/rooms")["items"], ana.get("/me/data")["rooms"]):
        results = [each["result"] for each in rooms]
        assert results == [None, "lost", "lost" if end["winner"] else "won"]
        assert [side["score"] for side in rooms[2]["sides"]] == end["scores"]


def test_the_sites_owner_voids_a_cheats_result(ana, ben, client):
    meet(ana, ben)[0].post("resignation")
    work()
    assert set(ratings()) == {"ana", "ben"}
    client.force_login(users.ensure_owner())
    chosen = {"action": "void_rated", "_selected_action": Match.objects.get().pk}
    question = client.post("/admin/tournaments/match/?q=ben", chosen)
    assert Match.objects.get().status == "finished"
    press(question, "Void the results")
    assert Match.objects.get().status == "void"
    assert not ratings()


def test_a_deleted_rival_is_a_former_player_and_gives_no_rematch(ana, ben, client):
    own = meet(ana, ben)[0]
    own.post("resignation")
    assert "/rematch/" in client.get(f"/rooms/{own.token}/?next").text
    delete(ben)
    assert own.look()["names"] == ["ana", "Former player"]
    assert "/rematch/" not in client.get(f"/rooms/{own.token}/?next").text


def test_nobody_has_the_highest_rating_when_two_are_level(ana, ben, client):
    for loser in (0, 1):
        meet(ana, ben)[loser].post("resignation")
    work()
    refit()
    assert "The highest rating is shared" in client.get("/play/ratings/", follow=True).text


def test_a_full_table_may_be_watched_and_leads_its_players_to_their_seats(ana, ben, client):
    own = meet(ana, ben)[0]
    path = f"/rooms/tables/{own.room}/join/"
    page = client.get(path).text
    assert "That table is full" in page
    assert f"/rooms/watch/{Room.objects.get().watch_token}/" in page
    assert "Sign in to join" not in page
    client.force_login(User.objects.get(username="ana"))
    assert client.get(path).url == client.post(path).url == f"/rooms/{own.token}/"


def test_fives_forfeited_in_mid_hand_is_logged_with_the_rooms_scores(ana, ben):
    chairs = {0: open_room(["person", "open"], "fives", by=ana, rules={}, rated=True)[0]}
    Room.objects.update(seed="7")
    chairs[1] = join(chairs[0], ben)
    while not any((state := chairs[0].look())["scores"]):
        mover = chairs[state["turn"]]
        mover.move(mover.look())
    end = chairs[0].post("resignation")
    work()
    result = Result.objects.get()
    (record,) = read_records(result.record)
    assert result.scores == record.match.scores == end["scores"] == state["scores"]
    assert result.hands == [end["scores"]]
