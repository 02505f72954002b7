from django.urls import include, path

from tournaments.teams.web import (
    calendar_views,
    difference_views,
    fixture_views,
    report_views,
    team_views,
    views,
)

_league = [
    path("divisions/new/", views.new_divisions, name="new-divisions"),
    path("team-differences/dismiss/", difference_views.dismiss, name="dismiss-team-differences"),
    path("seasons/<int:pk>/cups/new/", views.new_cup, name="new-cup"),
    path("seasons/<int:pk>/start/", views.start_season, name="start-season"),
    path("seasons/<int:pk>/next/", views.next_season, name="next-season"),
]

_tournament = [
    path("fixtures/", fixture_views.fixtures, name="fixtures"),
    path("fixtures/new/", fixture_views.add_fixture, name="add-fixture"),
    path("breaks/new/", fixture_views.add_break, name="add-break"),
    path("calendar.ics", calendar_views.calendar, name="calendar"),
    path("teams/<int:team>/calendar.ics", calendar_views.team_calendar, name="team-calendar"),
    path("averages/", views.averages_page, name="averages"),
    path("teams/<int:player>/edit/", team_views.edit_team, name="edit-team"),
    path("teams/<int:player>/transfer/", team_views.transfer, name="transfer"),
    path("print/blank-card/", report_views.blank_cards, name="blank-card"),
    path("print/team-links/", report_views.print_links, name="print-team-links"),
    path("cards/", report_views.reports, name="match-reports"),
    path("cards/revoke/<int:team>/", report_views.revoke_link, name="revoke-team-link"),
    path("teams/<int:team>/", views.team, name="team"),
]

_captain = [
    path("", report_views.captain_home, name="captain"),
    path("fixtures/<int:pk>/", report_views.captain_fixture, name="captain-fixture"),
    path("fixtures/<int:pk>/send/", report_views.send, name="send-report"),
    path("fixtures/<int:pk>/agree/", report_views.agree, name="agree-report"),
    path("fixtures/<int:pk>/dispute/", report_views.dispute, name="dispute-report"),
    path("fixtures/<int:pk>/print/", report_views.captain_blank_card, name="captain-blank-card"),
]

urlpatterns = [
    path("leagues/<slug:slug>/", include(_league)),
    path("tournaments/<int:pk>/", include(_tournament)),
    path("captains/<slug:code>/", include(_captain)),
    path("matches/<int:pk>/settle/", report_views.settle, name="settle-report"),
    path("matches/<int:pk>/rearrange/", fixture_views.rearrange, name="rearrange"),
]
