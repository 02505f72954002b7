"""A person in a room of a real site, for tests and benchmarks."""

import json
import urllib.request

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Guest:
    """Opens a room, and takes its first seat."""

    def __init__(self, url, game, seats, rules):
        self.url, self.headers = url, {"Content-Type": "application/json"}
        room = json.loads(self.send("POST", "", {"game": game, "seats": seats, "rules": rules}))
        self.room = f"/{room['id']}"
        self.headers["Authorization"] = f"Bearer {room['seats'][0]['token']}"

    def send(self, method, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        address = f"{self.url}/api/v1/rooms{path}"
        request = urllib.request.Request(address, data, self.headers, method=method)
        with _OPENER.open(request, timeout=60) as answer:
            return answer.read()

    def my_turn(self):
        """The room, if it is this seat's turn or the match is over."""
        state = json.loads(self.send("GET", self.room))
        return state if state["turn"] in (0, None) else None

    def move(self, state):
        body = {"step": state["step"], "move": state["view"]["legal"][0]}
        return json.loads(self.send("POST", f"{self.room}/moves", body))
