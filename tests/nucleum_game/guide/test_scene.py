"""Tests of opening, navigating and closing the guide."""

from random import Random

import pytest
from pygame import Vector2

from nucleum_game import guide
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.guide.entries import Chapter, Guide, GuideEntry, parse_markup
from nucleum_game.guide.scene import GuideScene
from nucleum_game.ui.tooltip import HELP_BUTTON_KEY
from rules.nucleum import tasks
from tests.support.driver import Driver
from tests.support.nucleum_mouse import choose_move_batch

RUHR = ("coal", "Ruhr")


def get_open_topic(driver):
    return driver.app.scene.topic if isinstance(driver.app.scene, GuideScene) else None


def find_link_key(driver, target_topic):
    return next(
        key for key in driver.get_clickable_keys() if key[0] == "link" and key[2] == target_topic
    )


@pytest.fixture
def table_driver(open_nucleum_table):
    driver = open_nucleum_table(2)
    while not isinstance(driver.match.state.tasks[-1], tasks.Turn):
        driver.match.play_moves(choose_move_batch(driver.match.state, Random(1)))
    driver.wait_until_idle()
    return driver


@pytest.fixture
def guide_driver():
    driver = Driver()
    driver.app.navigator.show_title()
    guide.open_guide(driver.app.context, FRONTENDS["nucleum"].guide)
    return driver


def test_f1_toggles_hovered_entry_or_player_aid(table_driver):
    for target, expected in ((RUHR, "coal"), (("recharge",), "recharge"), (("menu",), "aid")):
        table_driver.hover(target)
        table_driver.press_keys("f1")
        assert get_open_topic(table_driver) == expected
        table_driver.press_keys("f1")
        assert get_open_topic(table_driver) is None


def test_f1_opens_focused_entry(table_driver):
    table_driver.hover(RUHR)
    for _ in range(30):
        table_driver.press_keys("tab")
        table_driver.app.render_frame()
        if table_driver.app.pointer.focused == ("recharge",):
            break
    table_driver.press_keys("f1")
    assert get_open_topic(table_driver) == "recharge"


def test_tooltip_guide_link_is_reachable_by_mouse(table_driver):
    keys_by_kind = {
        hotspot.key[0]: hotspot.key
        for hotspot in table_driver.get_hotspots()
        if hotspot.tooltip and hotspot.rect
    }
    for key in filter(table_driver.app.scene.get_help_action, keys_by_kind.values()):
        table_driver.hover(Vector2(1, 1))
        table_driver.hover(key, tooltip=True)
        start, end = (
            Vector2(table_driver.mouse_position),
            Vector2(table_driver.get_hotspot(HELP_BUTTON_KEY).rect.center),
        )
        for step in range(1, 11):
            table_driver.advance_time(0.1)
            table_driver.hover(start.lerp(end, step / 10))
        table_driver.advance_time(3)
        table_driver.click(end)
        assert get_open_topic(table_driver) == FRONTENDS["nucleum"].guide.find_topic(
            table_driver.match.state, key
        )
        table_driver.press_keys("escape")
    assert len(keys_by_kind) > 10


def test_tooltip_does_not_cover_hand(table_driver):
    hand = [hotspot for hotspot in table_driver.get_hotspots() if hotspot.key[0] == "hand"]
    assert len(hand) == 5
    for tile in hand:
        table_driver.hover(Vector2(1, 1))
        table_driver.hover(tile.key, tooltip=True)
        for overlay_rect in (
            table_driver.app.tooltip_rect,
            table_driver.get_hotspot(HELP_BUTTON_KEY).rect,
        ):
            assert overlay_rect.collidelist([hotspot.rect for hotspot in hand]) == -1


def test_guide_shortcut_is_not_typed_into_search(table_driver):
    table_driver.type_text("h")
    assert (get_open_topic(table_driver), table_driver.app.scene.search_results) == ("aid", [])
    table_driver.type_text("hand")
    assert get_open_topic(table_driver) == "tiles"


def test_menu_opens_guide(table_driver):
    table_driver.click(("menu",))
    table_driver.click(("guide",))
    assert get_open_topic(table_driver) == "aid"
    table_driver.press_keys("escape")
    assert table_driver.has_text("Resume")


def test_links_navigate_and_back_returns(guide_driver):
    guide_driver.click(find_link_key(guide_driver, "energize"))
    guide_driver.click(find_link_key(guide_driver, "coal"))
    assert guide_driver.has_text("Ruhr")
    guide_driver.click(("back",))
    assert get_open_topic(guide_driver) == "energize"
    guide_driver.press_keys("backspace")
    assert get_open_topic(guide_driver) == "aid"
    assert ("back",) not in guide_driver.get_clickable_keys()


def test_wrapped_and_adjacent_links_have_correct_targets(guide_driver):
    body = [parse_markup("[" + "long link " * 20 + "](b) [next](c) {name}", name="[typed](d)")]
    entries = [GuideEntry(name, "help", name, "", body) for name in "abc"]
    guide_driver.app.push_scene(
        GuideScene(guide_driver.app.context, Guide("Game", [Chapter("All", entries)]))
    )
    links = [hotspot.key[2] for hotspot in guide_driver.get_hotspots() if hotspot.key[0] == "link"]
    assert links == ["b", "b", "c"]
    assert guide_driver.has_text("[typed](d)")


def test_incremental_search_adds_one_history_entry(guide_driver):
    guide_driver.type_text("Ürb")
    assert get_open_topic(guide_driver) == "urbanize"
    guide_driver.press_keys("ctrl+a")
    guide_driver.type_text("coal")
    assert get_open_topic(guide_driver) == "coal"
    assert guide_driver.find_text_layout_errors() == []
    guide_driver.type_text("zzzzz")
    assert guide_driver.has_text("Nothing found")
    guide_driver.press_keys("escape")
    assert guide_driver.has_text("Type to search")
    guide_driver.click(("back",))
    assert get_open_topic(guide_driver) == "aid"


def test_keyboard_reaches_chapter_entry_link_and_close(guide_driver):
    def activate_matching_hotspot(predicate):
        for _ in range(80):
            guide_driver.press_keys("tab")
            guide_driver.app.render_frame()
            if predicate(guide_driver.app.pointer.focused):
                return guide_driver.press_keys("return")
        raise AssertionError("no focused key satisfies `predicate` after 80 Tab presses")

    activate_matching_hotspot(lambda key: key == ("chapter", 5))
    activate_matching_hotspot(lambda key: key == ("entry", "fulfil"))
    activate_matching_hotspot(lambda key: key[0] == "link" and key[2] == "contract-list")
    for _ in range(4):
        activate_matching_hotspot(lambda key: key == ("scroll", "down"))
    assert guide_driver.has_text("C50")
    activate_matching_hotspot(lambda key: key == ("back",))
    assert get_open_topic(guide_driver) == "fulfil"
    activate_matching_hotspot(lambda key: key == ("close",))
    assert get_open_topic(guide_driver) is None


@pytest.mark.parametrize(
    ("button_index", "expected_text"), [(1, "On your turn, do one"), (2, "Each round")]
)
def test_title_guide_button_prompts_for_game(button_index, expected_text):
    driver = Driver()
    driver.app.navigator.show_title()
    driver.click(("guide",))
    driver.click(("dialog", button_index))
    assert driver.has_text(expected_text)
