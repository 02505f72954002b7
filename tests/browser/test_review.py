from playwright.sync_api import expect

from tests.browser.steps import scroll_to_chart


def test_a_reader_has_a_match_reviewed(page, site, tmp_path):
    record = tmp_path / "night.dom"
    site.run("play", "random", "tidy", "--matches", 1, "--seed", 1, "--record", record)
    site.run("import", record, "--league", "Club", "--public")
    page.goto(f"{site.url}/matches/1/")
    page.get_by_role("button", name="Review the moves").click()
    expect(page.locator("#losses dt")).to_have_text(["random", "tidy"])
    careless, careful = map(float, page.locator("#losses dd").all_text_contents())
    assert careless > careful
    scroll_to_chart(page)
    expect(page.locator("#outlook .scatterlayer .point").first).to_be_visible()

    page.set_viewport_size({"width": 360, "height": 700})
    page.wait_for_function("() => document.querySelector('#outlook .main-svg').clientWidth < 360")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("#outlook .plot")).to_have_css("height", "260px")
    page.set_viewport_size({"width": 1280, "height": 720})

    def remarks(hand):
        by_frame = page.request.get(f"{site.url}/matches/1/replay/?hand={hand}").json()["remarks"]
        return [remark for each in by_frame.values() for remark in each]

    def mistakes(hand):
        return [remark["text"] for remark in remarks(hand) if remark["is_mistake"]]

    worst = max(page.locator("#hand option").all_text_contents(), key=lambda h: len(mistakes(h)))
    assert 0 < len(mistakes(worst)) < len(remarks(worst))
    page.get_by_label("Hand", exact=True).select_option(worst)
    expect(page.locator("#moves .remark")).to_have_text([each["text"] for each in remarks(worst)])
    expect(page.locator("#moves .mistake")).to_have_text(mistakes(worst))
    expect(page.locator("#unreviewed")).to_be_hidden()

    page.goto(f"{site.url}/players/1/")
    expect(page.locator("#loss")).to_contain_text(f"{careless:.2f}")


def test_asking_for_a_review_keeps_the_readers_place(page, site, tmp_path):
    record = tmp_path / "night.dom"
    site.run("play", "random", "tidy", "--matches", 1, "--seed", 1, "--record", record)
    site.run("import", record, "--league", "Club", "--public")
    page.goto(f"{site.url}/matches/1/replay/#game=1&hand=2&move=3")
    expect(page.get_by_label("Hand", exact=True)).to_have_value("2")
    page.get_by_role("button", name="Review the moves").click()
    expect(page.locator("#outlook")).to_be_visible()
    assert page.get_by_label("Hand", exact=True).input_value() == "2"
    assert page.locator("#slider").input_value() == "3"


def test_a_match_without_a_decision_says_so_and_lists_no_losses(page, site, tmp_path):
    record = tmp_path / "night.dom"
    one_move = ["--game", "block", "--rule", "hand-size=1", "--hands", 1, "--seed", 1]
    site.run("play", "random", "tidy", *one_move, "--record", record)
    site.run("import", record, "--league", "Club", "--public")
    page.goto(f"{site.url}/matches/1/")
    page.get_by_role("button", name="Review the moves").click()
    expect(page.locator("#unreviewed")).to_be_visible()
    expect(page.locator("#losses")).to_have_count(0)
