"""A worker may finish between any two of a page's queries. The page must still catch up."""

import re
from itertools import count

import pytest
from django.db import connection

from tests.tournaments.club import FIRST, RECORDS
from tests.tournaments.worker import claim, work
from tournaments.bots import checks
from tournaments.jobs import queue
from tournaments.models import Job


def settled_pages(client, queue_work):
    """What the page comes to show, with the work done before each of its queries in turn."""
    for moment in count():
        path, queries = queue_work(moment), count()

        def interrupt(execute, *query, moment=moment, queries=queries):
            if next(queries) == moment:
                work()
            return execute(*query)

        with connection.execute_wrapper(interrupt):
            page = client.get(path).text
        if next(queries) <= moment:
            assert moment > 5
            return
        if seen := re.search(r'"Seen-Revision": "(\d*)"', page):
            page = client.get(path, headers={"Seen-Revision": seen[1]}).text or page
        yield page


@pytest.mark.slow
def test_a_match_comes_to_show_that_its_record_was_refused(api, visit):
    pk = api.start()
    api.play_out(pk)
    match, record = api.matches(pk)[0], (RECORDS / "refused-revoke.dom").read_text()

    def send_record(_moment):
        api.put(match, record=record, revision=match["revision"], reason="The real record")
        return f"/matches/{match['id']}/"

    for page in settled_pages(visit("scorer"), send_record):
        assert "passed while holding" in page
        assert "with the referee" not in page


@pytest.mark.slow
def test_a_bot_comes_to_show_its_rating(api, client, short_ladder, monkeypatch):
    monkeypatch.setattr("tournaments.bots.ladders.HOUSE_BOTS", ["random"])

    def upload(moment):
        api.upload(FIRST, name=f"bot{moment}")
        check = claim(kind=Job.Kind.CHECK)
        queue.finish(check, checks.check(check.target))
        return f"/bots/bot{moment}/"

    for page in settled_pages(client, upload):
        assert 'id="rating"' in page
