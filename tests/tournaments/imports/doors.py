"""The ways into an import. Each takes a file and flags, and returns the four counts."""

import argparse
import gc
import io
import re
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import fields
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.files import Columns
from doublesix.commands import import_
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments import questions
from tournaments.imports import importing
from tournaments.imports.batches import Destination
from tournaments.imports.changes import Policy
from tournaments.imports.sources import LeagueReader


def store(league, text, name="night.csv", answer=None, fresh=False, **flags):
    """Imports without a door, and returns the report. `answer` is the choice for any question."""

    def given(kind):
        return kind(
            **{each.name: flags.pop(each.name) for each in fields(kind) if each.name in flags}
        )

    columns, to, policy, answers = given(Columns), given(Destination), Policy(**flags), {}
    while True:
        try:
            with questions.answered_by(questions.Caller(answers)):
                _found, batch = LeagueReader(league, text.encode(), name, columns, to).read(
                    fresh=fresh
                )
                return importing.store(league, batch, None, policy)
        except questions.Unanswered as unanswered:
            if answer is None or unanswered.questions[0].field_name in answers:
                raise
            answers |= {each.field_name: str(answer) for each in unanswered.questions}


def counts(report):
    return tuple(report.counts.values())


def send(api, text, name="night.csv", status=202, **choices):
    file = SimpleUploadedFile(name, text.encode() if isinstance(text, str) else text)
    answer = api.client.post("/api/v1/leagues/club/imports", {"file": file, **choices})
    assert answer.status_code == status, answer.content
    return f"/leagues/club/imports/{answer.json().get('id')}"


def settled(api, path):
    work()
    return api.get(path)


def confirm(api, path, status=202, **body):
    api.send("POST", f"{path}/confirmation", body, status)
    return settled(api, path)


def by_api(api, text, name, **ticks):
    path = send(api, text, name)
    assert settled(api, path)["preview"]["error"] == ""
    done = confirm(api, path, **ticks)
    assert done["status"] == "done"
    return tuple(done["preview"]["counts"].values())


def by_page(client, text, name, **ticks):
    file = SimpleUploadedFile(name, text.encode())
    url = client.post("/leagues/club/import/", {"file": file}).url
    work()
    press(client.get(url), "Import", **{tick: "on" for tick in ticks if ticks[tick]})
    work()
    page = client.get(url)
    assert "See the table" in page.text
    return tuple(page.context["preview"].counts.model_dump().values())


def run_command(folder, text, name, *flags):
    """Runs `doublesix import` in this process, and returns what it printed."""
    (folder / name).write_text(text)
    parser, printed = argparse.ArgumentParser(), io.StringIO()
    import_.add_arguments(parser)
    args = parser.parse_args([str(folder / name), "--league", "club", *flags])
    try:
        with patch("doublesix.site.migrate"), redirect_stdout(printed), redirect_stderr(printed):
            import_.run(args)
    finally:
        gc.enable()
    return printed.getvalue()


def by_command(folder, text, name, **ticks):
    printed = run_command(folder, text, name, *(f"--{tick}" for tick in ticks if ticks[tick]))
    found = re.search(r"(\d+) added, (\d+) changed, (\d+) removed, (\d+) unchanged", printed)
    return tuple(map(int, found.groups()))
