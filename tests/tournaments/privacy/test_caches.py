import gzip
import pickle
from pathlib import Path

import pytest

from tests.release.visitor import Visitor


class TouchesAFile:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_an_answer_is_private_to_caches_unless_it_says_otherwise(api, visit):
    pk = api.create(bots=["tidy", "heavy"])["id"]
    browser, event = visit("organiser"), f"/tournaments/{pk}"
    for path in (f"{event}/", f"{event}/results.xlsx", f"/api/v1{event}/marks.csv", "/missing/"):
        assert browser.get(path)["Cache-Control"] == "private, no-cache", path
    assert "no-store" in browser.get("/account/")["Cache-Control"]


@pytest.mark.slow
def test_what_another_application_writes_to_redis_is_neither_run_nor_sent(
    new_site, redis, tmp_path
):
    site = new_site(REDIS_URL=redis.url).serve()
    page, store = Visitor(site).open("/"), redis.client()
    (key,) = store.keys("doublesix:pages*")
    own = store.get(key)
    assert Visitor(site).open("/") == page
    assert store.get(key) == own
    signature, details, _gzipped = own.split(b"\n", 2)
    replaced = b"\n".join([signature, details, gzip.compress(b"Not ours")])
    for foreign in (pickle.dumps(TouchesAFile(tmp_path / "ran")), replaced, b"7"):
        store.set(key, foreign)
        assert Visitor(site).open("/") == page
        assert store.get(key) != foreign
    assert not (tmp_path / "ran").exists()
