from django.urls import include, path

from tournaments.bots.web import contest_views, views

_bot = [
    path("", views.bot, name="bot"),
    path("bench/", views.bench, name="bench-bot"),
    path("<int:number>/", views.bot, name="bot-version"),
    path("<int:number>/source/", views.source, name="bot-source"),
    path("<int:number>/compare/", views.compare, name="compare-bot"),
]

_tournament = [
    path("entries/", contest_views.enter_bot, name="enter-bot"),
    path("entries/withdraw/", contest_views.withdraw_bot, name="withdraw-bot"),
    path("entries/new/", contest_views.submit_entry, name="submit-entry"),
    path("marking/", contest_views.marking_page, name="marking"),
    path("marks.<slug:format>", contest_views.marks, name="marks"),
    path("entries.zip", contest_views.sources, name="entry-sources"),
    path("records.dom", contest_views.records, name="tournament-records"),
    path("starter-kit.zip", contest_views.starter_kit, name="starter-kit"),
]

urlpatterns = [
    path("bots/", views.ladder, name="ladders"),
    path("ladders/<slug:game>/", views.ladder, name="ladder"),
    path("bots/new/", views.new_bot, name="new-bot"),
    path("bots/<slug:slug>/", include(_bot)),
    path("tournaments/<int:pk>/", include(_tournament)),
]
