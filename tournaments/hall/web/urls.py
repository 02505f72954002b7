from django.urls import include, path

from tournaments.hall.web import desk_views, phone_views, views

_tournament = [
    path("hall/", views.prepare, name="hall"),
    path("hall/sign-up/", views.set_sign_up, name="set-sign-up"),
    path("hall/check-in/<int:entrant>/", views.check_in, name="check-in"),
    path("hall/address/", views.choose_address, name="choose-address"),
    path("hall/phones/", views.phones, name="hall-phones"),
    path("hall/revoke/", views.revoke_table_code, name="revoke-code"),
    path("seats/", views.seats, name="seats"),
    path("seats/mine/", phone_views.own_seats, name="own-seats"),
    path("wall/", views.wall, name="wall"),
    path("print/seating/", views.print_seating, name="print-seating"),
    path("print/sheets/", views.print_sheets, name="print-sheets"),
    path("print/prizes/", views.print_prizes, name="print-prizes"),
    path("print/cards/", views.print_codes, name="print-codes"),
    path("desk/", desk_views.desk, name="desk"),
    path("desk/scores/", desk_views.enter_scores, name="desk-scores"),
    path("desk/confirm/", desk_views.confirm, name="confirm-results"),
    path("desk/clock/", desk_views.set_clock, name="set-clock"),
]

_table = [
    path("", phone_views.table, name="table"),
    path("sheet/", phone_views.send_sheet, name="send-sheet"),
    path("seats/", phone_views.table_seats, name="table-seats"),
]

urlpatterns = [
    path("join/<slug:code>/", phone_views.join, name="join"),
    path("tournaments/<int:pk>/", include(_tournament)),
    path("t/<slug:code>/", include(_table)),
]
