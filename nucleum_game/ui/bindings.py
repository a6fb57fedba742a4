"""Global keyboard and gamepad bindings.

This table drives gamepad input, the button legend and the shortcuts page. A gamepad button
generates a key press, so a hotspot with `shortcut=UNDO.keys` also gets the button.
"""

from typing import Final, NamedTuple

from nucleum_game.i18n import N_, _

ARROWS: Final = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Binding(NamedTuple):
    """A command's keys and gamepad button.

    `button` generates the first of `keys` that an enabled hotspot handles, or else `keys[0]`.
    """

    description: str
    keys: tuple[str, ...]
    button: str = ""


def _list_arrow_keys(modifier: str) -> tuple[str, ...]:
    return tuple(modifier + arrow for arrow in ARROWS)


MOVE_FOCUS: Final = Binding(N_("Move among the lit choices"), _list_arrow_keys(""), "dpad")
INSPECT: Final = Binding(
    N_("Move to anything, and read about it"), _list_arrow_keys("shift+"), "left stick"
)
NEXT: Final = Binding(N_("Next choice"), ("tab",), "rb")
PREVIOUS: Final = Binding(N_("Previous choice"), ("shift+tab",), "lb")
NEXT_PANEL: Final = Binding(N_("Next panel"), ("f6", "ctrl+tab"), "lt")
PREVIOUS_PANEL: Final = Binding(N_("Previous panel"), ("shift+f6", "ctrl+shift+tab"))
ACTIVATE: Final = Binding(
    N_("Use what has the focus, or skip an animation"), ("return", "space"), "a"
)
BACK: Final = Binding(N_("Put down, cancel or go back"), ("escape",), "b")
PAN: Final = Binding(N_("Move the map, or scroll"), _list_arrow_keys("ctrl+"), "right stick")
PAGE: Final = Binding(N_("Scroll by a page"), ("page up", "page down"))
GUIDE: Final = Binding(N_("Rules for what has the focus"), ("f1",), "y")
MENU: Final = Binding(N_("Menu"), ("f10",), "start")
SHORTCUTS: Final = Binding(N_("Keys and buttons"), ("f2",))
FULL_SCREEN: Final = Binding(N_("Full screen"), ("f11",))

END_TURN: Final = Binding(N_("End the turn, or skip a step"), ("e",), "rt")
ROTATE: Final = Binding(N_("Turn a tile"), ("r",), "x")
OVERVIEW: Final = Binding(N_("Overview of all players"), ("o",), "x")
"""The overview. It shares its button with `ROTATE`, and applies when no tile can be rotated."""
UNDO: Final = Binding(N_("Undo"), ("ctrl+z",), "back")
REDO: Final = Binding(N_("Redo"), ("ctrl+y", "ctrl+shift+z"))
HINT: Final = Binding(N_("Hint"), ("i",), "ls")
LOG: Final = Binding(N_("Keep the whole log open"), ("l",))
WATCH_AGAIN: Final = Binding(N_("Watch rivals' turns again"), ("w",))
ZOOM_IN: Final = Binding(N_("Zoom in"), ("+", "=", "shift+=", "[+]"), "rs")
ZOOM_OUT: Final = Binding(N_("Zoom out"), ("-", "[-]"))
RESET_ZOOM: Final = Binding(N_("Show the whole map"), ("0",), "rs")
"""Zoom reset. It shares its button with `ZOOM_IN`, and applies at maximum zoom."""

NAVIGATION_BINDINGS: Final = (
    *(MOVE_FOCUS, INSPECT, NEXT, PREVIOUS, NEXT_PANEL, PREVIOUS_PANEL, ACTIVATE, BACK),
    *(PAN, PAGE, GUIDE, MENU, SHORTCUTS, FULL_SCREEN),
)
TABLE_BINDINGS: Final = (
    END_TURN,
    ROTATE,
    OVERVIEW,
    UNDO,
    REDO,
    HINT,
    WATCH_AGAIN,
    LOG,
    ZOOM_IN,
    ZOOM_OUT,
    RESET_ZOOM,
)
ALL_BINDINGS: Final = (*NAVIGATION_BINDINGS, *TABLE_BINDINGS)

_BUTTON_NAMES = {
    "dpad": N_("D-pad"),
    "left stick": N_("Left stick"),
    "right stick": N_("Right stick"),
    "ls": N_("Press left stick"),
    "rs": N_("Press right stick"),
    "back": "View",
    "start": "Start",
}
_KEY_NAMES = {"return": "Enter", "escape": "Esc", "space": N_("Space bar"), "-": "−"}


def list_button_keys(button: str) -> list[str]:
    """Return the keys bound to `button`, filtered by its direction suffix, as in "dpad:left"."""
    control, _colon, direction = button.partition(":")
    keys = [key for binding in ALL_BINDINGS if binding.button == control for key in binding.keys]
    return [key for key in keys if key.endswith(direction)]


def format_button_name(button: str) -> str:
    """Return the label of `button` on an Xbox controller."""
    return _(_BUTTON_NAMES[button]) if button in _BUTTON_NAMES else button.upper()


def format_key_names(keys: tuple[str, ...]) -> list[str]:
    """Return the display names of `keys`.

    The four arrows collapse to one name. Alternative keys for a symbol are omitted.
    """
    if len(keys) == len(ARROWS) and keys == _list_arrow_keys(
        modifier := keys[0].removesuffix("left")
    ):
        return [modifier.title() + _("Arrows")]
    if not keys[0][-1].isalnum():
        keys = keys[:1]
    return [_(_KEY_NAMES[key]) if key in _KEY_NAMES else key.title() for key in keys]
