"""What an organiser does at the start of several stories."""


def new_tournament(page, site):
    page.goto(site.sign_in_link)
    page.get_by_role("link", name="New league").click()
    page.get_by_label("Name").fill("Club")
    page.get_by_role("button", name="Create the league").click()
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Name").fill("Cup")
    page.get_by_label("Game", exact=True).select_option("block")


def start(page):
    page.get_by_role("button", name="Create the tournament").click()
    page.get_by_role("button", name="Start").click()
