"""Conversion between key events and chord names."""

import pygame
from pygame import Event

_MODIFIERS = {"ctrl+": pygame.KMOD_LCTRL, "shift+": pygame.KMOD_LSHIFT}
_SYMBOLS = frozenset("+-=0")


def format_chord(event: Event) -> str:
    """Return the chord of `event`, such as "r" or "ctrl+shift+z", or "" if Alt or AltGr is held.

    Command counts as Ctrl, and both Enter keys are "return". The symbols + - = and 0 are named
    by the typed character, because their key and their need for Shift depend on the layout.
    """
    if event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return ""
    ctrl = "ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    if not ctrl and (character := event.dict.get("unicode")) in _SYMBOLS:
        return str(character)
    shift = "shift+" if event.mod & pygame.KMOD_SHIFT else ""
    key = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
    return ctrl + shift + pygame.key.name(key)


def create_key_event(chord_name: str, event_type: int = pygame.KEYDOWN) -> Event:
    """Return a synthetic key event for `chord_name`; the inverse of `format_chord`."""
    modifiers = 0
    for prefix, flag in _MODIFIERS.items():
        if chord_name.startswith(prefix):
            chord_name, modifiers = chord_name.removeprefix(prefix), modifiers | flag
    return Event(
        event_type,
        key=pygame.key.key_code(chord_name),
        mod=modifiers,
        unicode="",
        is_synthetic=True,
    )


def is_synthetic_event(event: Event) -> bool:
    """Return whether `event` comes from `create_key_event`, as gamepad key presses do."""
    return hasattr(event, "is_synthetic")
