"""A seat's name, and the links that a room's opener hands out."""

from typing import Any

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, StrictInt

from tournaments.rooms import guests, opening
from tournaments.rooms.web.api import RoomSeatOut, SeatAuth, SeatRequest, seat_out
from tournaments.web.api.requests import Body

router = Router(tags=["rooms"])


class SeatNameIn(Body):
    name: str


class RoomLinkIn(Body):
    seat: StrictInt = Field(description="The friend's seat.")


class RoomLinksOut(BaseModel):
    seats: list[RoomSeatOut]


@router.put("/rooms/{int:id}/name", auth=SeatAuth(), response=RoomSeatOut)
def name_seat(request: SeatRequest, id: int, body: SeatNameIn) -> dict[str, Any]:
    """Say what your seat is called."""
    guests.rename(request.auth, body.name)
    return seat_out(request, request.auth)


@router.get("/rooms/{int:id}/links", auth=SeatAuth(), response=RoomLinksOut)
def get_room_links(request: SeatRequest, response: HttpResponse, id: int) -> dict[str, Any]:
    """List the seats of your friends who have yet to come. Only a room's opener has any."""
    response["Cache-Control"] = "no-store"
    return {"seats": [seat_out(request, guest) for guest in opening.invitations(request.auth)]}


@router.post("/rooms/{int:id}/links", auth=SeatAuth(), response=RoomSeatOut)
def renew_room_link(request: SeatRequest, id: int, body: RoomLinkIn) -> dict[str, Any]:
    """Give a friend who has yet to come a new token. The old one stops working."""
    return seat_out(request, guests.renew_link(request.auth, body.seat))
