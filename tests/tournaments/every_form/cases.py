"""Every form on the site: who sends it, from where, what is right to type and what is wrong."""

from typing import NamedTuple

PASSWORD = "a long enough phrase"
RESULTS = b"a,b,score_a,score_b\nAna,Ben,1,2\n"
LONG = "x" * 101
NEW_PASSWORD = {"new_password1": "another long phrase", "new_password2": "another long phrase"}


class Case(NamedTuple):
    """`wrong` replaces some of `right`. A tuple is a file. `first` are the steps to the form."""

    who: str
    path: str
    button: str
    right: dict | None = None
    wrong: dict | None = None
    first: tuple = ()


ORGANISE, DESK, HALL = (f"/tournaments/{{running}}/{tab}/" for tab in ("organise", "desk", "hall"))
LEAGUE = "/leagues/club"
CASES = [
    Case(
        "nobody",
        "/sign-in/",
        "Sign in",
        {"username": "known", "password": PASSWORD},
        {"password": "no"},
    ),
    Case("nobody", "{sign_in_link}", "Sign in as"),
    Case(
        "nobody",
        "/sign-up/",
        "Create",
        {
            "username": "new",
            "email": "new@example.org",
            "password1": PASSWORD,
            "password2": PASSWORD,
        },
        {"password2": "no"},
    ),
    Case("nobody", "/password/", "Send me", {"email": "known@example.org"}, {"email": "known@"}),
    Case("nobody", "{reset_link}", "Set the", NEW_PASSWORD, {"new_password2": "no"}),
    Case("nobody", "/join/{code}/", "Sign me up", {"name": "Eva", "club": "Sur"}, {"number": LONG}),
    Case(
        "nobody",
        "/join/{code}/",
        "Someone else",
        first=(("Sign me up", {"name": "Ana", "club": "Sur"}),),
    ),
    Case("nobody", "/play/", "Block", {"name": "Eva"}, {"friends": "9"}),
    Case("nobody", "{seat}", "Rematch"),
    Case("nobody", "{seat}", "Review my moves"),
    Case("outsider", "/", "Ask to start"),
    Case("outsider", "{invitation}", "Accept"),
    Case("outsider", "/account/", "Sign out"),
    Case("outsider", "/account/", "Set the", NEW_PASSWORD, {"new_password2": "no"}),
    Case("outsider", "/account/", "Save", {"email": "me@example.org"}, {"email": "me@example"}),
    Case("outsider", "/account/", "New token"),
    Case("owner", "/account/", "Revoke"),
    Case("outsider", "/account/delete/", "Delete my account"),
    Case("owner", "/players/{Ben}/", "This is me"),
    Case("outsider", "/me/", "Withdraw the request"),
    Case("organiser", "/me/", "Yes"),
    Case("player", "/me/", "This is not me"),
    Case("player", "/me/", "Show my leagues together"),
    Case(
        "owner",
        "/bots/new/",
        "Submit",
        {"name": "mine", "game": "block", "file": ("bot.py", b"def play(view): pass")},
        {"game": "draw"},
    ),
    Case("owner", "/bots/mine/", "Compare"),
    Case("owner", "/bots/mine/bench/", "Yes"),
    Case("owner", "/tournaments/{contest}/", "Enter mine"),
    Case("owner", "/tournaments/{contest}/", "Withdraw entered"),
    Case("organiser", "/tournaments/{contest}/marking/", "Add", {"house_bot": "tidy"}),
    Case(
        "owner",
        "/leagues/new/",
        "Create",
        {"name": "Pub", "time_zone": "America/Havana"},
        {"name": LONG},
    ),
    Case("owner", f"{LEAGUE}/settings/", "Save", {"name": "Pub", "win": "3"}, {"loss": "9"}),
    Case("owner", f"{LEAGUE}/remove/", "Yes"),
    Case("organiser", f"{LEAGUE}/", "Dismiss this list"),
    Case(
        "organiser",
        f"{LEAGUE}/divisions/new/",
        "Create the divisions",
        {"season": "Summer", "teams": "Oak; The Oak\nAsh"},
        {"breaks": "Christmas"},
        first=(("Check the list", {"teams": "Oak; The Oak\nAsh"}),),
    ),
    Case(
        "organiser",
        f"{LEAGUE}/seasons/{{ended}}/cups/new/",
        "Create the cup",
        {"name": "Shield"},
        {"name": LONG},
    ),
    Case(
        "organiser",
        "/tournaments/{running}/teams/{Ana}/edit/",
        "Save",
        {"venue": "The Oak", "joining": "Zoe"},
        {"venue": LONG},
    ),
    Case(
        "organiser",
        "/tournaments/{pubs}/teams/{Lion}/transfer/",
        "Save the transfer",
        {"player": "{Leo}", "to": "{Swan}", "date": "2027-01-05"},
        {"date": "1066-10-14"},
    ),
    Case("organiser", f"{LEAGUE}/?season={{to_start}}", "Start the season"),
    Case(
        "organiser",
        f"{LEAGUE}/seasons/{{ended}}/next/",
        "Make the next",
        {"name": "Spring", "starts": "2027-03-01"},
        {"name": "Winter"},
    ),
    Case("organiser", f"{LEAGUE}/members/", "Make a link", {}, {"reusable": "on", "role": "20"}),
    Case("organiser", f"{LEAGUE}/members/", "Save", {"role": "20"}),
    Case("owner", f"{LEAGUE}/members/", "Revoke"),
    Case(
        "organiser",
        f"{LEAGUE}/players/",
        "Merge",
        {"drop": "{Spare}", "keep": "{Ana}"},
        {"drop": "{Ben}"},
    ),
    Case("organiser", f"{LEAGUE}/players/{{Ana}}/edit/", "Save", {"club": "Sur"}, {"name": LONG}),
    Case(
        "organiser",
        f"{LEAGUE}/import/",
        "Preview",
        {"file": ("more.csv", RESULTS)},
        {"file": ("more.csv", b"")},
    ),
    Case(
        "organiser",
        f"{LEAGUE}/import/{{upload}}/",
        "Preview again",
        {"season": "2024"},
        {"tournament": LONG},
    ),
    Case("organiser", f"{LEAGUE}/import/{{upload}}/", "Discard"),
    Case(
        "organiser",
        f"{LEAGUE}/tournaments/new/",
        "Create",
        {"name": "Next", "entrants": "Ana\nBen", "season": "2024"},
        {"rules": "targt=1"},
    ),
    Case("organiser", "/tournaments/{open}/", "Start"),
    Case("organiser", "/tournaments/{groups}/", "Reseat"),
    Case("organiser", "/tournaments/{paired}/", "Pair the next"),
    Case("organiser", "/tournaments/{paired}/desk/", "Pair the next"),
    Case("organiser", "/tournaments/{paired}/undo/", "Yes"),
    Case("organiser", "/tournaments/{open}/remove/", "Yes"),
    Case("organiser", "/tournaments/{open}/settings/", "Save", {"name": "Final"}, {"loss": "9"}),
    Case(
        "organiser",
        "/tournaments/{open}/organise/",
        "Swap",
        {"one": "{Ana}", "other": "{Ben}"},
        {"other": "{Ana}"},
    ),
    Case("organiser", ORGANISE, "Add", {"entrants": "Eva"}, {"entrants": "Eva + Fay"}),
    Case("organiser", ORGANISE, "Withdraw", {"player": "{Ben}"}),
    Case(
        "organiser",
        ORGANISE,
        "Penalise",
        {"player": "{Ben}", "points": "1", "reason": "Late"},
        {"points": "0"},
    ),
    Case("organiser", ORGANISE, "Lift"),
    Case("organiser", "/tournaments/{ladder}/organise/", "Close the ladder"),
    Case("organiser", "/tournaments/{open}/hall/", "Check in"),
    Case("organiser", "/tournaments/{open}/hall/", "Close sign-up"),
    Case("organiser", HALL, "Use this address", {"other": "10.0.0.5:8000"}, {"other": "the hall"}),
    Case("organiser", HALL, "Revoke and reprint", {"table": "1"}),
    Case("organiser", "/matches/{stuck}/", "Try again"),
    Case("organiser", "/matches/{to_play}/room/", "Open the room"),
    Case("organiser", "/matches/{to_play}/room/", "Close the room", first=(("Open the room", {}),)),
    Case(
        "organiser",
        "/matches/{to_play}/rearrange/",
        "Rearrange",
        {"date": "2027-01-05", "venue": "Red Lion"},
        {"date": "0027-01-05"},
    ),
    Case(
        "organiser",
        "/tournaments/{weekly}/breaks/new/",
        "Move the fixtures",
        {"first": "2027-09-14"},
        {"first": "2027-09-15"},
    ),
    Case(
        "organiser",
        "/tournaments/{weekly}/fixtures/new/",
        "Add the fixture",
        {"home": "{Ana}", "away": "{Ben}", "date": "2027-09-16"},
        {"away": "{Ana}"},
    ),
    Case(
        "scorer",
        "/tournaments/{ladder}/log/",
        "Save",
        {"sides": "Ana\nBen", "scores": "104 61", "played_at": "2024-05-01"},
        {"scores": "104"},
    ),
    Case(
        "scorer",
        "/score/save/?game=block",
        "Save",
        {"pad": '{{"id": "1", "game": "block", "sides": [["Ana"], ["Bo"]], "hands": [[100,0]]}}'},
        {"pad": '{{"id": "1", "game": "block", "sides": [["Ana"], []], "hands": [[100, 0]]}}'},
    ),
    Case(
        "scorer",
        "/tournaments/{running}/",
        "Save",
        {"score_0": "100", "score_1": "5"},
        {"score_1": "-5"},
    ),
    Case(
        "scorer",
        "/matches/{to_play}/",
        "Save",
        {"hands": "35 0\n70 0"},
        {"void": "on", "record": "Game: block"},
    ),
    Case("nobody", "{captain}", "Agree"),
    Case("nobody", "{captain}", "Dispute", {"note": "We won"}, {"note": " "}),
    Case(
        "nobody", "{captain}", "Send the report", {"score_0": "0", "score_1": "1"}, {"score_1": "7"}
    ),
    Case("scorer", "/matches/{to_tap}/record/", "Save", {"record": "{record}"}),
    Case("scorer", "/matches/{fixture}/", "Make this report final"),
    Case("scorer", "/matches/{fixture}/", "Save", {"score_0": "1"}, {"score_1": "7"}),
    Case("organiser", "/tournaments/{pubs}/cards/", "Revoke"),
    Case("scorer", DESK, "Confirm 100–0"),
    Case("scorer", DESK, "Restart the clock", {"minutes": "20"}, {"minutes": "900"}),
    Case("scorer", DESK, "Pause"),
    Case("site owner", "/organisers/", "Allow"),
    Case("site owner", "/status/", "Try again"),
]
