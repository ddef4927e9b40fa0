"""The Projector in dicebox.html, where a real reload closes the teacher's folder with her settings."""

from playwright.sync_api import expect

from dicebox.classroom import house_settings
from tests.host.platforms.browser.driver import START_MS
from tests.support import school


def test_a_roll_and_a_game_in_teams_outlive_a_reload_and_a_change_of_language(driver):
    with driver.editing() as db:
        school.build(db, turns=200, pupils=school.children(3), weeks=1)
        house_settings.remember(db, {"dice": "4d10", "rounds": "12", "sign": "colon", "language": "es"})
    driver.open_tab(with_folder=True)
    driver.tab.set_viewport_size({"width": 1024, "height": 768})
    page = driver.page
    driver.follow("Projector")
    expect(page.locator("#total")).to_contain_text("Nuestra clase lleva")
    page.get_by_role("button", name="Ver las jugadas").click()
    expect(page.locator(".moves")).to_be_visible()
    moves = page.locator(".moves").inner_text()
    driver.reload()
    expect(page.locator(".moves")).to_have_text(moves, use_inner_text=True, timeout=START_MS)
    driver.refresh(driver.choose_folder)
    driver.expect_saving_in(driver.folder)

    driver.follow("All-Play in teams", "7", "Start")
    page.get_by_role("button", name="¡Pizarras arriba!").click()
    for _ in range(6):
        page.locator(".choices button").first.click()
    expect(page.locator("#headline")).to_contain_text("Equipo 7")
    shown = page.locator("#stage").inner_text()
    driver.reload()
    expect(page.locator("#stage")).to_have_text(shown, use_inner_text=True, timeout=START_MS)
    driver.refresh(lambda: page.get_by_label("Language").select_option("en"))
    page.locator(".choices .wrong").first.click()
    page.get_by_role("button", name="Show the answers").click()
    expect(page.locator(".results .same")).to_have_count(5)
    expect(page.locator("#headline")).to_contain_text("Roll 1 of 14")
    expect(page.get_by_role("button", name="Roll")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator("#stage:fullscreen")).to_be_visible()
