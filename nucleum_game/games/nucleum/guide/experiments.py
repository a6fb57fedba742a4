"""Guide entries on technologies and on each Experiment."""

from nucleum_game.games.nucleum.guide import illustrations, topics
from nucleum_game.games.nucleum.panels.experiments import (
    format_experiment_title,
    get_experiment_icon,
)
from nucleum_game.games.nucleum.technologies import get_technology_name
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, Link, Table, parse_markup
from nucleum_game.i18n import N_, _
from nucleum_game.ui.rich_text import RichText, join_rich_text
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import BRASS, MUTED
from rules.nucleum.component_index import DIRECTIVE, ComponentIndex, Technology
from rules.nucleum.components import EffectName
from rules.nucleum.position import Position

_CLARIFICATIONS: dict[EffectName | None, str] = {
    "thaler_after_energize": N_("Neutral ones count."),
    "thaler_after_railway": N_("It comes before your matches, but after a red fee."),
    "achievement_after_contract": N_("It is never doubled."),
    "virtual_turbine": N_("It does not count as a turbine."),
    "second_contract_reward": N_("That slot may be full. It is never doubled."),
    "urbanize_anywhere": N_("The rules for sites still apply."),
    "energize_anywhere": N_("Uranium still needs a Nucleum, and limits and fees still apply."),
    "wild_railways": N_(
        "It is still one contract a turn. Old railways turn wild too, for everyone."
    ),
    "tile_and_railway_now": N_("That takes a worker, and gives its matches."),
    "achievements_now": N_("If gained in a Recharge, they are lost with the rest."),
}


def build_entries(state: Position) -> list[GuideEntry]:
    return [
        _build_technologies_entry(state.component_index),
        *(
            _build_experiment_entry(state.component_index, experiment_id)
            for experiment_id in state.component_index.experiments
        ),
    ]


def _build_technologies_entry(component_index: ComponentIndex) -> GuideEntry:
    links = join_rich_text(
        [Link(format_experiment_title(experiment_id), topics.get_experiment_topic(experiment_id))]
        for experiment_id in component_index.experiments
    )
    body: list[Block] = [
        parse_markup(
            _("Each player has the technologies of one Experiment: {names}."), names=links
        ),
        parse_markup(
            _(
                "[Contracts](fulfil), [laboratories](buildings) and a few other rewards give a "
                "{technology} with a level. At once, unlock any technology of that level or lower, "
                "or take the level in VP. None needs another first."
            )
        ),
        parse_markup(
            _(
                "One marked “Now” acts once, at once, or is lost. Its action has the usual costs "
                "and none of your tile's signs. The rest work from your next action on, in rivals' "
                "turns too."
            )
        ),
        parse_markup(
            _(
                "The last is a goal. If unlocked, it [scores](scoring) the highest step that you "
                "reach. Unlocking them all meets an [end condition](end)."
            )
        ),
    ]
    figure = figures.create_row_figure(
        [
            figures.create_icon_item(get_experiment_icon(experiment_id), BRASS)
            for experiment_id in component_index.experiments
        ]
    )
    synonyms = _("tech, unlock, research, experiment, ultimate goal")
    return GuideEntry("technologies", "technology", _("Technologies"), synonyms, body, [figure])


def _format_effect(
    component_index: ComponentIndex, experiment_id: str, technology: Technology
) -> RichText:
    clarification = (
        _(_CLARIFICATIONS[technology.name]) if technology.name in _CLARIFICATIONS else ""
    )
    if technology.name is None:
        clarification = descriptions.get_count_help(
            component_index, component_index.experiments[experiment_id].goal.count
        )
    return [
        *descriptions.format_technology(component_index, experiment_id, technology),
        " ",
        Span(clarification, MUTED),
    ]


def _build_experiment_entry(component_index: ComponentIndex, experiment_id: str) -> GuideEntry:
    technologies = component_index.technologies[experiment_id]
    rows: list[list[Content]] = [
        [
            f"{get_technology_name(technology)} ({technology.id})",
            phrases.format_amount_short("technology", technology.level),
            _format_effect(component_index, experiment_id, technology),
        ]
        for technology in technologies
    ]
    body: list[Block] = [
        Table([], rows),
        parse_markup(
            _("Its own [turbine](turbines): {effect}"),
            effect=descriptions.format_turbine_effect(
                component_index.experiments[experiment_id].turbine
            ),
        ),
        parse_markup(_("See also: [Technologies](technologies).")),
    ]
    tiles = component_index.components.tiles
    starting_tile_ids = [*(tile.id for tile in tiles.starting[experiment_id]), DIRECTIVE]
    entry_figures = [
        illustrations.create_tiles_figure(
            component_index, starting_tile_ids, _("Its starting tiles.")
        )
    ]
    if any(technology.name == "special_tiles_now" for technology in technologies):
        special_tile_ids = [tile.id for tile in tiles.special]
        entry_figures.append(
            illustrations.create_tiles_figure(
                component_index, special_tile_ids, _("The tiles that it can unlock.")
            )
        )
    synonyms = ", ".join(
        f"{technology.id}, {get_technology_name(technology)}" for technology in technologies
    )
    return GuideEntry(
        topics.get_experiment_topic(experiment_id),
        get_experiment_icon(experiment_id),
        format_experiment_title(experiment_id),
        synonyms,
        body,
        entry_figures,
    )
