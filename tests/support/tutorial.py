"""The tutorial test driver and its fixture."""

import pytest

from nucleum_game.tutorial.course import list_courses
from tests.support.driver import Driver

LESSONS = [(course.game, name) for course in list_courses() for name in course.lessons]


class TutorialDriver(Driver):
    """A game-independent driver that clicks only what the lesson controller highlights."""

    def start_lesson(self, lesson_name, game="nucleum"):
        self.app.navigator.start_lesson(game, lesson_name)
        self.wait_for_rivals()
        return self

    @property
    def controller(self):
        """The table's extension: the lesson controller, or the tip controller in a normal game."""
        return self.app.scenes[0].extensions[0]

    def wait_for_rivals(self):
        """Move the pointer off screen to hide tooltips, wait for rivals, and close any results
        scene.

        Raises `AssertionError` if the table is not idle after 100 simulated seconds.
        """
        if not self.app.pointer.keyboard_mode:
            self._move_mouse((-1, -1))
        table_scene = self.app.scenes[0]
        for _ in range(100):
            table_scene.skip_animations()
            self.advance_time(1)
            if self.app.scene is not table_scene:
                assert self.find_text_layout_errors() == []
                self.press_keys("escape")
            elif table_scene.view.is_over or (
                table_scene.view.is_local_decision
                and not table_scene.view.animation_player.is_running
            ):
                break
        else:
            raise AssertionError("table is not idle after 100 simulated seconds")
        self.advance_time(0)
        self.app.render_frame()

    def click_target(self):
        """Click the lesson's `target_key`, asserting that it is set, then call
        `wait_for_rivals`.
        """
        self.app.render_frame()
        assert self.controller.target_key, f"step {self.controller.step_index} has no target"
        self.click(self.controller.target_key)
        self.wait_for_rivals()

    def finish_step(self, activate_target=None):
        """Call `activate_target` (default: `click_target`) until the lesson advances one step.

        Raises `AssertionError` if it has not after 7 calls.
        """
        step_index = self.controller.step_index
        for _ in range(7):
            (activate_target or self.click_target)()
            if self.controller.step_index != step_index:
                assert self.controller.step_index == step_index + 1
                return
        raise AssertionError(f"step {step_index} is stuck at target {self.controller.target_key}")

    def advance_to_step(self, text):
        """Complete steps until the current step's instruction contains `text`."""
        while text not in self.controller.step.say:
            self.finish_step()
        return self

    def finish_lesson(self, activate_target=None):
        while self.controller.step:
            self.finish_step(activate_target)


@pytest.fixture
def tutorial_driver():
    driver = TutorialDriver()
    yield driver
    driver.app.close()
