"""Tests of tooltip placement during a lesson."""


def test_selected_tile_tooltip_avoids_instruction_panel_and_target(tutorial_driver):
    tutorial_driver.start_lesson("tiles").advance_to_step("Play this tile")
    tile = tutorial_driver.controller.target_key
    tutorial_driver.click_target()
    tutorial_driver.hover(tile, tooltip=True)
    protected_rects = [
        tutorial_driver.get_hotspot(key).rect
        for key in (("note",), tutorial_driver.controller.target_key)
    ]
    assert tutorial_driver.app.tooltip_rect.collidelist(protected_rects) == -1
