"""Nucleum's entries in the rules guide, with values read from the component set."""

from nucleum_game.games.nucleum.guide import (
    actions,
    baron,
    basics,
    contracts,
    experiments,
    game_end,
    player_aid,
    power,
    railways,
    recharge,
)
from nucleum_game.games.nucleum.guide.topics import find_topic
from nucleum_game.guide.entries import Chapter, Guide
from nucleum_game.i18n import _, pgettext
from rules import nucleum
from rules.nucleum.position import Position

__all__ = ["build_guide", "find_topic"]


def build_guide(state: Position | None) -> Guide:
    """Build the guide for `state`, or for the standard component set if it is None."""
    example_state = state or nucleum.new_game(max(nucleum.SEATS))
    maps = (
        {len(example_state.players): example_state.map}
        if state
        else example_state.component_index.maps
    )
    chapters = [
        Chapter(
            _("Player aid"), [player_aid.build_entry(example_state, is_in_game=state is not None)]
        ),
        Chapter(_("Basics"), basics.build_entries(example_state)),
        Chapter(_("The map"), railways.build_entries(example_state)),
        Chapter(_("Actions"), actions.build_entries(example_state)),
        Chapter(pgettext("thing", "Power"), power.build_entries(example_state, maps)),
        Chapter(_("Contracts"), contracts.build_entries(example_state)),
        Chapter(_("Experiments"), experiments.build_entries(example_state)),
        Chapter(_("Recharge"), recharge.build_entries(example_state)),
        Chapter(_("The end"), game_end.build_entries(example_state)),
        Chapter(_("The Baron"), baron.build_entries(example_state)),
    ]
    return Guide(nucleum.TITLE, chapters)
