"""Power Grid's rules guide entries. Their values come from the component set."""

from nucleum_game.games.powergrid.guide import (
    basics,
    cities,
    fuel,
    illustrations,
    plants,
    player_aid,
    steps,
)
from nucleum_game.games.powergrid.guide.topics import find_topic
from nucleum_game.guide.entries import Chapter, Guide
from nucleum_game.i18n import _
from rules import powergrid
from rules.powergrid.position import Position

__all__ = ["build_guide", "find_topic"]


def build_guide(state: Position | None) -> Guide:
    """Return the guide for `state`, or for the standard component set if it is None."""
    guide_state = state or powergrid.new_game(min(powergrid.SEATS))
    terms_by_player_count = (
        {len(guide_state.players): guide_state.terms}
        if state
        else dict(sorted(guide_state.component_index.terms.items()))
    )
    example_path = illustrations.find_example_path(guide_state)
    chapters = [
        Chapter(_("Player aid"), [player_aid.build_entry(guide_state, in_game=state is not None)]),
        Chapter(_("Basics"), basics.build_entries(guide_state)),
        Chapter(
            _("Power plants"),
            plants.build_entries(guide_state.component_index, terms_by_player_count),
        ),
        Chapter(_("Fuel"), fuel.build_entries(guide_state.component_index, terms_by_player_count)),
        Chapter(_("Cities"), cities.build_entries(guide_state, example_path)),
        Chapter(
            _("Steps and the end"),
            steps.build_entries(guide_state, terms_by_player_count, example_path),
        ),
    ]
    return Guide(_(powergrid.TITLE), chapters)
