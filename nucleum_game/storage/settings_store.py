"""The current settings, with change notification and persistence."""

from collections.abc import Callable
from typing import Any

import msgspec

from nucleum_game.i18n import _, describe_os_error
from nucleum_game.storage import settings
from nucleum_game.storage.settings import Settings


class SettingsStore:
    """A store of the `current` settings, which writes each change to disk if `is_persistent`.

    Progress, such as high scores, is also written only if `is_persistent`.
    """

    def __init__(
        self,
        initial_settings: Settings,
        is_persistent: bool,
        on_change: Callable[[], object],
        on_error: Callable[[str], object],
    ) -> None:
        """Initialize the store with `initial_settings`. `on_change` is called after each change.

        `on_error` receives a user-facing message for the first of consecutive write errors.
        """
        self.current = initial_settings
        self.is_persistent = is_persistent
        self._on_change = on_change
        self._on_error = on_error
        self._saved_settings = initial_settings
        self._has_reported_error = False

    def apply_changes(self, **changes: Any) -> None:
        """Apply `changes` to `current`.

        If a value changed, call `on_change` and, if `is_persistent`, save the settings.
        """
        new_settings = msgspec.structs.replace(self.current, **changes)
        if new_settings == self.current:
            return
        self.current = new_settings
        self._on_change()
        if self.is_persistent:
            # `tips_seen` changes without user action, so the autosave reports its write errors.
            self._save_settings(suppress_errors=changes.keys() == {"tips_seen"})

    def _save_settings(self, suppress_errors: bool) -> None:
        try:
            settings.save_settings(self.current, baseline=self._saved_settings)
        except OSError as error:
            if not (self._has_reported_error or suppress_errors):
                self._has_reported_error = True
                message = _("The settings could not be saved: {reason}")
                self._on_error(message.format(reason=describe_os_error(error)))
        else:
            self._saved_settings = self.current
            self._has_reported_error = False
