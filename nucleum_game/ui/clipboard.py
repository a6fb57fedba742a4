"""Text access to the system clipboard, which other programs can lock or fill with any bytes."""

import pygame

from nucleum_game.i18n import _


class ClipboardError(Exception):
    """A clipboard operation failed. The message is translated, for display to the player."""


def read_text() -> str:
    """Return the clipboard's text. Raise `ClipboardError` if it is unavailable or not UTF-8."""
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        raise ClipboardError(_("The copied text cannot be pasted: it is not UTF-8.")) from error
    except pygame.error as error:
        message = _("The clipboard could not be read: {reason}")
        raise ClipboardError(message.format(reason=error)) from error


def write_text(text: str) -> None:
    """Set the clipboard to `text`. Raise `ClipboardError` on failure."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        message = _("The text could not be copied: {reason}")
        raise ClipboardError(message.format(reason=error)) from error
