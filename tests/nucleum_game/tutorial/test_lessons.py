"""Tests of every lesson, played through the UI by clicking only the highlighted targets."""

import random

import pytest

from nucleum_game import i18n
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.storage import settings
from nucleum_game.tutorial import course, highlights
from nucleum_game.tutorial.course import load_course
from nucleum_game.tutorial.lesson_controller import NEXT_BUTTON_KEY
from nucleum_game.tutorial.match import parse_move_batch
from nucleum_game.ui.canvas import Canvas
from tests.support.tutorial import LESSONS

for_each_lesson = pytest.mark.parametrize(("game", "lesson_name"), LESSONS)


def assert_layout_valid(learner):
    controller, app = learner.controller, learner.app
    assert learner.find_text_layout_errors() == [], controller.step_index
    panel_rect, target = (
        learner.get_hotspot(("note",)).rect,
        learner.get_hotspot(controller.target_key),
    )
    assert app.surface.get_rect().contains(panel_rect)
    assert target.rect == target.unclipped_rect or target.angle or controller.target_key[0] == "log"
    assert controller.target_key == NEXT_BUTTON_KEY or not panel_rect.colliderect(target.rect)
    canvas = Canvas(app.surface, app.scale)
    assert (
        panel_rect.collidelist(
            [canvas.convert_to_pixel_rect(rect) for rect in controller.highlighted_rects]
        )
        < 0
    )
    if controller.step and controller.target_key == NEXT_BUTTON_KEY:
        assert not controller.step.touch
        assert len(controller.highlighted_rects) == len(controller.step.look), controller.step.look


@for_each_lesson
@pytest.mark.usefixtures("language")
def test_clicking_highlighted_targets_completes_lesson(
    tutorial_driver, data_directory, game, lesson_name
):
    def check_and_click_target():
        assert_layout_valid(tutorial_driver)
        tutorial_driver.click_target()
        assert not tutorial_driver.controller.feedback

    tutorial_driver.start_lesson(lesson_name, game).finish_lesson(check_and_click_target)
    assert_layout_valid(tutorial_driver)
    assert tutorial_driver.has_text(i18n._("{check} Lesson complete").format(check="[check]"))
    assert tutorial_driver.app.toasts.messages == []
    match = tutorial_driver.app.navigator.match
    replies = [text for step in match.lesson.steps for text in step.reply]
    rival_moves = iter(str(step.move) for step in match.history if step.seat != 0)
    assert all(text in rival_moves for text in replies)

    tutorial_driver.app.close()
    assert settings.load_settings()[0].lessons_done == (f"{game}/{lesson_name}",)
    assert not settings.load_settings()[0].finished_a_game
    assert high_scores.load_results() == []
    assert {path.name for path in data_directory.rglob("*") if path.is_file()} == {
        "settings.json",
        ".lock",
    }


@pytest.mark.parametrize(
    ("size", "lesson_name"), [((3840, 2160), "recharge"), ((1920, 1200), "baron")]
)
def test_lessons_fit_large_windows(tutorial_driver, size, lesson_name):
    tutorial_driver.resize(size)
    tutorial_driver.start_lesson(lesson_name).finish_lesson(
        lambda: (assert_layout_valid(tutorial_driver), tutorial_driver.click_target())
    )


@for_each_lesson
def test_instruction_panel_fits_longer_translation(tutorial_driver, monkeypatch, game, lesson_name):
    monkeypatch.setattr(course, "_", lambda text: text + " więcej" * (len(text) // 20))
    controller = tutorial_driver.start_lesson(lesson_name, game).controller
    lesson, feedback_entries = controller.view.match.lesson, load_course(game).wrong_move_feedback
    canvas = Canvas(tutorial_driver.app.surface, tutorial_driver.app.scale)
    floating_size = controller._placement.get_width(canvas), canvas.rect.h / 2
    bounds = controller._column or canvas.rect.move_to(size=floating_size)
    for index, step in enumerate(lesson.steps):
        longest_feedback = max(
            (feedback.say for feedback in (*feedback_entries, *step.wrong)), key=len, default=""
        )
        controller.step_index, controller.feedback = (
            index,
            load_course(game).format_message(longest_feedback) * bool(step.moves),
        )
        panel = controller._build_panel(controller._create_zoom_reset_target())
        assert panel.measure_height(canvas, bounds) <= bounds.h + 0.01, index


@for_each_lesson
def test_every_allowed_alternative_completes_lesson(tutorial_driver, game, lesson_name):
    steps = load_course(game).lessons[lesson_name].steps
    for index, step in enumerate(steps):
        for alternative in step.also:
            tutorial_driver.start_lesson(lesson_name, game)
            match, view = tutorial_driver.app.navigator.match, tutorial_driver.app.scene.view
            for step_index, lesson_step in enumerate(steps):
                if lesson_step.moves:
                    match.play_moves(
                        parse_move_batch(
                            match.state, alternative if step_index == index else lesson_step.moves
                        )
                    )
                    match.update(bots_may_move=False)
                    view.process_updates()
                    while not match.is_local_turn and not match.state.is_over:
                        match.update(bots_may_move=True)
            assert match.drain_error_messages() == []
            assert match.batch_count == sum(bool(lesson_step.moves) for lesson_step in steps)


@pytest.mark.parametrize("device", ["keyboard", "controller"])
def test_focus_follows_highlighted_target(tutorial_driver, device):
    activators = {
        "keyboard": lambda: tutorial_driver.press_keys("return"),
        "controller": lambda: tutorial_driver.press_buttons("a"),
    }

    def activate_focused_target():
        assert tutorial_driver.focus == tutorial_driver.controller.target_key
        activators[device]()
        tutorial_driver.wait_for_rivals()

    for lesson_name in {"keyboard": ("railways", "baron"), "controller": ("energize", "ending")}[
        device
    ]:
        tutorial_driver.start_lesson(lesson_name)
        if not tutorial_driver.app.pointer.keyboard_mode:
            tutorial_driver.press_keys(
                "tab"
            ) if device == "keyboard" else tutorial_driver.press_buttons("dpad:down")
        tutorial_driver.finish_lesson(activate_focused_target)


@for_each_lesson
def test_random_clicks_never_break_lesson(tutorial_driver, game, lesson_name):
    """Click random hotspots before each step, including moves, undo, tabs and zoom."""
    rng = random.Random(lesson_name)
    tutorial_driver.start_lesson(lesson_name, game)
    for _ in range(120):
        controller = tutorial_driver.controller
        if not controller.step:
            break
        for _ in range(2):
            excluded_keys = ("coach", "aid", "menu", "baron_speed", "pin")
            hotspots = [
                candidate
                for candidate in tutorial_driver.get_hotspots()
                if candidate.on_click and candidate.rect and candidate.key[0] not in excluded_keys
            ]
            hotspot = rng.choice(
                [
                    candidate
                    for candidate in hotspots
                    if candidate.highlighted and rng.random() < 0.5
                ]
                or hotspots
            )
            tutorial_driver._skip_double_click_interval()
            tutorial_driver._move_mouse(hotspot.rect.center)
            tutorial_driver.press_mouse_button()
            tutorial_driver.release_mouse_button()
            tutorial_driver.wait_for_rivals()
            assert not [text for text in tutorial_driver.app.texts if text.is_truncated]
        if controller.step:
            tutorial_driver.finish_step()
    assert tutorial_driver.has_text("Lesson complete")
    assert not any("at random" in message for message in tutorial_driver.app.toasts.messages)


def test_highlight_animation_stops(tutorial_driver):
    tutorial_driver.start_lesson("tiles")
    assert tutorial_driver.controller.update(0.1)
    tutorial_driver.controller.update(highlights.PULSE_SECONDS)
    assert not tutorial_driver.controller.update(0.1)
    tutorial_driver.app.settings.apply_changes(reduced_motion=True)
    tutorial_driver.click_target()
    assert not tutorial_driver.controller.update(0.1)
