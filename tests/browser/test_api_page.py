from playwright.sync_api import expect


def test_the_openapi_page_needs_no_other_host(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/api/v1/docs")
    page.get_by_text("/api/v1/matches/{id}/result").click()
    expect(page.get_by_text("A record returns 202")).to_be_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
