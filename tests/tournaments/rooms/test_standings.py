"""What a tournament's room means for its match, and how long rooms are kept."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from engine.records import read_records
from tests.tournaments.club import names
from tests.tournaments.pages import asked, press
from tests.tournaments.rooms.seats import Chair, chairs_of, open_room, play_out
from tests.tournaments.seat_page import news, now
from tests.tournaments.worker import expire, work
from tournaments import access, questions
from tournaments.events import substitutions
from tournaments.leagues import hidden, overtaken_rooms, secret_links
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League, Match, Result, Room, RoomSeat
from tournaments.rooms import standings, stored_rooms

DAY = 86_400
BEST_OF_THREE = {"best_of": 3, "format": "single-elimination"}


def start(api, *entrants, clock=None, **plan):
    match = api.matches(api.start(*entrants, **{"rules": {"target": 1}} | plan), "ready")[0]
    return match, chairs_of(api.send("POST", f"/matches/{match['id']}/room", {"clock": clock}))


def next_game(chairs):
    work()
    following = {seat: chair.look()["rematch"] for seat, chair in chairs.items()}
    return following[0] and {n: Chair(each["id"], each["token"]) for n, each in following.items()}


def page(chair, rest=""):
    return " ".join(Client().get(f"/rooms/{chair.token}/{rest}").text.split())


def verdict(chair):
    return now(news(access.room_seat(chair.token)))["verdict"]


def stage(chair):
    return standings.of(Room.objects.get(pk=chair.room)).stage


def test_the_table_names_the_tournament_and_the_game_and_confirms_the_result(api):
    _match, chairs = start(api, **BEST_OF_THREE)
    assert "<bdi>Cup</bdi>" in page(chairs[0])
    assert "Game 1 of 3" in page(chairs[0])
    winner = play_out(chairs)["winner"]
    assert verdict(chairs[winner]) == "You win game 1!"
    assert verdict(chairs[1 - winner]).startswith("Game 1 goes to")
    assert stage(chairs[0]) == "being entered"
    first, chairs = chairs, next_game(chairs)
    assert stage(first[0]) == "next game"
    assert "Game 2 of 3" in page(chairs[0], "standing/")
    assert f"{Match.objects.get().side_names[winner]}</bdi> <b>1</b>" in page(chairs[0])
    while chairs:
        play_out(last := chairs)
        chairs = next_game(chairs)
    assert stage(first[0]) == stage(last[0]) == "entered"
    assert "The result has been entered" in page(last[0], "?next")


@pytest.mark.parametrize("is_public", [True, False])
def test_the_table_links_to_the_match_only_for_those_who_may_read_it(api, is_public):
    match, chairs = start(api)
    League.objects.update(is_public=is_public)
    assert "<bdi>Cup</bdi>" in page(chairs[0])
    assert (f"/matches/{match['id']}/" in page(chairs[0])) == is_public


def test_running_out_of_time_forfeits_the_whole_match_and_keeps_its_games(api, time):
    _match, chairs = start(api, clock={"seconds": 4}, **BEST_OF_THREE)
    first = play_out(chairs)
    chairs = next_game(chairs)
    time.run(6)  # Nobody has come to the second game yet.
    late = [chair.look() for chair in chairs.values()][-1]["turn"]
    time.run(4)
    assert chairs[0].look()["forfeit"] == {"seat": late, "reason": "time"}
    assert not next_game(chairs)
    result = Result.objects.get()
    assert (result.forfeits, result.winner, result.is_by_sanction) == ([late], 1 - late, False)
    assert result.games == [first["scores"], [0, 0]]
    assert [each.match.forfeiter for each in read_records(result.record)] == [None, late]
    assert "(Forfeit)" in page(chairs[0], "?next")
    assert "None" not in page(chairs[0], "?next")


def test_a_rooms_clock_is_not_changed_by_asking_again(api):
    match, chairs = start(api, clock={"seconds": 30})
    path = f"/matches/{match['id']}/room"
    assert api.send("POST", path)["id"] == chairs[0].room
    assert "Close it" in api.send("POST", path, {"clock": {"seconds": 5}}, 409)["detail"]


def test_no_bot_plays_in_a_tournament(api, time):
    _match, chairs = start(api)
    state = chairs[0].look()
    time.down(3600)
    assert "cannot play" in chairs[1 - state["turn"]].post("stand-in", status=409)["detail"]


def typed(api, pk, match):
    api.put(match, scores=[77, 200])


def swapped(api, pk, match):
    players = [match["sides"][0][0], api.matches(pk)[1]["sides"][0][0]]
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": players})


def withdrawn(api, pk, match):
    api.confirming.withdraw(pk, match["sides"][0][0])


def sanctioned(api, pk, match):
    body = {"name": match["sides"][0][0], "absent": True, "reason": "Left"}
    api.confirming.send("POST", f"/matches/{match['id']}/sanctions", body)


@pytest.mark.parametrize("overtake", [typed, swapped, withdrawn, sanctioned])
def test_a_void_room_takes_no_move_and_forfeits_nobody(api, time, overtake):
    match, chairs = start(api, names(4), format="swiss", clock={"seconds": 2})
    mover = chairs[[chair.look() for chair in chairs.values()][-1]["turn"]]
    state = mover.look()
    overtake(api, Match.objects.first().tournament_id, match)
    time.run(4)
    assert "no longer counts" in mover.move(state, 409)["detail"]
    mover.post("resignation", status=409)
    end = mover.look()
    assert (end["status"], end["forfeit"], end["view"]["legal"]) == ("void", None, [])
    assert verdict(mover) == "This game no longer counts."
    assert Room.objects.get().expires_at <= time.now + timedelta(days=7)


def test_a_substitution_voids_the_room_and_its_clock_forfeits_nobody(api, time):
    pairs = [["Ana", "Ben"], ["Cleo", "Dev"]]
    _match, chairs = start(api, pairs, game="partners", clock={"seconds": 2})
    assert [chair.look() for chair in chairs.values()][-1]["clock"]["left"] == 2
    path = f"/tournaments/{Match.objects.get().tournament_id}/substitutions"
    api.confirming.send("POST", path, {"out": "Ana", "in": "Eva"})
    time.run(4)
    work()
    assert chairs[0].look()["status"] == "void"
    assert not Result.objects.exists()
    assert list(Room.objects.values_list("due_at", "forfeiter")) == [(None, None)]


def test_an_open_page_learns_that_its_room_is_void(api):
    match, chairs = start(api)
    revision = chairs[0].look()["revision"]
    assert "hx-get" in page(chairs[0], "standing/")
    api.put(match, scores=[7, 20])
    assert Room.objects.get().revision > revision  # Before anybody has looked at it.
    assert "hx-get" not in page(chairs[0], "standing/")


@pytest.mark.parametrize("is_entered_first", [True, False])
def test_nobody_is_told_that_they_won_a_game_which_does_not_stand(api, is_entered_first):
    match, chairs = start(api)
    winner = play_out(chairs)["winner"]
    if is_entered_first:
        work()
        assert verdict(chairs[winner]) == "You win!"
    api.put(match, scores=[777, 200], revision=api.again(match)["revision"], reason="Replayed")
    work()
    assert verdict(chairs[winner]) == "This game no longer counts."


def test_the_matchs_page_shows_the_room_and_asks_before_overriding_it(api, visit):
    match, chairs = start(api, rules={})
    mover = chairs[chairs[0].look()["turn"]]
    mover.move(mover.look())
    shown = visit("scorer").get(f"/matches/{match['id']}/")
    assert "being played in a room" in shown.text
    assert not any(chair.token in shown.text for chair in chairs.values())
    closing = press(visit("organiser").get(f"/matches/{match['id']}/room/"), "Close the room")
    assert "moves are lost" in asked(closing)[0]
    question = press(shown, "Save", score_0="100", score_1="50")
    assert "being played in a room" in asked(question)[0]
    assert mover.look()["status"] == "playing"
    press(question, "Stop the game")
    assert mover.look()["status"] == "void"


def test_the_clock_waits_for_players_whose_links_were_renewed(api, league, time):
    _match, chairs = start(api, clock={"seconds": 2})
    assert [chair.look() for chair in chairs.values()][-1]["clock"]["left"] == 2
    secret_links._renew_seats(league)
    time.run(4)
    assert Room.objects.get().status == "playing"


def test_the_first_game_is_kept_until_the_match_has_a_result(api, time):
    _match, chairs = start(api, **BEST_OF_THREE)
    first = play_out(chairs)["scores"]
    chairs = next_game(chairs)
    time.down(90 * DAY)
    expire()
    while chairs:
        play_out(chairs)
        chairs = next_game(chairs)
    assert Result.objects.get().games[0] == first
    time.down(31 * DAY)
    expire()
    assert not Room.objects.exists()


def test_a_void_room_that_nobody_looks_at_is_not_kept(api, time):
    match, _chairs = start(api, names(4), format="swiss")
    swapped(api, Match.objects.first().tournament_id, match)
    expire()
    time.down(8 * DAY)
    expire()
    assert not Room.objects.exists()


def test_an_account_keeps_its_finished_rooms_for_as_long_as_it_exists(api, organiser, time):
    own, signed_in_later, visitors = (open_room(by=by)[0] for by in (api, None, None))
    for chair in (own, signed_in_later, visitors):
        chair.post("resignation")
    RoomSeat.objects.filter(token=signed_in_later.token).update(user=organiser)
    expire()
    time.down(400 * DAY)
    expire()
    assert set(Room.objects.values_list("pk", flat=True)) == {own.room, signed_in_later.room}
    RoomSeat.objects.update(user=None)
    expire()
    assert not Room.objects.exists()


def test_a_tournaments_room_from_before_rooms_were_kept_is_kept_too(api):
    start(api)
    Room.objects.update(expires_at=timezone.now() + timedelta(days=2))
    expire()
    assert Room.objects.get().expires_at == stored_rooms.FOREVER


def substitute(match):
    substitutions.substitute(match.tournament, PlayerRef(name="Ana"), PlayerRef(name="Eva"))


def remove_the_round(match):
    with lock_league(match.tournament.league_id):
        hidden.remove_matches(match.tournament.matches.all())


def remove_the_tournament(match):
    with lock_league(match.tournament.league_id):
        hidden.remove_tournament(match.tournament)


@pytest.mark.slow
@pytest.mark.parametrize("overtake", [substitute, remove_the_round, remove_the_tournament])
def test_a_page_asks_before_it_drops_a_won_game_which_its_account_keeps(
    api, organiser, time, overtake
):
    _match, first = start(api, [["Ana", "Ben"], ["Cleo", "Dev"]], game="partners", **BEST_OF_THREE)
    scores = play_out(first)["scores"]
    RoomSeat.objects.filter(number=0).update(user=organiser)
    second = next_game(first)
    at_a_page = questions.answered_by(questions.Caller({}, is_at_a_page=True))
    with at_a_page, pytest.raises(questions.Unanswered) as raised:
        overtake(Match.objects.get())
    assert "being played in a room" in raised.value.questions[0].text
    assert second[0].look()["status"] == "playing"
    overtake(Match.objects.get())
    assert second[0].look()["status"] == "void"
    time.down(400 * DAY)
    expire()
    assert list(Room.objects.values_list("pk", "scores")) == [(first[0].room, scores)]


@pytest.mark.parametrize("overtake", [typed, swapped, withdrawn])
def test_a_game_that_no_longer_counts_is_credited_to_nobody(api, overtake):
    match, first = start(api, names(4), format="swiss", best_of=3)
    play_out(first)
    next_game(first)
    assert "Games won" in page(first[0], "standing/")
    if overtake is typed:
        api.put(match, games=[[5, 0], [5, 0]])
    else:
        overtake(api, Match.objects.first().tournament_id, match)
    assert "Games won" not in page(first[0], "standing/")


def test_closing_a_room_leaves_the_games_that_an_account_keeps(api, organiser, visit):
    match, first = start(api, **BEST_OF_THREE)
    play_out(first)
    RoomSeat.objects.update(user=organiser)
    next_game(first)
    shown = visit("organiser").get(f"/matches/{match['id']}/room/")
    press(press(shown, "Close the room"), "Close the room")
    assert list(Room.objects.values_list("pk", "match")) == [(first[0].room, None)]


@pytest.fixture
def left_behind(api, monkeypatch):
    """Overtake one of two rooms as release 0.2.0 did, which told the room nothing."""

    def leave(overtake):
        match, chairs = start(api, names(6), format="swiss")
        last = api.matches(Match.objects.first().tournament_id)[-1]
        api.send("POST", f"/matches/{last['id']}/room")
        with monkeypatch.context() as patched:
            patched.setattr(overtaken_rooms, "void", lambda rooms: None)
            overtake(api, Match.objects.first().tournament_id, match)
        return chairs

    return leave


@pytest.mark.parametrize("overtake", [typed, swapped, withdrawn])
def test_a_room_that_was_overtaken_before_an_upgrade_is_voided(left_behind, overtake):
    chairs = left_behind(overtake)
    assert chairs[0].look()["status"] == "playing"
    expire()
    assert chairs[0].look()["status"] == "void"
    assert verdict(chairs[0]) == "This game no longer counts."
    assert Room.objects.get(pk=chairs[0].room).expires_at < stored_rooms.FOREVER
    assert Room.objects.exclude(pk=chairs[0].room).get().status == "playing"


@pytest.mark.parametrize("overtake", [typed, swapped, withdrawn])
def test_finishing_an_overtaken_room_that_is_not_void_yet_changes_no_result(left_behind, overtake):
    chairs = left_behind(overtake)
    before = list(Result.objects.order_by("pk").values())
    assert play_out(chairs)["status"] == "finished"
    work()
    assert list(Result.objects.order_by("pk").values()) == before
    assert not Match.objects.exclude(error="").exists()
    assert verdict(chairs[0]) == "This game no longer counts."
    assert "Ask the organiser" in page(chairs[0], "?next")
