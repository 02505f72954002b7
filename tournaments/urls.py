"""The pages' addresses, by what they are about."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments.accounts.web import organiser_views, sign_in_views
from tournaments.accounts.web import views as account_views
from tournaments.bots.web import contest_views
from tournaments.bots.web import views as bot_views
from tournaments.events.web import organising_views
from tournaments.events.web import views as event_views
from tournaments.hall.web import desk_views, sign_up_views, table_views
from tournaments.hall.web import views as hall_views
from tournaments.imports.web import views as import_views
from tournaments.jobs.web import views as job_views
from tournaments.leagues.web import home_views, people_views
from tournaments.leagues.web import views as league_views
from tournaments.rankings.web import views as ranking_views
from tournaments.replay.web import tapping_views
from tournaments.replay.web import views as replay_views
from tournaments.results.web import score_pad_views
from tournaments.results.web import views as result_views
from tournaments.rooms.web import match_views, play_views
from tournaments.rooms.web import views as room_views
from tournaments.standings.web import export_views
from tournaments.teams.web import (
    captain_views,
    fixture_views,
    report_views,
    season_views,
    team_page_views,
)
from tournaments.teams.web import views as team_views
from tournaments.web import waiting_forms

_account = [
    path("", account_views.account, name="account"),
    path("email/", account_views.set_email, name="set-email"),
    path("tokens/", account_views.new_token, name="new-token"),
    path("tokens/<int:pk>/revoke/", account_views.revoke_token, name="revoke-token"),
]

_bot = [
    path("", bot_views.bot, name="bot"),
    path("bench/", bot_views.bench, name="bench-bot"),
    path("<int:number>/", bot_views.bot, name="bot-version"),
    path("<int:number>/source/", bot_views.source, name="bot-source"),
    path("<int:number>/compare/", bot_views.compare, name="compare-bot"),
]

_league = [
    path("", league_views.league, name="league"),
    path("settings/", league_views.league_settings, name="league-settings"),
    path("remove/", league_views.remove_league, name="remove-league"),
    path("tournaments/new/", event_views.new_tournament, name="new-tournament"),
    path("divisions/new/", team_views.new_divisions, name="new-divisions"),
    path("seasons/<int:pk>/cups/new/", team_views.new_cup, name="new-cup"),
    path("dashboards/", ranking_views.league, name="dashboards"),
    path("seasons/<int:pk>/start/", season_views.start_season, name="start-season"),
    path("seasons/<int:pk>/next/", season_views.next_season, name="next-season"),
    path("dashboards/<slug:name>/", ranking_views.league, name="dashboard"),
    path("players/", people_views.roster, name="roster"),
    path("players/<int:pk>/edit/", people_views.edit_player, name="edit-player"),
    path("members/", people_views.league_members, name="members"),
    path("members/<int:pk>/", people_views.set_role, name="set-role"),
    path("invitations/<int:pk>/revoke/", people_views.revoke_invitation, name="revoke-invitation"),
    path("import/", import_views.new_upload, name="import"),
    path("import/<int:pk>/", import_views.upload, name="upload"),
    path("import/<int:pk>/discard/", import_views.discard_upload, name="discard-upload"),
    path("<slug:sheet>.<slug:format>", export_views.league_export, name="export-league"),
]

_tournament = [
    path("", event_views.tournament, name="tournament"),
    path("rounds/", event_views.next_round, name="next-round"),
    path("reseat/", event_views.reseat_knockout, name="reseat-knockout"),
    path("remove/", event_views.remove_tournament, name="remove-tournament"),
    path("entries/", bot_views.enter_bot, name="enter-bot"),
    path("entries/withdraw/", bot_views.withdraw_bot, name="withdraw-bot"),
    path("entries/new/", contest_views.submit_entry, name="submit-entry"),
    path("marking/", contest_views.marking_page, name="marking"),
    path("marks.<slug:format>", contest_views.marks, name="marks"),
    path("entries.zip", contest_views.sources, name="entry-sources"),
    path("records.dom", contest_views.records, name="tournament-records"),
    path("starter-kit.zip", contest_views.starter_kit, name="starter-kit"),
    path("chances/", ranking_views.chances, name="chances"),
    path("charts/", ranking_views.team_charts, name="team-charts"),
    path("fixtures/", fixture_views.fixtures, name="fixtures"),
    path("calendar.ics", fixture_views.calendar, name="calendar"),
    path("<slug:sheet>.<slug:format>", export_views.tournament_export, name="export-tournament"),
    path("averages/", team_views.averages_page, name="averages"),
    path("teams/<int:player>/edit/", team_views.edit_team, name="edit-team"),
    path("organise/", organising_views.organise, name="organise"),
    path("settings/", organising_views.tournament_settings, name="tournament-settings"),
    path("undo/", organising_views.undo_round, name="undo-round"),
    path("close/", organising_views.close_ladder, name="close-ladder"),
    path("log/", organising_views.log_match, name="log-match"),
    path("penalties/<int:penalty>/lift/", organising_views.lift_penalty, name="lift-penalty"),
    path("hall/", hall_views.prepare, name="hall"),
    path("hall/sign-up/", hall_views.set_sign_up, name="set-sign-up"),
    path("hall/check-in/<int:entrant>/", hall_views.check_in, name="check-in"),
    path("hall/address/", hall_views.choose_address, name="choose-address"),
    path("hall/phones/", hall_views.phones, name="hall-phones"),
    path("hall/revoke/", hall_views.revoke_card, name="revoke-code"),
    path("seats/", hall_views.seats, name="seats"),
    path("seats/mine/", sign_up_views.own_seats, name="own-seats"),
    path("wall/", hall_views.wall, name="wall"),
    path("print/seating/", hall_views.print_seating, name="print-seating"),
    path("print/sheets/", hall_views.print_sheets, name="print-sheets"),
    path("print/cards/", hall_views.print_cards, name="print-cards"),
    path("print/blank-card/", report_views.blank_cards, name="blank-card"),
    path("print/team-links/", report_views.print_links, name="print-team-links"),
    path("cards/", report_views.cards, name="cards"),
    path("cards/revoke/<int:team>/", report_views.revoke_link, name="revoke-team-link"),
    path("teams/<int:team>/", team_page_views.team, name="team"),
    path("desk/", desk_views.desk, name="desk"),
    path("desk/scores/", desk_views.enter_scores, name="desk-scores"),
    path("desk/confirm/", desk_views.confirm, name="confirm-results"),
    path("desk/clock/", desk_views.set_clock, name="set-clock"),
]

_table = [
    path("", table_views.table, name="table"),
    path("sheet/", table_views.send_sheet, name="send-sheet"),
    path("seats/", table_views.table_seats, name="table-seats"),
]

_captain = [
    path("", captain_views.home, name="captain"),
    path("fixtures/<int:pk>/", captain_views.fixture, name="captain-fixture"),
    path("fixtures/<int:pk>/send/", captain_views.send, name="send-card"),
    path("fixtures/<int:pk>/agree/", captain_views.agree, name="agree-card"),
    path("fixtures/<int:pk>/dispute/", captain_views.dispute, name="dispute-card"),
    path("fixtures/<int:pk>/print/", captain_views.blank_card, name="captain-blank-card"),
]

_room = [
    path("", room_views.table, name="room"),
    path("news/", room_views.news, name="room-news"),
    path("record/", room_views.record, name="room-record"),
    path("replay/", room_views.replay, name="room-replay"),
    path("review/", room_views.ask_for_review, name="room-review"),
    path("rematch/", room_views.rematch, name="room-rematch"),
]

_match = [
    path("", result_views.match, name="match"),
    path("result/", result_views.enter_result, name="enter-result"),
    path("record/", tapping_views.of_match, name="tap-match"),
    path("settle/", report_views.settle, name="settle-card"),
    path("room/", match_views.match_room, name="match-room"),
    path("room/close/", match_views.close_match_room, name="close-match-room"),
    path("rearrange/", fixture_views.rearrange, name="rearrange"),
    path("replay/", replay_views.replay, name="replay"),
    path("review/", replay_views.ask_for_review, name="review"),
    path("retry/", job_views.retry_match, name="retry-match"),
]

urlpatterns = [
    path("", home_views.home, name="home"),
    path("healthz", home_views.health, name="health"),
    path("results-template.<slug:format>", import_views.blank_results, name="blank-results"),
    path("organisers/", organiser_views.organisers, name="organisers"),
    path("organisers/ask/", organiser_views.ask, name="ask-to-organise"),
    path("organisers/<int:pk>/", organiser_views.answer, name="set-organiser"),
    path("status/", job_views.status, name="status"),
    path("status/retry/", job_views.retry_all, name="retry-all"),
    path("sign-in/", sign_in_views.SignIn.as_view(), name="sign-in"),
    path("sign-in/<int:pk>/<token>/", sign_in_views.sign_in_link, name="sign-in-link"),
    path("sign-up/", sign_in_views.sign_up, name="sign-up"),
    path("password/", sign_in_views.lost_password, name="lost-password"),
    path(
        "password/<uidb64>/<token>/",
        sign_in_views.NewPassword.as_view(),
        name="password_reset_confirm",
    ),
    path("record/", tapping_views.alone, name="tap-record"),
    path("record/taps/", tapping_views.taps, name="taps"),
    path("unsent/", waiting_forms.send_again, name="unsent"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("bots/", bot_views.ladder, name="ladders"),
    path("ladders/<slug:game>/", bot_views.ladder, name="ladder"),
    path("bots/new/", bot_views.new_bot, name="new-bot"),
    path("leagues/new/", league_views.new_league, name="new-league"),
    path("players/<int:pk>/", ranking_views.player, name="player"),
    path("invitations/<secret>/", people_views.invitation, name="invitation"),
    path("score/", score_pad_views.card, name="score-card"),
    path("score/save/", score_pad_views.save, name="save-score-card"),
    path("join/<slug:code>/", sign_up_views.join, name="join"),
    path("account/", include(_account)),
    path("bots/<slug:slug>/", include(_bot)),
    path("leagues/<slug:slug>/", include(_league)),
    path("tournaments/<int:pk>/", include(_tournament)),
    path("play/", play_views.play, name="play"),
    path("rooms/<slug:token>/", include(_room)),
    path("t/<slug:code>/", include(_table)),
    path("captains/<slug:code>/", include(_captain)),
    path("matches/<int:pk>/", include(_match)),
]
