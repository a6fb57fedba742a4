"""The setup interface of a game, and the form state for its options and component set."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self

from nucleum_game import components
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from nucleum_game.storage.settings import Settings
from nucleum_game.system_text import decode_system_text, encode_file_name
from rules import Data
from rules.component_sets import InvalidComponentsError


@dataclass(frozen=True, slots=True)
class GameOption:
    """A rules option: a boolean, or one of `choices`, each a (value, label) pair."""

    name: str
    label: str
    description: str
    default: bool | str
    choices: Sequence[tuple[str, str]] = ()


class GameSetup(Protocol):
    """The interface of a game's `setup` module. All returned text is translated."""

    GAME_NAME: str

    def get_description(self) -> str:
        """Return a one-line description of the game."""

    def list_options(self, component_data: Data, settings: Settings) -> Sequence[GameOption]:
        """Return the options that are available with `component_data`."""

    def describe_seat_count(self, seat_count: int) -> str:
        """Return a description of how the game plays with `seat_count` seats."""


def get_last_game(settings: Settings) -> str:
    """Return the name of the most recently configured game, or else the default."""
    return settings.last_game if settings.last_game in GAMES else DEFAULT_GAME


class GameOptionsForm:
    """The form state for one game's options and component set."""

    def __init__(
        self, setup: GameSetup, settings: Settings, directory: Path | None, values: Data
    ) -> None:
        self.setup = setup
        self.game = setup.GAME_NAME
        self.directory = directory
        self.component_data: Data | None = None
        """The set in `directory`, or None if it is standard or has `validation_errors`."""
        self.validation_errors: Sequence[str] = ()
        self.available_options: Sequence[GameOption] = ()
        """The options that are available with the selected set."""
        self._settings = settings
        self._values = dict(values)
        self.load_component_set(directory)

    @classmethod
    def from_settings(cls, setup: GameSetup, settings: Settings) -> Self:
        """Create a form with the values that `settings` stores for the game of `setup`."""
        directory = settings.component_sets.get(setup.GAME_NAME)
        values = settings.game_options.get(setup.GAME_NAME, {})
        return cls(
            setup, settings, Path(encode_file_name(directory)) if directory else None, values
        )

    def load_component_set(self, directory: Path | None) -> bool:
        """Load the set in `directory`, or the standard set if None; return whether it is valid.

        Updates `validation_errors` and `available_options`.
        """
        self.directory, self.component_data, self.validation_errors = directory, None, ()
        try:
            self.component_data = components.load(directory, self.game) if directory else None
        except InvalidComponentsError as error:
            self.validation_errors = error.lines
        component_data = self.component_data or GAMES[self.game].standard_components()
        self.available_options = self.setup.list_options(component_data, self._settings)
        return not self.validation_errors

    def set_option(self, name: str, value: bool | str) -> None:
        """Set the option `name` to `value`."""
        self._values[name] = value

    @property
    def options(self) -> Data:
        """The value of each available option, or its default if unset or not allowed."""
        values = {}
        for option in self.available_options:
            allowed_values = tuple(value for value, _label in option.choices) or (False, True)
            value = self._values.get(option.name)
            values[option.name] = value if value in allowed_values else option.default
        return values

    def build_settings_changes(self, settings: Settings) -> dict[str, Any]:
        """Return the changes to `settings` that persist this form.

        Default values are omitted, because defaults can change.
        """
        values = self.options
        non_default_values = {
            option.name: values[option.name]
            for option in self.available_options
            if values[option.name] != option.default
        }
        directory = decode_system_text(str(self.directory.absolute())) if self.directory else ""
        return {
            "game_options": {**settings.game_options, self.game: non_default_values},
            "component_sets": {**settings.component_sets, self.game: directory},
        }
