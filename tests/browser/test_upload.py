from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import sign_in

FILE = Path(__file__).parents[1] / "analytics" / "results" / "four-players.csv"


def test_a_file_in_doubt_is_settled_previewed_and_imported(page, site):
    sign_in(page, site.sign_in_link)
    site.api("POST", "/leagues", {"name": "Club"})
    page.goto(f"{site.url}/leagues/club/import/")
    page.get_by_label("File").set_input_files(FILE)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="against").last.click()
    expect(page.locator(".counts")).to_contain_text("1 added")
    page.get_by_label("Tournament").fill("Friday")
    page.get_by_label("Tournament").press("Enter")
    expect(page.get_by_text("Into Friday")).to_be_visible()
    assert site.api("GET", "/leagues/club/standings")["count"] == 0
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the table").click()
    expect(page.locator(".standings tbody tr")).to_have_count(4)


def test_an_edited_copy_of_a_file_updates_its_tournament(page, site, tmp_path):
    rows = "Date,Home,Away,Score\n2026-03-14,Ana,Ben,200-145\n2026-03-21,Ben,Cleo,200-90\n"
    first, copy = tmp_path / "Liga 2026.csv", tmp_path / "Liga 2026 (1).csv"
    first.write_text(rows)
    copy.write_text(rows.replace("200-90", "200-99"))
    site.run("import", first, "--league", "Club", "--public")
    sign_in(page, site.sign_in_link)
    page.goto(f"{site.url}/leagues/club/import/")
    page.get_by_label("File").set_input_files(copy)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".counts")).to_contain_text("1 changed")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="See the table")).to_be_visible()
    assert [match["scores"] for match in site.matches(1)] == [[200, 145], [200, 99]]
    assert site.api("GET", "/leagues/club/tournaments")["count"] == 1


def test_a_refused_file_is_put_right_in_the_grid_on_a_phone(page, site, tmp_path):
    file = tmp_path / "night.csv"
    file.write_text("Uno,Otro,X,Y,Took it\nOwls,Foxes,210,285,Owls\nFoxes,Hares,#REF!,90,Foxes\n")
    page.set_viewport_size({"width": 360, "height": 740})
    sign_in(page, site.sign_in_link)
    site.api("POST", "/leagues", {"name": "Club"})
    page.goto(f"{site.url}/leagues/club/import/")
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    roles = {"Uno": "Side 1", "Otro": "Side 2", "X": "Score 1", "Y": "Score 2", "Took it": "Winner"}
    for heading, role in roles.items():
        page.get_by_label(heading, exact=True).select_option(label=role)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Use these columns").click()
    expect(page.locator(".bad-rows")).to_contain_text("Row 3")
    page.get_by_role("button", name="Go on without these rows").click()
    expect(page.locator(".counts")).to_contain_text("1 added")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the table").click()
    expect(page.locator(".standings tbody tr").first).to_contain_text("Owls")
