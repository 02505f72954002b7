def test_an_answer_is_private_to_caches_unless_it_says_otherwise(api, visit):
    pk = api.create(bots=["tidy", "heavy"])["id"]
    browser, event = visit("organiser"), f"/tournaments/{pk}"
    for path in (f"{event}/", f"{event}/results.xlsx", f"/api/v1{event}/marks.csv", "/missing/"):
        assert browser.get(path)["Cache-Control"] == "private, no-cache", path
    assert "no-store" in browser.get("/account/")["Cache-Control"]
