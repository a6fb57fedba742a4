"""Keycode normalisation for keyboard layouts that lack the characters of shortcuts."""

from string import ascii_lowercase, digits

import pygame
from pygame import Event

_US_KEYCODES = {
    **{pygame.KSCAN_A + index: ord(letter) for index, letter in enumerate(ascii_lowercase)},
    pygame.KSCAN_0: pygame.K_0,
    pygame.KSCAN_MINUS: pygame.K_MINUS,
    pygame.KSCAN_EQUALS: pygame.K_EQUALS,
}
"""The keycode of each scancode on the US layout."""
_SHORTCUT_KEYCODES = frozenset(map(ord, ascii_lowercase + digits + "+-="))
_SCANCODE_COUNT = 512


def _layout_has_keycode(keycode: int) -> bool:
    # Indexing a `ScancodeWrapper` is pygame's only binding of `SDL_GetScancodeFromKey`.
    scancodes = pygame.key.ScancodeWrapper(range(_SCANCODE_COUNT))  # type: ignore[arg-type]
    return bool(scancodes[keycode] != pygame.KSCAN_UNKNOWN)


def normalize_key_event(event: Event) -> Event:
    """Return `event` with its keycode normalized for shortcuts. Other event types are unchanged.

    A key takes its US keycode only if the active layout lacks that keycode. For example, the
    Russian У becomes E and the Greek semicolon Q, but the Dvorak full stop is unchanged. The
    dotless ı becomes I.
    """
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or event.key in _SHORTCUT_KEYCODES:
        return event
    if event.key == ord("\N{LATIN SMALL LETTER DOTLESS I}"):  # Turkish keycaps label it "I"
        return Event(event.type, event.dict | {"key": pygame.K_i})
    us_keycode = _US_KEYCODES.get(event.dict.get("scancode", pygame.KSCAN_UNKNOWN))
    if us_keycode is None or _layout_has_keycode(us_keycode):
        return event
    return Event(event.type, event.dict | {"key": us_keycode})
