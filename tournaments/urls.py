from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from tournaments.views import accounts, bots, home, leagues, matches, replays, tournaments

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-in/<int:pk>/<token>/", accounts.sign_in_link, name="sign-in-link"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/", accounts.new_token, name="new-token"),
    path("account/tokens/<int:pk>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("bots/", bots.ladder, name="ladders"),
    path("ladders/<slug:game>/", bots.ladder, name="ladder"),
    path("bots/new/", bots.new_bot, name="new-bot"),
    path("bots/<slug:slug>/", bots.bot, name="bot"),
    path("bots/<slug:slug>/bench/", bots.bench, name="bench-bot"),
    path("bots/<slug:slug>/<int:number>/", bots.bot, name="bot-version"),
    path("bots/<slug:slug>/<int:number>/source/", bots.source, name="bot-source"),
    path("bots/<slug:slug>/<int:number>/compare/", bots.compare, name="compare-bot"),
    path("tournaments/<int:pk>/entries/", bots.enter_bot, name="enter-bot"),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<slug:slug>/", leagues.league, name="league"),
    path("leagues/<slug:slug>/settings/", leagues.league_settings, name="league-settings"),
    path("leagues/<slug:slug>/remove/", leagues.remove_league, name="remove-league"),
    path("leagues/<slug:slug>/tournaments/new/", tournaments.new_tournament, name="new-tournament"),
    path("tournaments/<int:pk>/", tournaments.tournament, name="tournament"),
    path("tournaments/<int:pk>/rounds/", tournaments.next_round, name="next-round"),
    path("tournaments/<int:pk>/remove/", tournaments.remove_tournament, name="remove-tournament"),
    path("matches/<int:pk>/", matches.match, name="match"),
    path("matches/<int:pk>/replay/", replays.replay, name="replay"),
    path("matches/<int:pk>/result/", matches.enter_result, name="enter-result"),
]
