"""Open tables, and watching a room."""

from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.models import Room
from tournaments.rooms import choices, clocks, names, open_tables, stored_rooms, watching
from tournaments.rooms.web import api
from tournaments.web import addresses
from tournaments.web.api.requests import Body, Page, Request, Window

router = Router(tags=["rooms"])


class JoinIn(Body):
    name: str = Field(default="", description="By default, the account's name if there is one.")


class FillIn(Body):
    level: str = Field(default=choices.USUAL_LEVEL, description="Or `easy`, or `strongest`.")


class WatchOut(BaseModel):
    watch_token: str = Field(description="For `GET /rooms/watch/{token}`.")
    watch_url: str = Field(description="The page at which a person watches.")


class TableClockOut(BaseModel):
    seconds: int
    reserve: int


class PublicTableOut(WatchOut):
    id: int = Field(description="The room's id.")
    game: str
    rules: dict[str, Any]
    rated: bool
    clock: TableClockOut | None
    names: list[str]
    open_seats: list[int]


class WatchedRoomOut(api.PublicRoomStateOut):
    game: str
    rules: dict[str, Any]
    sides: list[list[int]]
    table: dict[str, Any] | None = Field(
        description="The parts of a view that every seat has. Null while the room is waiting."
    )


@router.get("/tables", auth=None, response=Page[PublicTableOut])
def list_tables(
    request: HttpRequest, window: Query[Window], status: Literal["waiting", "playing"] = "waiting"
) -> dict[str, Any]:
    """List the open tables, or with `status=playing` those that have begun and may be watched."""
    stored_rooms.check_enabled()
    rooms = open_tables.listed() if status == "waiting" else watching.listed()
    return window.page(rooms, lambda room: _table(request, room))


@router.post("/rooms/{int:id}/seats", auth=None, response={201: api.OwnSeatOut})
def join_room(request: HttpRequest, id: int, body: JoinIn = JoinIn()) -> Status[dict[str, Any]]:  # noqa: B008
    """Take a seat at an open table. A rated one needs an account's token."""
    user, address = api.account_if_any(request), request.META["REMOTE_ADDR"]
    seat = open_tables.join(access.public_room(id), user, body.name, address)
    return Status(201, api.own_seat(request, seat))


@router.post("/rooms/{int:id}/bots", auth=api.SeatAuth(), response=api.RoomStateOut)
def fill_room(request: api.SeatRequest, id: int, body: FillIn = FillIn()) -> dict[str, Any]:  # noqa: B008
    """As the host of an open table, give its open seats to house bots and start."""
    open_tables.fill(request.auth, body.level)
    return api.seat_state(request)


@router.post("/rooms/{int:id}/watch-link", auth=api.SeatAuth(), response=WatchOut)
def allow_watching(request: api.SeatRequest, id: int) -> dict[str, Any]:
    """Get the room's link for watchers. Asking again gives the same one."""
    watching.allow(request.auth.room)
    return _link(request, request.auth.room)


@router.get("/rooms/watch/{token}", response=WatchedRoomOut)
def watch_room(request: Request, response: HttpResponse, token: str) -> dict[str, Any]:
    """Read the room with no hidden tile. A private league's room needs a member's token too."""
    response["Cache-Control"] = "no-store"
    return watching.state(access.watched_room(request.auth, token))


def _table(request: HttpRequest, room: Room) -> dict[str, Any]:
    clock = clocks.of(room)
    return _link(request, room) | {
        "id": room.pk,
        "game": room.game,
        "rules": room.rules.options(),
        "rated": room.is_rated,
        "clock": clock._asdict() if clock else None,
        "names": names.of(room),
        "open_seats": [seat.number for seat in room.seated if seat.is_open],
    }


def _link(request: HttpRequest, room: Room) -> dict[str, Any]:
    url = addresses.public(request, reverse("watch", args=[room.watch_token]))
    return {"watch_token": room.watch_token, "watch_url": url}
