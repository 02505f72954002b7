"""The pages' addresses, by what they are about."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments.views import (
    accounts,
    bots,
    dashboards,
    desk,
    exports,
    fixtures,
    hall,
    home,
    leagues,
    matches,
    organisers,
    organising,
    people,
    replays,
    signing_in,
    status,
    tables,
    tournaments,
    unsent,
    uploads,
)

_account = [
    path("", accounts.account, name="account"),
    path("email/", accounts.set_email, name="set-email"),
    path("tokens/", accounts.new_token, name="new-token"),
    path("tokens/<int:pk>/revoke/", accounts.revoke_token, name="revoke-token"),
]

_bot = [
    path("", bots.bot, name="bot"),
    path("bench/", bots.bench, name="bench-bot"),
    path("<int:number>/", bots.bot, name="bot-version"),
    path("<int:number>/source/", bots.source, name="bot-source"),
    path("<int:number>/compare/", bots.compare, name="compare-bot"),
]

_league = [
    path("", leagues.league, name="league"),
    path("settings/", leagues.league_settings, name="league-settings"),
    path("remove/", leagues.remove_league, name="remove-league"),
    path("tournaments/new/", tournaments.new_tournament, name="new-tournament"),
    path("dashboards/", dashboards.league, name="dashboards"),
    path("dashboards/<slug:name>/", dashboards.league, name="dashboard"),
    path("players/", people.roster, name="roster"),
    path("players/<int:pk>/edit/", people.edit_player, name="edit-player"),
    path("members/", people.league_members, name="members"),
    path("members/<int:pk>/", people.set_role, name="set-role"),
    path("invitations/<int:pk>/revoke/", people.revoke_invitation, name="revoke-invitation"),
    path("import/", uploads.new_upload, name="import"),
    path("import/<int:pk>/", uploads.upload, name="upload"),
    path("import/<int:pk>/discard/", uploads.discard_upload, name="discard-upload"),
    path("<slug:sheet>.<slug:format>", exports.league_export, name="export-league"),
]

_tournament = [
    path("", tournaments.tournament, name="tournament"),
    path("rounds/", tournaments.next_round, name="next-round"),
    path("reseat/", tournaments.reseat_knockout, name="reseat-knockout"),
    path("remove/", tournaments.remove_tournament, name="remove-tournament"),
    path("entries/", bots.enter_bot, name="enter-bot"),
    path("entries/withdraw/", bots.withdraw_bot, name="withdraw-bot"),
    path("chances/", dashboards.chances, name="chances"),
    path("fixtures/", fixtures.fixtures, name="fixtures"),
    path("calendar.ics", fixtures.calendar, name="calendar"),
    path("<slug:sheet>.<slug:format>", exports.tournament_export, name="export-tournament"),
    path("organise/", organising.organise, name="organise"),
    path("settings/", organising.tournament_settings, name="tournament-settings"),
    path("undo/", organising.undo_round, name="undo-round"),
    path("close/", organising.close_ladder, name="close-ladder"),
    path("log/", organising.log_match, name="log-match"),
    path("penalties/<int:penalty>/lift/", organising.lift_penalty, name="lift-penalty"),
    path("hall/", hall.prepare, name="hall"),
    path("hall/sign-up/", hall.set_sign_up, name="set-sign-up"),
    path("hall/check-in/<int:entrant>/", hall.check_in, name="check-in"),
    path("hall/address/", hall.choose_address, name="choose-address"),
    path("hall/phones/", hall.phones, name="hall-phones"),
    path("hall/revoke/", hall.revoke_card, name="revoke-code"),
    path("seats/", hall.seats, name="seats"),
    path("wall/", hall.wall, name="wall"),
    path("print/seating/", hall.print_seating, name="print-seating"),
    path("print/sheets/", hall.print_sheets, name="print-sheets"),
    path("print/cards/", hall.print_cards, name="print-cards"),
    path("desk/", desk.desk, name="desk"),
    path("desk/scores/", desk.enter_scores, name="desk-scores"),
    path("desk/confirm/", desk.confirm, name="confirm-results"),
    path("desk/clock/", desk.set_clock, name="set-clock"),
]

_table = [
    path("", tables.table, name="table"),
    path("sheet/", tables.send_sheet, name="send-sheet"),
    path("seats/", tables.table_seats, name="table-seats"),
]

_match = [
    path("", matches.match, name="match"),
    path("result/", matches.enter_result, name="enter-result"),
    path("rearrange/", fixtures.rearrange, name="rearrange"),
    path("replay/", replays.replay, name="replay"),
    path("review/", replays.ask_for_review, name="review"),
    path("retry/", status.retry_match, name="retry-match"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    path("organisers/", organisers.organisers, name="organisers"),
    path("organisers/ask/", organisers.ask, name="ask-to-organise"),
    path("organisers/<int:pk>/", organisers.answer, name="set-organiser"),
    path("status/", status.status, name="status"),
    path("status/retry/", status.retry_all, name="retry-all"),
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-in/<int:pk>/<token>/", signing_in.sign_in_link, name="sign-in-link"),
    path("sign-up/", signing_in.sign_up, name="sign-up"),
    path("password/", signing_in.lost_password, name="lost-password"),
    path(
        "password/<uidb64>/<token>/",
        signing_in.NewPassword.as_view(),
        name="password_reset_confirm",
    ),
    path("unsent/", unsent.send_again, name="unsent"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("bots/", bots.ladder, name="ladders"),
    path("ladders/<slug:game>/", bots.ladder, name="ladder"),
    path("bots/new/", bots.new_bot, name="new-bot"),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("players/<int:pk>/", dashboards.player, name="player"),
    path("invitations/<secret>/", people.invitation, name="invitation"),
    path("join/<slug:code>/", tables.join, name="join"),
    path("account/", include(_account)),
    path("bots/<slug:slug>/", include(_bot)),
    path("leagues/<slug:slug>/", include(_league)),
    path("tournaments/<int:pk>/", include(_tournament)),
    path("t/<slug:code>/", include(_table)),
    path("matches/<int:pk>/", include(_match)),
]
