"""Steps that several stories share."""

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def sign_in(page, link):
    page.goto(link)
    page.get_by_role("main").get_by_role("button").last.click()
    page.wait_for_url(lambda url: "/sign-in/" not in url)


def allow_network_errors(page):
    """For a test that breaks the network, or is refused, on purpose."""
    expected = ("Failed to load resource", "htmx:", "Response Status Error Code")
    page.errors[:] = [error for error in page.errors if not any(map(error.count, expected))]


def new_tournament(page, site):
    sign_in(page, site.sign_in_link)
    page.get_by_role("link", name="New league").click()
    page.get_by_label("Name").fill("Club")
    page.get_by_role("button", name="Create the league").click()
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Name").fill("Cup")
    page.get_by_label("Game", exact=True).select_option("block")


def start(page):
    page.get_by_role("button", name="Create the tournament").click()
    page.get_by_role("button", name="Start").click()


def scroll_to_chart(page):
    """Plotly loads only then. It is one step, since an update may replace the chart at any time."""
    page.wait_for_function("""() => {
        const chart = document.querySelector("[data-figure]");
        chart?.scrollIntoView();
        return Boolean(chart);
    }""")
