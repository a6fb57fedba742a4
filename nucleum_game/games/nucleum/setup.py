"""Nucleum's `GameSetup` implementation, for the setup screen and the lobby."""

from nucleum_game.frontend.setup import GameOption
from nucleum_game.i18n import _
from nucleum_game.storage.settings import Settings
from rules import Data, nucleum

GAME_NAME: str = nucleum.NAME


def get_description() -> str:
    """Return a translated one-line description of the game."""
    return _("Lay railways and bring atomic power to Saxony.")


def list_options(component_data: Data, settings: Settings) -> list[GameOption]:
    """Return the game options. `first_game` defaults to True until a game has been finished."""
    description = _("Everyone begins with an extra worker, which makes the opening more forgiving.")
    return [GameOption("first_game", _("First game"), description, not settings.finished_a_game)]


def describe_seat_count(seat_count: int) -> str:
    """Return a translated sentence that names the map used with `seat_count` players."""
    if seat_count == 2:
        return _("Two players use the small map.")
    return _("Three or four players use the large map.")
