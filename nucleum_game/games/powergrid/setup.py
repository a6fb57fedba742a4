"""Power Grid's options and texts for the setup screen and the lobby."""

from nucleum_game.frontend.setup import GameOption
from nucleum_game.i18n import N_, _
from nucleum_game.storage.settings import Settings
from rules import Data, powergrid
from rules.powergrid.component_index import load_component_index

GAME_NAME: str = powergrid.NAME

_TITLE = N_("Power Grid")
"""The rules package's `TITLE`, marked here for message extraction."""
_STANDARD_MAPS = (N_("Germany"), N_("USA"))


def get_description() -> str:
    """Return a one-line description of the game."""
    return _("Bid for power plants, buy fuel and light the most cities.")


def list_options(component_data: Data, settings: Settings) -> list[GameOption]:
    """Return the map option for `component_data` and the open-money option."""
    map_names = {
        key: entry.name
        for key, entry in load_component_index(component_data).components.maps.items()
    }
    map_choices = [
        (key, _(name) if name in _STANDARD_MAPS else name) for key, name in map_names.items()
    ]
    money_description = _("Everyone's money is shown. Otherwise you see only your own.")
    return [
        GameOption("map", _("Map"), "", map_choices[0][0], map_choices),
        GameOption("open_money", _("Open money"), money_description, False),
    ]


def describe_seat_count(seat_count: int) -> str:
    """Return a translated note that regions are selected during the game, not in setup."""
    return _("The players choose the regions when the game begins.")
