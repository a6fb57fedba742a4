"""The Baron's seat kind, default names and seating errors."""

from typing import Final

from rules.game_definition import SoloOpponent
from rules.text import N_

BARON: Final = "baron"
"""The Baron's seat kind."""

BARON_OPPONENT: Final = SoloOpponent(
    count_option="barons",
    names=(N_("The Baron"), N_("Second Baron")),
    wrong_game_message=N_("The Baron does not play {game}. Choose from: {kinds}."),
    wrong_seats_message=N_(
        "The Baron plays only solo games: one player or bot first, then one or two Barons, "
        "as in human,baron or human,baron,baron."
    ),
    lan_message="the Baron plays only solo games, as in: play --seats human,baron",
)
