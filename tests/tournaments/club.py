"""Running a club through the API, for tests."""

from copy import copy
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.functions import Now
from django.test import Client

from tests.tournaments.worker import work
from tournaments import questions
from tournaments.accounts import users
from tournaments.models import Job

RECORDS = Path(__file__).parents[1] / "engine" / "records"

FIRST = 'def play(view):\n    return view["legal"][0]\n'
HEAVIEST = 'def play(view):\n    return max(view["legal"], key=lambda m: sum(m.get("tile", [])))\n'
SLEEPS = 'import time\ndef play(view):\n    time.sleep(8)\n    return view["legal"][0]\n'
CRASHES = "def play(view):\n    return 1 / 0\n"


def names(count):
    return [f"P{number}" for number in range(1, count + 1)]


def confirmed():
    """Answers the questions of features that a test calls directly: `with confirmed():`."""
    return questions.answered_by(questions.Caller({}, confirms_all=True))


def refit():
    """Do all that is due, without waiting out the rests between refits."""
    paced = Job.objects.filter(priority=Job.Priority.REFIT)
    while paced.update(due_at=Now()):
        work()
        assert not list(paced.exclude(error="").values_list("error"))


class Api:
    def __init__(self, user=None):
        headers = {"Authorization": f"Bearer {users.new_token(user)}"} if user else {}
        self.client = Client(headers=headers)
        self.confirms = False

    @property
    def confirming(self):
        """The same caller, who sends `confirm=true` with each request."""
        other = copy(self)
        other.confirms = True
        return other

    def send(self, method, path, body=None, status=None):
        """The answer's JSON, if it has the status given, or by default any success."""
        call = getattr(self.client, method.lower())
        if self.confirms and method != "GET":
            path += "&confirm=true" if "?" in path else "?confirm=true"
        answer = call(f"/api/v1{path}", body, content_type="application/json")
        assert answer.status_code in ([status] if status else range(200, 300)), answer.content
        return None if answer.status_code == 204 else answer.json()

    def get(self, path, status=None):
        return self.send("GET", path, status=status)

    def create(self, entrants=("Ana", "Ben"), status=None, **plan):
        plan = {"name": "Cup", "format": "round-robin", "game": "block"} | plan
        if "bots" not in plan:
            plan["entrants"] = entrants
        return self.send("POST", "/leagues/club/tournaments", plan, status)

    def start(self, *args, **plan):
        pk = self.create(*args, **plan)["id"]
        self.next_round(pk)
        return pk

    def next_round(self, pk, status=None):
        return self.send("POST", f"/tournaments/{pk}/rounds", status=status)

    def status(self, pk):
        return self.get(f"/tournaments/{pk}")["status"]

    def matches(self, pk, status=None):
        items = self.get(f"/tournaments/{pk}/matches?limit=1000")["items"]
        return [match for match in items if status in (None, match["status"])]

    def table(self, pk, query=""):
        return self.get(f"/tournaments/{pk}/standings?limit=1000&{query}")["items"]

    def put(self, match, status=None, **result):
        return self.send("PUT", f"/matches/{match['id']}/result", result, status)

    def withdraw(self, pk, name, status=None):
        return self.send("POST", f"/tournaments/{pk}/withdrawals", {"name": name}, status)

    def again(self, match):
        return self.get(f"/matches/{match['id']}")

    def upload(self, content, name="mine", game="block", filename="mine.py", status=201):
        file = SimpleUploadedFile(filename, content.encode() if type(content) is str else content)
        answer = self.client.post("/api/v1/bots", {"name": name, "game": game, "file": file})
        assert answer.status_code == status, answer.content
        return answer.json()

    def play_out(self, pk):
        """Enter results until none is due. The name that sorts first always wins."""
        while ready := self.matches(pk, "ready"):
            for match in ready:
                best = min(match["sides"])
                self.put(match, scores=[100 if side == best else 50 for side in match["sides"]])
