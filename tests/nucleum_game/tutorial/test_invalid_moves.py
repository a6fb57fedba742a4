"""Tests of the lesson controller's response to input that deviates from the current step."""

import pytest

from nucleum_game.tutorial.lesson_controller import NEXT_BUTTON_KEY
from nucleum_game.tutorial.scenes import LessonListScene
from rules.nucleum import moves


def click_hotspots(driver, *keys):
    for key in keys:
        driver.click(key)
        driver.wait_for_rivals()


INVALID_ATTEMPTS = {
    "nucleum": [
        ("tiles", "industrialist", [("recharge",)], "Press Next when you have read this"),
        ("tiles", "Play this tile", [("recharge",)], "pays best after"),
        ("tiles", "Play this tile", [("hand", 0, "SA2"), ("play",)], "the marked tile"),
        ("tiles", "Play this tile", [("convert", "worker")], "you have all that this step needs"),
        ("tiles", "any order", [("end_turn",)], "would waste something"),
        ("tiles", "any order", [("market", 4)], "in any order. Here, follow"),
        ("railways", "orange and white", [("hand", 0, "T46"), ("play",)], "builds no railway"),
        (
            "railways",
            "orange and white",
            [("hand", 0, "T46"), ("space", "Riesa-Dresden 1")],
            "between Plauen and Chemnitz.",
        ),
        (
            "building",
            "cheapest factory",
            [("piece", 0, "factory 1"), ("site", "Leipzig 3")],
            "A red site costs 2[thaler] more",
        ),
        ("energize", "Dig first", [("site", "Zwickau 1"), ("energize",)], "Dig the mine first"),
        ("energize", "Store", [("store", None), ("store", "confirm")], "Workers make no power"),
        ("contracts", "Its reward", [("take_vp",)], "late in the game"),
        ("recharge", "multiplier", [("milestone", 0)], "scores −3[vp]"),
    ],
    "powergrid": [
        ("auction", "Offer it", [("plant", 4), ("raise", 5), ("bid",)], "Start low"),
        ("auction", "Offer it", [("plant", 6), ("bid",)], "needs what the arrow shows"),
        ("auction", "One rival", [("drop",)], "worth one more"),
        ("auction", "One rival", [("raise", 1), ("bid",)], "is enough"),
        ("fuel", "Buy them", [("done",)], "something to buy"),
        ("fuel", "hybrid", [("fuel", "coal"), ("buy",)], "it costs more now"),
        ("building", "Plan both", [("city", "Köln"), ("build",)], "needs what the arrow shows"),
        ("power", "best set", [("own", 4), ("run",)], "coal that you can save"),
        ("power", "best set", [("own", 13), ("run",)], "leaves cities dark"),
        ("ending", "Build one more", [("done",)], "something to buy"),
    ],
}


@pytest.mark.parametrize(
    ("game", "lesson_name", "step_text", "keys", "expected_feedback"),
    [(game, *attempt) for game, attempts in INVALID_ATTEMPTS.items() for attempt in attempts],
)
def test_invalid_move_shows_feedback_and_leaves_state_unchanged(
    tutorial_driver, game, lesson_name, step_text, keys, expected_feedback
):
    controller = (
        tutorial_driver.start_lesson(lesson_name, game).advance_to_step(step_text).controller
    )
    index, digest = controller.step_index, tutorial_driver.app.navigator.match.state.digest()
    click_hotspots(tutorial_driver, *keys)
    assert tutorial_driver.has_text(expected_feedback)
    assert tutorial_driver.find_text_layout_errors() == []
    assert not tutorial_driver.app.dialogs
    assert (controller.step_index, tutorial_driver.app.navigator.match.state.digest()) == (
        index,
        digest,
    )
    tutorial_driver.finish_step()
    assert not tutorial_driver.has_text(expected_feedback)


def test_undo_and_redo_update_lesson_step(tutorial_driver):
    controller = (
        tutorial_driver.start_lesson("building").advance_to_step("Industrialize costs").controller
    )
    tutorial_driver.press_keys("ctrl+z")
    assert tutorial_driver.has_text("Build your cheapest factory")
    tutorial_driver.press_keys("ctrl+z")
    assert tutorial_driver.has_text("Play this tile")
    tutorial_driver.press_keys("ctrl+y", "ctrl+y")
    assert tutorial_driver.has_text("Industrialize costs")
    tutorial_driver.finish_lesson()
    assert controller.step is None


def test_dragged_tile_with_wrong_orientation_shows_feedback(tutorial_driver):
    space = ("space", "Plauen-Chemnitz 1")
    controller = (
        tutorial_driver.start_lesson("railways").advance_to_step("orange and white").controller
    )
    tutorial_driver.start_drag(controller.target_key)
    tutorial_driver.hover(space)
    assert controller.target_key == space
    tutorial_driver.scroll_wheel(1)
    assert tutorial_driver.has_text("Turn it round")
    tutorial_driver.release_mouse_button()
    assert tutorial_driver.has_text("neither end touches")
    tutorial_driver.drag(controller.target_key, space)
    assert tutorial_driver.has_text("Both ends match")


def test_target_leads_back_after_each_deviation(tutorial_driver):
    controller = (
        tutorial_driver.start_lesson("building").advance_to_step("cheapest factory").controller
    )
    piece, site = ("piece", 0, "factory 1"), ("site", "Leipzig 4")
    for deviation, recovery_target in [
        ([("tab", "income")], ("tab", "buildings")),
        ([("seat", 1)], ("cancel",)),
        ([("piece", 0, "residence 1")], ("cancel",)),
    ]:
        click_hotspots(tutorial_driver, *deviation)
        assert controller.target_key == recovery_target
        tutorial_driver.click_target()
        assert controller.target_key == piece
    click_hotspots(tutorial_driver, piece, *[("zoom", "plus")] * 3)
    assert controller.target_key == ("zoom", "fit")
    tutorial_driver.click_target()
    assert controller.target_key == site
    tutorial_driver.press_keys("escape")
    tutorial_driver.wait_for_rivals()
    assert controller.target_key == piece
    click_hotspots(tutorial_driver, site, piece)
    assert tutorial_driver.has_text("Industrialize costs")


def test_target_returns_to_required_energize_plan(tutorial_driver):
    controller = tutorial_driver.start_lesson("energize").advance_to_step("Now light").controller
    click_hotspots(tutorial_driver, controller.target_key, ("plan", 1))
    assert controller.target_key == ("plan", 0)


def test_allowed_alternative_is_accepted(tutorial_driver):
    tutorial_driver.start_lesson("tiles").advance_to_step("any order")
    click_hotspots(
        tutorial_driver, ("use", moves.Use("thaler_or_worker", "SA1", 1), moves.TAKE_WORKER)
    )
    assert tutorial_driver.has_text("Now Develop")


def test_hint_refocuses_target_without_bot_request(tutorial_driver):
    controller = tutorial_driver.start_lesson("tiles").advance_to_step("Play this tile").controller
    tutorial_driver.press_keys("tab", "down", "down", "i")
    assert tutorial_driver.focus == controller.target_key == ("hand", 0, "SA1")
    assert tutorial_driver.app.toasts.messages == ["Pick up this tile."]
    assert not tutorial_driver.app.scene.hint.is_pending


def test_step_text_persists_during_rival_turn(tutorial_driver):
    controller = tutorial_driver.start_lesson("baron").advance_to_step("end your turn").controller
    tutorial_driver.click(controller.target_key)
    tutorial_driver.advance_time(0.5)
    assert tutorial_driver.has_text("watch his steps")
    assert tutorial_driver.has_text("Watch your rival's move.")
    assert controller.target_key is None
    tutorial_driver.wait_for_rivals()
    assert tutorial_driver.has_text("He can say why")


def test_back_button_shows_previous_step(tutorial_driver):
    tutorial_driver.start_lesson("tiles")
    click_hotspots(tutorial_driver, NEXT_BUTTON_KEY, ("coach", "back"))
    assert tutorial_driver.has_text("You are an industrialist")


@pytest.mark.usefixtures("language")
def test_lesson_menu_offers_restart_skip_and_exit_but_no_save(tutorial_driver):
    tutorial_driver.start_lesson("tiles").advance_to_step("any order")
    tutorial_driver.click(("menu",))
    assert tutorial_driver.find_text_layout_errors() == []
    assert not {("save_as",), ("export",)} & {*tutorial_driver.get_clickable_keys()}
    click_hotspots(tutorial_driver, ("restart",))
    assert (tutorial_driver.controller.step_index, tutorial_driver.app.navigator.match.history) == (
        0,
        [],
    )
    tutorial_driver.click(("menu",))
    click_hotspots(tutorial_driver, ("skip",))
    assert tutorial_driver.app.navigator.match.lesson_name == "railways"
    tutorial_driver.click(("menu",))
    tutorial_driver.click(("lessons",))
    assert isinstance(tutorial_driver.app.scene, LessonListScene)
    assert tutorial_driver.app.settings.current.lessons_done == ()


@pytest.mark.parametrize(
    ("lesson_name", "step_text", "deviation", "recovery_target"),
    [
        ("auction", "One rival", ("raise", 5), ("raise", -5)),
        ("fuel", "Buy them", ("fuel", "oil"), ("basket", "oil", "minus")),
        ("fuel", "Both plants", ("fuel", "coal"), ("cancel",)),
        ("building", "Plan both", ("city", "Köln"), ("city", "Köln")),
        ("power", "best set", ("own", 4), ("own", 4)),
        ("power", "best set", ("own", 13), ("own", 13)),
    ],
)
def test_target_corrects_power_grid_selection(
    tutorial_driver, lesson_name, step_text, deviation, recovery_target
):
    controller = (
        tutorial_driver.start_lesson(lesson_name, "powergrid").advance_to_step(step_text).controller
    )
    click_hotspots(tutorial_driver, deviation)
    assert controller.target_key == recovery_target
    tutorial_driver.finish_step()


def test_last_power_grid_lesson_ends_with_stated_win(tutorial_driver):
    tutorial_driver.start_lesson("ending", "powergrid").finish_lesson()
    state = tutorial_driver.app.navigator.match.state
    assert (state.scores(), state.winners()) == ([16, 15, 12], [0])


def test_first_lesson_text_agrees_with_disabled_undo(tutorial_driver):
    tutorial_driver.start_lesson("tiles").advance_to_step("Both actions are used")
    assert ("undo",) not in tutorial_driver.get_clickable_keys()
    assert "cannot be undone" in " ".join(tutorial_driver.get_texts())
    assert not tutorial_driver.has_text("or undo")
