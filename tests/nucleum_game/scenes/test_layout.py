"""Layout tests of every menu at each window size, with the widest names."""

import pytest

from tests.nucleum_game.scenes.test_results import show_stub_results
from tests.support.scenes import WIDEST_NAMES, click_hotspots, create_match

ROWS = [(f"Energized buildings, kind {row}", "vp", (128, 9, 0, -12)) for row in range(12)]


def visit_menus(driver, data_directory):
    """Open each menu scene, yielding its name."""
    yield "first title"
    click_hotspots(driver, "load")
    yield "no saves"
    driver.app.navigator.show_match(create_match(WIDEST_NAMES))
    click_hotspots(driver, "menu")
    yield "menu"
    click_hotspots(driver, "save_as")
    yield "save as"
    driver.type_text("W" * 40)
    click_hotspots(driver, "save", "settings")
    driver.advance_time(20)
    yield "settings"
    (data_directory / "saves" / "holiday.nucleum").write_text("not a save")
    click_hotspots(driver, "back", "load")
    yield "load"
    click_hotspots(driver, ("delete", data_directory / "saves" / f"{'w' * 40}.nucleum"))
    yield "delete"
    driver.app.navigator.show_title()
    yield "title"
    click_hotspots(driver, "new")
    yield "setup"
    for winners in ([0], [0, 1, 2, 3]):
        show_stub_results(driver, ROWS, winners, WIDEST_NAMES)
        driver.wait_until_idle()
        yield "results"
    click_hotspots(driver, "again")
    yield "full setup"


@pytest.mark.parametrize(
    ("size", "pixel_ratio"),
    [((1280, 650), 1), ((1920, 1080), 1), ((1280, 720), 1.5), ((1920, 1080), 2)],
    ids=["1280x650", "1920x1080", "150%", "3840x2160"],
)
@pytest.mark.usefixtures("language")
def test_menu_text_fits_and_controls_are_clickable(start_app, data_directory, size, pixel_ratio):
    driver = start_app(size, pixel_ratio)
    for screen in visit_menus(driver, data_directory):
        assert driver.find_text_layout_errors() == [], screen
        assert driver.get_clickable_keys(), screen
        for key in driver.get_clickable_keys():
            driver.find_hit_position(key)
            assert driver.get_hotspot(key).rect == driver.get_hotspot(key).unclipped_rect, (
                screen,
                key,
            )
