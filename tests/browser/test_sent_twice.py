import pytest
from playwright.sync_api import expect

from tests.costly_visitors import launcher_with_a_slow_league, query, signed_in


@pytest.mark.thorough
def test_a_double_click_on_a_slow_form_goes_on_by_itself(new_site, page, tmp_path):
    site, gate = new_site(), tmp_path / "gate"
    site.launcher = launcher_with_a_slow_league(gate)
    session = signed_in(site.serve("--workers", "0")).cookies["sessionid"]
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto(f"{site.url}/leagues/new/")
    page.locator("[name=name]").fill("Slow")
    try:
        page.locator("main form").evaluate(
            "form => { form.submit(); setTimeout(() => form.submit(), 500); }"
        )
        expect(page.get_by_text("still working on the first copy")).to_be_visible()
    finally:
        gate.touch()
    expect(page).to_have_url(f"{site.url}/leagues/slow/")
    assert query(site, "SELECT name FROM tournaments_league") == [("Slow",)]
