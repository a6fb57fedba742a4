"""The registry of frontends, one for each game in `game_registry.GAMES`."""

from typing import Final

from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.games.nucleum.frontend import NucleumFrontend
from nucleum_game.games.powergrid.frontend import PowerGridFrontend

FRONTENDS: Final[Frontends] = frozendict(
    (frontend.setup.GAME_NAME, frontend) for frontend in (NucleumFrontend(), PowerGridFrontend())
)
