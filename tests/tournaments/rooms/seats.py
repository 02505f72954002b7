"""Playing in rooms through the API, for tests."""

from django.test import Client

from tests.tournaments.club import Api


class Chair(Api):
    """Whoever holds one seat's token."""

    def __init__(self, room, token):
        super().__init__()
        self.room, self.token = room, token
        self.client = Client(headers={"Authorization": f"Bearer {token}"})

    def look(self, status=None):
        return self.get(f"/rooms/{self.room}", status)

    def post(self, what, body=None, status=None):
        return self.send("POST", f"/rooms/{self.room}/{what}", body, status)

    def move(self, state, status=None):
        return self.post(
            "moves", {"step": state["step"], "move": state["view"]["legal"][0]}, status
        )

    def record(self):
        return self.client.get(f"/api/v1/rooms/{self.room}/record").text


def chairs_of(room):
    return {s["seat"]: Chair(room["id"], s["token"]) for s in room["seats"] if s["token"]}


def open_room(seats=("person", "tidy"), game="block", by=None, **body):
    body = {"game": game, "seats": seats, "rules": {"target": 20}} | body
    return chairs_of((by or Api()).send("POST", "/rooms", body, 201))


def play_out(chairs):
    """Make each person's first legal move until the end, and return the last answer."""
    state = next(iter(chairs.values())).look()
    while state["status"] == "playing":
        chair = chairs[state["turn"]]
        state = chair.move(state if state["view"]["legal"] else chair.look())
    return state
