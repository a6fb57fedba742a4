"""Liveness checks of the interface, using only input that a player can produce."""

from typing import Final

from nucleum_game.app.table_delegates import LocalTableDelegate
from nucleum_game.scenes.title import TitleScene
from nucleum_game.table.scene import TableScene
from tools.robustness.random_input import Monkey, describe_screen

MAX_CLICKS_TO_MOVE: Final = 1500
"""Maximum number of random clicks before a move must have been made."""
MAX_STEPS_TO_TITLE: Final = 40
"""Maximum number of steps before the title screen must have been reached."""

_EXIT_KEYS: Final = ("title", "leave", "list", "dialog")
_NON_MOVE_KEYS: Final = ("menu", "aid", "tooltip", "hint", "undo", "redo", "log", "zoom")
_STEP_SECONDS: Final = 0.5


class LivenessError(Exception):
    """Raised if a screen allows no progress or cannot be closed."""


def check_move_reachable(monkey: Monkey) -> None:
    """Raise `LivenessError` unless `monkey` makes a move within `MAX_CLICKS_TO_MOVE` steps.

    Does nothing unless an unfinished local game is open.
    """
    app = monkey.app
    match, table_scene = app.navigator.match, app.scenes[0]
    if not (
        match
        and isinstance(table_scene, TableScene)
        and type(table_scene.delegate) is LocalTableDelegate
    ):
        return
    revision = match.revision
    for _ in range(MAX_CLICKS_TO_MOVE):
        if match.revision != revision or match.state.is_over:
            return
        if app.scene is not table_scene:
            _exit_current_scene(monkey, ("leave",))
        elif clickable := [
            hotspot
            for hotspot in monkey.list_clickable_hotspots()
            if hotspot.key[0] not in _NON_MOVE_KEYS
        ]:
            # Sample the kind first, or the map's many hotspots would outweigh the confirm button.
            kind = monkey.rng.choice(sorted({str(hotspot.key[0]) for hotspot in clickable}))
            monkey.click_hotspot(
                monkey.rng.choice([hotspot for hotspot in clickable if str(hotspot.key[0]) == kind])
            )
        monkey.render_frame(_STEP_SECONDS)
    raise LivenessError(
        f"no move was made in {MAX_CLICKS_TO_MOVE} clicks at {describe_screen(app)}"
    )


def check_title_reachable(monkey: Monkey) -> None:
    """Raise `LivenessError` unless `monkey` reaches the title screen within `MAX_STEPS_TO_TITLE`
    steps, using Esc and the exit buttons.
    """
    app = monkey.app
    for _ in range(MAX_STEPS_TO_TITLE):
        monkey.render_frame(_STEP_SECONDS)
        if isinstance(app.scene, TitleScene) and not app.dialogs:
            return
        _exit_current_scene(monkey, _EXIT_KEYS)
    clickable_keys = [hotspot.key for hotspot in monkey.list_clickable_hotspots()]
    raise LivenessError(
        f"{describe_screen(app)} was not left in {MAX_STEPS_TO_TITLE} steps; "
        f"clickable: {clickable_keys}"
    )


def _exit_current_scene(monkey: Monkey, exit_keys: tuple[str, ...]) -> None:
    if exit_hotspots := [
        hotspot for hotspot in monkey.list_clickable_hotspots() if hotspot.key[0] in exit_keys
    ]:
        monkey.click_hotspot(monkey.rng.choice(exit_hotspots))
    else:
        monkey.press_key("escape")
