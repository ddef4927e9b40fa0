"""Presses a page's buttons in a real browser."""


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()
