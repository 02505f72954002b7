"""Every question that a page can ask is also met through the API."""

import ast
import inspect
from datetime import timedelta
from pathlib import Path

import grimp
import pytest
from django.apps import apps
from django.utils import timezone

from tests.tournaments.club import RECORDS, names
from tests.tournaments.imports.doors import store
from tests.tournaments.teams.pubs import fixture, legs, play, team
from tests.tournaments.worker import work
from tournaments import questions
from tournaments.accounts.users import ensure_user
from tournaments.errors import Conflict
from tournaments.hall.table_codes import table_codes
from tournaments.models import League, Player, Registration, Role, Tournament

ROOT = Path(__file__).parents[3]
RECORD = (RECORDS / "block-match.dom").read_text()
KNOCKOUT = {"format": "single-elimination"}
CASES = {}


def asks_in(function):
    """Marks a case, which returns a request that this function of the source asks about."""
    return lambda case: CASES.setdefault(case, function) and case


def divisions(api, *tiers, **plan):
    return [
        api.create(teams, name=f"Division {tier}", division=tier, season="2026", **plan)["id"]
        for tier, teams in enumerate(tiers, 1)
    ]


def groups_and_final(api):
    """Group A is P1, P4 and P5, who finish in that order. P1 then beats P2 in the final."""
    pk = api.start(names(6), groups=2, qualifiers=1)
    api.play_out(pk)
    return pk


@asks_in("seasons._confirm_unfinished")
def next_season_too_soon(api):
    divisions(api, ["A", "B"], ["C", "D"])
    return "POST", "/leagues/club/seasons", {"name": "2027", "swap": 1}


@asks_in("imported.model_for")
def an_imported_division_beside_one_that_has_a_card(api):
    api.create(season="2026", division=1, card=[1, 1, 2])
    store(League.objects.get(), "Home,Away,Home score,Away score\nGlobe,Star,2,1\n")
    pk = Tournament.objects.latest("pk").pk
    return "PATCH", f"/tournaments/{pk}", {"season": "2026", "division": 2}


@asks_in("imported._confirm_other_winners")
def an_imported_tournament_whose_lowest_score_is_to_win(api):
    store(League.objects.get(slug="club"), "a,b,score_a,score_b\nAna,Ben,1,2\n")
    return "PATCH", f"/tournaments/{Tournament.objects.get().pk}", {"rules": {"wins": "lowest"}}


@asks_in("promotion._first")
def a_tie_at_the_line(api):
    for pk, scores in zip(divisions(api, ["A", "B"], ["C", "D"]), ([5, 5], [9, 5]), strict=True):
        api.next_round(pk)
        api.put(api.matches(pk)[0], scores=scores)
    return "POST", "/leagues/club/seasons", {"name": "2027", "swap": 1}


@asks_in("records._make_final")
def a_record_that_stops_early(api):
    (match,) = api.matches(api.start())
    record = RECORD.replace("Target: 40", "Target: 100")
    return "PUT", f"/matches/{match['id']}/result", {"record": record}


@asks_in("records._make_final")
def a_logged_record_that_stops_early(api):
    pk, record = api.create([], format="ladder")["id"], RECORD.replace("Target: 40", "Target: 100")
    return "POST", f"/tournaments/{pk}/matches", {"sides": ["Ana", "Ben"], "record": record}


@asks_in("entering.confirm_nobody_goes_on")
def a_void_semi_final(api):
    first, second, _final = api.matches(api.start(names(4), **KNOCKOUT))
    api.put(second, scores=[100, 0])
    return "PUT", f"/matches/{first['id']}/result", {"void": True}


@asks_in("penalties._ask_for_stage")
def a_penalty_for_a_finalist(api):
    penalty = {"name": "P1", "points": 3, "reason": "Signalling"}
    return "POST", f"/tournaments/{groups_and_final(api)}/penalties", penalty


@asks_in("roll_backs.confirm_losing")
def new_scoring_that_changes_who_qualified(api):
    pk = api.start(names(6), groups=2, qualifiers=1)
    for match in api.matches(pk):
        sides = sorted(match["sides"])
        best = 900 if sides == [["P4"], ["P5"]] else 100
        api.put(match, scores=[best if side == sides[0] else 50 for side in match["sides"]])
    api.play_out(pk)
    return "PATCH", f"/tournaments/{pk}", {"order": ["for"]}


@asks_in("called_off.follow")
def a_week_called_off_after_one_of_its_fixtures(api):
    pk = api.start(names(4), starts="2020-09-01")
    api.put(api.matches(pk)[0], scores=[100, 0])
    return "POST", f"/tournaments/{pk}/breaks", {"first": "2020-09-01"}


@asks_in("double_nights.confirm_draw")
def a_cup_on_a_league_night(api):
    plan = {"card": [1], "starts": "2027-09-07"}
    api.next_round(*divisions(api, ["A", "B"], **plan))
    cup = api.create(["A", "B"], season="2026", **KNOCKOUT, **plan)["id"]
    return "POST", f"/tournaments/{cup}/rounds", {}


@asks_in("drop_outs._ask_about_return")
def a_team_that_left_the_cup_comes_back(api):
    (pk,) = divisions(api, names(4), card=[1])
    api.next_round(pk)
    api.start(names(4), season="2026", card=[1], **KNOCKOUT)
    api.withdraw(pk, "P1")
    return "POST", f"/tournaments/{pk}/entrants", {"entrants": ["P1"]}


@asks_in("rounds.undo_round")
def undoing_results(api):
    api.play_out(pk := api.start())
    return "DELETE", f"/tournaments/{pk}/rounds/last", {}


@asks_in("squads._ask_who")
def a_leg_with_a_name_from_another_division(api):
    tiers = [team("Lion"), team("Bell")], [team("Oak") | {"players": ["Dave"]}, team("Ash")]
    top, _second = divisions(api, *tiers, card=[1])
    api.next_round(top)
    (match,) = api.matches(top)
    (leg,) = legs(match, [1], {"Lion": [61], "Bell": [40]})
    leg["sides"][0] = ["Dave"]
    return "PUT", f"/matches/{match['id']}/result", {"legs": [leg]}


@asks_in("seasons._one_team")
def two_teams_of_one_player_in_one_division(api):
    top, second = divisions(api, ["A", "B"], [{"name": "C", "players": ["Dave"]}, "D"], card=[1])
    for pk in (top, second):
        api.next_round(pk)
    play(api, second, [1], "C", 1, "D")
    match = fixture(api, top, "A", "B")
    sides = [{"A": ["Dave"], "B": ["Eve"]}[name] for (name,) in match["sides"]]
    card = {"legs": [{"sides": sides, "scores": [61 * (side == ["Dave"]) for side in sides]}]}
    (question,) = api.put(match, 409, **card)["questions"]
    assert question["choices"]["0"] == "Dave of C, who stays in that squad and joins A too"
    api.put(match, **card, answers={question["id"]: "0"})
    return "POST", "/leagues/club/seasons", {"name": "2027", "swap": 1}


@asks_in("transfers._confirm_going_back")
def a_transfer_from_before_a_leg_that_was_played(api):
    (pk,) = divisions(api, [team("Lion"), team("Swan")], card=[1], starts="2026-01-05")
    api.next_round(pk)
    play(api, pk, [1], "Lion", 1, "Swan")
    path = f"/leagues/club/seasons/{Tournament.objects.get().season_id}/transfers"
    return "POST", path, {"player": "Lion 1", "date": "2026-01-01"}


@asks_in("season_teams._confirm_differences")
def a_cup_that_joins_a_season_with_other_venues(api):
    divisions(api, [team("Lion"), team("Swan")], card=[1])
    pk = api.create([team("Lion", "Town Hall"), team("Swan")], card=[1], **KNOCKOUT)["id"]
    return "PATCH", f"/tournaments/{pk}", {"season": "2026"}


@asks_in("withdrawals.look_after_partner")
def withdrawing_a_partner(api):
    pk = api.start(names(5), format="rotating", game="partners")
    leaver = api.matches(pk, "ready")[0]["sides"][0][0]
    return "POST", f"/tournaments/{pk}/withdrawals", {"name": leaver}


@asks_in("entrants.pair_up")
def a_partner_for_someone_entered_alone(api):
    pk = api.create(["Ana", ["Cleo", "Dev"]], game="partners")["id"]
    return "POST", f"/tournaments/{pk}/entrants", {"entrants": [["Ana", "Ben"]]}


@asks_in("rounds.confirm_those_alone")
def starting_with_one_name_among_pairs(api):
    pk = api.create(["Ana", ["Cleo", "Dev"]], game="partners")["id"]
    return "POST", f"/tournaments/{pk}/rounds", {}


@asks_in("rounds._confirm_closing_entries")
def starting_before_the_deadline(api):
    closes = (timezone.now() + timedelta(hours=1)).isoformat()
    pk = api.create(bots=["tidy", "heavy"], entries_close_at=closes)["id"]
    return "POST", f"/tournaments/{pk}/rounds", {}


@asks_in("rearranging.confirm_clashes")
def moving_a_fixture_to_a_busy_date(api):
    first, *_others, last = api.matches(api.start(names(3), starts="2026-09-07"), "ready")
    return "PATCH", f"/matches/{last['id']}", {"date": first["date"]}


@asks_in("members.set_role")
def removing_an_organiser_who_saw_the_table_cards(api):
    tournament = Tournament.objects.get(pk=api.start())
    table_codes(tournament)
    member = tournament.league.memberships.create(user=ensure_user("other"), role=Role.ORGANISER)
    return "DELETE", f"/leagues/club/members/{member.pk}", {}


@asks_in("claims.merge")
def merging_the_players_of_two_accounts(api):
    for name in ("Ana", "Anna"):
        League.objects.get().players.create(name=name, key=name.lower(), user=ensure_user(name))
    return "POST", "/leagues/club/merges", {"keep": "Ana", "drop": "Anna"}


@asks_in("deletion.delete_account")
def deleting_an_account(api):
    League.objects.get().memberships.create(user=ensure_user("other"), role=Role.OWNER)
    return "POST", "/me/deletion", {}


def everything_stored():
    models = apps.get_app_config("tournaments").get_models()
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


@pytest.fixture
def askers(monkeypatch):
    """Lists the functions of the source that ask a question."""
    found, ask = [], questions.ask

    def noting(question):
        frame = inspect.currentframe().f_back
        while frame.f_code.co_filename == questions.__file__:
            frame = frame.f_back
        found.append(f"{Path(frame.f_code.co_filename).stem}.{frame.f_code.co_name}")
        return ask(question)

    monkeypatch.setattr(questions, "ask", noting)
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_a_question_changes_nothing_until_it_is_answered(api, askers, case):
    method, path, body = case(api)
    askers.clear()
    before = everything_stored()
    (question,) = api.send(method, path, body, 409)["questions"]
    assert set(askers) == {CASES[case]}
    wrong = {"answers": {question["id"]: "no such choice"}}
    assert api.confirming.send(method, path, body | wrong, 409)["questions"] == [question]
    assert everything_stored() == before
    api.send(method, path, body | {"answers": {question["id"]: min(question["choices"])}})
    assert everything_stored() != before


# These modules ask only about what a program states outright.
STATED = {
    "namesakes": "A name is a new player or the one who has it, and namesakes are refused",
    "sign_up_names": "An organiser's program enters players by name, club, number or id",
    "venue_names": "A venue is spelt as it was given",
    "players": "Two players are made one by /merges",
    "waiting_forms": "A request has one field for a bot's file, and one for a record",
    "logged_matches": "A repeat is told by its Idempotency-Key",
    "score_pads": "A program logs a match with its hands, and only a page saves a pad",
}


def test_every_question_that_the_api_can_reach_has_a_case():
    graph = grimp.build_graph("tournaments", cache_dir=None)
    asking = set()
    routes = [module for module in graph.modules if module.endswith("api")]
    for module in set().union(*map(graph.find_upstream_modules, routes)):
        path = ROOT / f"{module.replace('.', '/')}.py"
        if path.exists() and path.stem not in STATED:
            for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                calls = (each for each in ast.walk(function) if isinstance(each, ast.Call))
                if isinstance(function, ast.FunctionDef) and any(
                    ast.unparse(call.func) in ("questions.ask", "questions.confirm")
                    for call in calls
                ):
                    asking.add(f"{path.stem}.{function.name}")
    # These are asked of a form with a file, and tests/tournaments/bots/test_deadlines.py has them.
    of_uploads = {"uploading._named", "uploading._confirm_replacing_entries"}
    # A worker asks these in a preview, and tests/tournaments/imports has them.
    of_imports = {
        *("matching._are_the_same", "names._ask", "plans._confirm_reading"),
        *("repeats.settle", "sources._source", "targets._ask"),
    }
    assert asking == set(CASES.values()) | of_uploads | of_imports


def test_what_a_program_states_is_stored_as_given(api):
    pk = api.start(["Maria Lopez", "Maria Lopes"])
    assert api.put(api.matches(pk)[0], scores=[2040, 55])["scores"] == [2040, 55]
    api.create(["Maria Lopez", "Maria Lope"])
    assert Player.objects.count() == 3


def test_confirm_does_not_choose_between_teams_that_are_level(api):
    assert "Who goes down?" in api.confirming.send(*a_tie_at_the_line(api), 409)["detail"]


def test_nobody_moves_in_or_out_of_a_division_without_results(api):
    top, second, _third = divisions(api, ["B", "A"], ["D", "C"], ["F", "E"])
    for pk in (top, second):
        api.next_round(pk)
        api.play_out(pk)
    request = "POST", "/leagues/club/seasons", {"name": "2027", "swap": 1}
    assert "No results yet: Division 3." in api.send(*request, 409)["detail"]
    api.confirming.send(*request)
    new = api.get("/leagues/club/tournaments")["items"][3:]
    entered = [api.get(f"/tournaments/{each['id']}/entrants")["items"] for each in new]
    assert ["".join(e["names"][0] for e in each) for each in entered] == ["AC", "BD", "EF"]


def test_all_that_confirm_would_do_is_listed_at_once(api):
    api.play_out(pk := api.start(names(4), **KNOCKOUT))
    correction = {"void": True, "revision": 1, "reason": "Never played"}
    loses, puts_out = api.put(api.matches(pk)[0], 409, **correction)["questions"]
    assert "would lose them" in loses["text"]
    assert "both are out" in puts_out["text"]


def test_a_confirmed_record_may_roll_back_when_the_worker_stores_it(api):
    pk = api.start(["Cleo", "Ana", "Ben"], **KNOCKOUT, rules={"target": 40})
    (semi_final,) = api.matches(pk, "ready")
    api.put(semi_final, scores=[0, 40])
    api.play_out(pk)
    correction = {"record": RECORD, "revision": 1, "reason": "Misread"}
    assert "would lose them" in api.put(semi_final, 409, **correction)["detail"]
    api.confirming.put(semi_final, 202, **correction)
    work()
    assert api.matches(pk, "ready")[0]["sides"] == [["Cleo"], ["Ana"]]


def test_a_record_is_refused_if_it_would_lose_a_result_that_came_after_it(api):
    pk = api.start(["Cleo", "Ana", "Ben"], **KNOCKOUT, rules={"target": 40})
    (semi_final,) = api.matches(pk, "ready")
    api.put(semi_final, scores=[0, 40])
    api.confirming.put(semi_final, 202, record=RECORD, revision=1, reason="Misread")
    api.play_out(pk)
    work()
    assert "would lose them" in api.again(semi_final)["error"]
    assert api.status(pk) == "finished"


@pytest.mark.parametrize("keeper", ["A", "C"])
def test_the_next_season_drops_a_player_only_from_the_team_that_was_not_chosen(api, keeper):
    method, path, body = two_teams_of_one_player_in_one_division(api)
    (question,) = api.confirming.send(method, path, body, 409)["questions"]
    answer = {label: key for key, label in question["choices"].items()}[keeper]
    api.send(method, path, body | {"answers": {question["id"]: answer}})
    squads = Registration.objects.filter(player__name="Dave", team__season__name="2027")
    assert [str(each.team) for each in squads] == [keeper]


def test_a_choice_names_a_club_that_is_the_team_only_once(api):
    swan = {"name": "Swan", "players": [{"name": "Dave", "club": "Swan"}]}
    divisions(api, [swan, "Bell"], card=[1])
    plan = {"name": "Division 2", "division": 2, "season": "2026", "card": [1]}
    teams = [{"name": "Oak", "players": ["Dave"]}, "Ash"]
    body = plan | {"format": "round-robin", "game": "block", "entrants": teams}
    (question,) = api.send("POST", "/leagues/club/tournaments", body, 409)["questions"]
    assert question["choices"]["0"] == "Dave of Swan, who stays in that squad and joins Oak too"


def test_a_confirmed_namesake_from_another_division_is_someone_else(api):
    api.confirming.send(*a_leg_with_a_name_from_another_division(api))
    daves = Registration.objects.filter(player__name="Dave").values_list("player", flat=True)
    assert len(daves) == len(set(daves)) == 2


@pytest.mark.parametrize(
    ("query", "body", "words"),
    [("?confirm=perhaps", {}, "`confirm` is true"), ("", {"answers": ["yes"]}, "`answers` has")],
)
def test_answers_in_a_wrong_form_are_refused(api, query, body, words):
    path = f"/tournaments/{api.create()['id']}/rounds{query}"
    assert words in api.send("POST", path, body, 422)["detail"]


def test_with_nobody_to_ask_a_question_is_a_refusal():
    with pytest.raises(Conflict, match="Really"):
        questions.confirm("Really?", "Go on")


def test_the_openapi_document_shows_how_to_answer(client):
    document = client.get("/api/v1/openapi.json").json()
    route = document["paths"]["/api/v1/matches/{id}/result"]["put"]
    assert [each["name"] for each in route["parameters"]] == ["id", "confirm", "Idempotency-Key"]
    assert "answers" in document["components"]["schemas"]["ResultIn"]["properties"]
