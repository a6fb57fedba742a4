"""Tests of the log panel at the reduced height that it has during a lesson."""


def test_expanded_baron_reasons_scroll_into_view(tutorial_driver):
    tutorial_driver.start_lesson("baron").advance_to_step("Those are the rules")
    reason_hotspots = [
        hotspot
        for hotspot in tutorial_driver.app.input_dispatcher.hotspots
        if hotspot.key[:3] == ("log", 2, 3)
    ]
    line = tutorial_driver.controller.view.log_formatter.entries[2].lines[3]
    assert len(reason_hotspots) == 1 + len(line.reasons) > 2
    assert all(hotspot.rect.h >= hotspot.unclipped_rect.h - 1 for hotspot in reason_hotspots)
