"""The base class of all screens."""

from pathlib import Path

from pygame import Event

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey
from nucleum_game.ui.theme import MIN_CANVAS_SIZE


class Scene:
    """One screen. Only the top scene of the stack is updated and receives input."""

    is_overlay = False
    """Whether the scene below remains visible, dimmed and without input."""

    is_opaque = False
    """Whether `draw` covers every pixel, so that the surface need not be cleared."""

    reference_size: tuple[int, int] = MIN_CANVAS_SIZE
    """The window size above which the scene is magnified. An overlay uses its base scene's."""

    toast_top = 48.0
    """The y coordinate of the first toast while this is the top scene."""

    updates_in_background = False
    """Whether the scene is updated while another scene is on top."""

    def update(self, dt: float) -> bool:
        """Advance by `dt` seconds, and return whether a redraw is needed."""
        return False

    def is_busy(self) -> bool:
        """Return whether work is pending that will change the scene without input."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw the scene over the panel colour, and register its hotspots."""

    def handle_key(self, event: Event) -> bool:
        """Handle a key press that no shortcut consumed, and return whether it was used.

        See `keys.format_chord`.
        """
        return False

    def handle_text(self, text: str) -> None:
        """Handle `text` that was typed while no field had the focus."""

    def get_help_action(self, key: ElementKey) -> Action | None:
        """Return the action that opens the rules for the hotspot `key`, or None.

        It is used by F1 and by the help button of the hotspot's tooltip.
        """
        return None

    def skip_animations(self) -> bool:
        """Finish animations before a click, Enter or A is handled. Return whether any ran."""
        return False

    def is_input_skip_only(self) -> bool:
        """Return whether a press should skip animations without activating a control.

        This is needed when skipping changes the controls.
        """
        return False

    def handle_file_drop(self, path: Path) -> None:
        """Handle a drop of the file or directory `path` on the window."""

    def refresh_translations(self) -> None:
        """Rebuild any cached text after a language change."""

    def on_resume(self) -> None:
        """Handle becoming the top scene again."""

    def close(self) -> None:
        """Release the scene's resources after its removal from the stack."""
