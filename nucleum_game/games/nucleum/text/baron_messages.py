"""Text for the Baron: log lines, decision reasons and solo variants of other messages."""

from collections.abc import Callable, Iterable

from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.i18n import N_, _
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import PAPER
from rules.nucleum import events
from rules.nucleum.baron_components import LogicCard
from rules.nucleum.baron_reasons import Reason, ReasonCode
from rules.nucleum.energize import get_building
from rules.nucleum.events import Condition, Event
from rules.nucleum.position import Position

REASON_TEMPLATES: dict[ReasonCode, str] = {
    "setup_card": N_("{names}: named by a setup card. He builds what needs the least power."),
    "random_kind": N_("More than one kind fitted, so chance picked."),
    "stopblock_first": N_("The stopblock is at the front of his queue."),
    "nothing_left": N_("He has neither Thaler nor workers."),
    "marker_step": N_("{n} spaces above his last marker, as far as the track goes."),
    "last_turn": N_("In the last round he only energizes, {n} times and for free."),
    "die": N_("A {n} picks tile {n} of his queue."),
    "stopblock_cuts": N_("A {n} reaches the stopblock, so he takes the tile just before it."),
    "retry": N_("He forfeited both actions, so he starts again."),
    "no_worker": N_("No railway: he has no worker."),
    "last_with_action": N_("No railway: it is his only tile with {actions}."),
    "no_space": N_(
        "No railway: no space gives the matches he needs for a line or a longer network."
    ),
    "highest_city": N_("{names}: highest city number ({n}), by the card."),
    "lowest_city": N_("{names}: lowest city number ({n}), by the card."),
    "first_listed": N_("Of equal sites he takes the first."),
    "completes_line": N_("{links}: completes a long line, with a match."),
    "short_line": N_("{links}: a one-space line with both ends matched."),
    "extends_network": N_("{links}: leads out of a network where he has built, with a match."),
    "two_matches": N_("{links}: both ends match."),
    "clockwise": N_("{links}: first clockwise from the top of that city."),
    "at_city": N_("He takes the space at that city."),
    "most_matches": N_("This way round, more ends match."),
    "earliest_action": N_(
        "This way round matches {actions}, his first choice that he can pay for."
    ),
    "own_tile": N_("This way round it matches his own tile."),
    "city_not_rival": N_("This way round it matches a city, not a rival's tile."),
    "either_way": N_("Both ways round are as good."),
    "line_bonus": N_("A challenge gives him {n}{vp} for the line."),
    "card_kinds": N_("The card's order: {kinds}."),
    "card_industry": N_("The card says: {kinds}."),
    "card_fewest": N_("The card says what he has fewer of, a turbine on a tie: {kinds}."),
    "none_left": N_("{kinds}: he has built them all."),
    "cannot_build": N_("{kinds}: no site in his networks fits his next one."),
    "cities": N_("{names}: in his networks, with a site for it."),
    "to_plant": N_("{names}: connected to a plant."),
    "to_nucleum": N_("{names}: connected to a plant with a Nucleum."),
    "capital": N_("{names}: the capital comes first."),
    "new_city": N_("{names}: he has no building there yet."),
    "human_network": N_("{names}: in your network too."),
    "has_nucleum": N_("{names}: the plant has a Nucleum."),
    "bonus": N_("{places}: the highest uranium bonus."),
    "black_site": N_("He prefers a black site to a red one."),
    "one_icon": N_("He prefers a site with one icon to one with two."),
    "once_in_queue": N_("The cheapest tile with {actions}, which he has on only one tile."),
    "once_in_market": N_("The cheapest tile with an action on no other market tile: {actions}."),
    "cheapest": N_("The cheapest tile in the market."),
    "silver": N_("He takes only silver contracts until he has recharged."),
    "gold": N_("By now he takes only gold contracts."),
    "most_vp": N_("{contracts}: worth the most to him, {n}{vp} with the technology's level."),
    "technology": N_("{contracts}: the higher technology level."),
    "first_in_offer": N_("Of equal contracts he takes the top one."),
    "contract_limit": N_("He holds {n} contracts, his limit until he recharges."),
    "subsidy": N_("Any Subsidize action gives him {n}{thaler}."),
    "targets": N_("{buildings}: connected to a plant that coal or a mine of his can reach."),
    "government": N_("{buildings}: his government buildings come first."),
    "own_building": N_("{buildings}: his own come before neutral ones."),
    "lowest_power": N_("{buildings}: the lowest requirement, {n}{power}."),
    "plant_in_network": N_("{names}: a plant in his network."),
    "plant_has_nucleum": N_("{names}: a plant with a Nucleum."),
    "first_plant": N_("{names}: the first of equal plants."),
    "coal": N_(
        "{names}: {n}{coal} by the building's level, the cheapest and most plentiful first."
    ),
    "neutral_coal": N_(
        "{names}: {n}{coal} for a neutral building, the cheapest and most plentiful first."
    ),
    "random_coal": N_("{names}: picked by chance between equal coal areas."),
    "turbines": N_("{n}{vp} for his turbines connected to the plant."),
    "mines": N_("{n}{vp} for his mines connected to the Nucleum."),
    "energize_bonus": N_("A challenge gives him {n}{vp} more."),
    "no_thaler": N_("He has no Thaler to pay for it."),
    "no_site": N_("No piece on top of his stacks fits a site in his networks."),
    "empty_market": N_("The market is empty."),
    "no_silver": N_("Until he has recharged he takes only silver contracts, and none is on offer."),
    "no_gold": N_("By now he takes only gold contracts, and none is on offer."),
    "no_target": N_(
        "No dark building, his or neutral, is connected to a plant that coal or a mine of his can "
        "reach."
    ),
}

_ID_FORMATTERS: dict[str, Callable[[Position, str], str]] = {
    "names": lambda _state, name: phrases.translate_area_name(name),  # A city or a coal area.
    "actions": lambda _state, name: descriptions.get_action_name(name),  # type: ignore[arg-type]
    "kinds": lambda _state, name: phrases.get_kind_name(name),
    "links": lambda state, name: phrases.format_link_name(state.map.space[name].link),
    "places": lambda state, name: (
        state.map.site[name].city.name if name in state.map.site else name
    ),
    "contracts": lambda state, name: (
        f"“{phrases.format_contract_name(state.component_index.contract[name])}”"
    ),
    "buildings": lambda state, name: phrases.format_piece_location(
        get_building(state, state.map.site[name]), state.map.site[name]
    ),
}
"""Functions that format the ids of a `Reason`, by template placeholder."""

_INDUSTRY_LABELS = {"mine": N_("Mine"), "turbine": N_("Turbine"), "fewest": N_("Fewest built")}
_SOLO_CONDITION_TEMPLATES: dict[Condition, str] = {
    "technologies": N_("You unlock every technology"),
    "vp": N_("You reach {vp} VP"),
}


def format_reason(state: Position, reason: Reason) -> RichText:
    template = _(REASON_TEMPLATES[reason.why])
    values: dict[str, Content] = {
        placeholder: [
            Span(
                ", ".join(dict.fromkeys(format_id(state, item_id) for item_id in reason.names)),
                PAPER,
            )
        ]
        for placeholder, format_id in _ID_FORMATTERS.items()
        if f"{{{placeholder}}}" in template
    }
    return format_rich_text(template, n=reason.number, **values)


def format_reasons(state: Position, reasons: Iterable[Reason]) -> list[RichText]:
    return [format_reason(state, reason) for reason in reasons]


def format_logic_card(card: LogicCard) -> list[RichText]:
    """Return the rows of `card`: city tie-break, building order and industry choice."""
    kinds = join_rich_text(map(phrases.get_kind_name, card.urbanize))
    return [
        format_rich_text(
            _("{city} Highest number") if card.city == "highest" else _("{city} Lowest number")
        ),
        format_rich_text("{urbanize} {kinds}", kinds=kinds),
        format_rich_text("{industrialize} {what}", what=_(_INDUSTRY_LABELS[card.industrialize])),
    ]


def format_event(state: Position, event: Event) -> tuple[int, RichText] | None:
    """Return the seat and log text of a Baron-specific `event`, or None for other events."""
    match event:
        case events.DieRolled(seat, roll, tile):
            return seat, format_rich_text(
                _("rolled {n}: {what}"),
                n=roll,
                what=descriptions.format_tile_name(state.component_index, tile),
            )
        case events.TileUsed(seat):
            return seat, [_("played the tile")]
        case events.ThalerTaken(seat, use):
            return seat, format_rich_text(
                _("took Thaler for {what}"), what=descriptions.get_action_name(use.action)
            )
        case events.LastTurnBegan(seat):
            return seat, [_("began his last turn")]
        case events.ActionsLost(seat, uses) if state.players[seat].is_baron:
            return seat, format_rich_text(
                _("forfeited {what}"), what=descriptions.get_action_name(uses[0].action)
            )
        case events.Recharged(seat) if state.players[seat].is_baron:
            return seat, [_("recharged")]
        case _:
            return None


def format_condition(state: Position, condition: Condition) -> str:
    """Return the name of the end `condition`, with the solo wording if `state` has Barons."""
    ending, baron_count = state.component_index.boards.ending, state.solo.barons
    if baron_count and condition == "recharges":
        template = _("The Baron has made {n} Recharges")
        return (template if baron_count == 1 else _("Both Barons have made {n} Recharges")).format(
            n=ending.recharges
        )
    if baron_count and condition in _SOLO_CONDITION_TEMPLATES:
        return _(_SOLO_CONDITION_TEMPLATES[condition]).format(vp=ending.vp)
    return phrases.format_condition(condition, ending.recharges, ending.vp)


def list_aid_items(state: Position) -> list[RichText]:
    """Return the items of the Baron's section of the player aid."""
    rules = state.solo.rules
    return [
        format_rich_text(
            _(
                "{dice} A die picks a tile from his queue. He lays it as a railway if a space "
                "suits him, or else takes its actions. At the stopblock he recharges. “{ending}” "
                "triggers the end by itself."
            ),
            ending=format_condition(state, "recharges"),
        ),
        format_rich_text(
            _(
                "{turbine} When you pay to use a turbine of his, he scores {n}{vp} instead of "
                "taking the fee."
            ),
            n=rules.vp_per_piece,
        ),
        format_rich_text(
            _(
                "{railway} If you match a tile of his, he takes its action. A finished line gives "
                "him {vp} instead of {vp_income}."
            )
        ),
        format_rich_text(_("{help} Click a line of his in the log to see why he did it.")),
        format_rich_text(
            _("{milestone} He scores all four milestone tiles, ×{list}, and wins a tie."),
            list="/".join(map(str, rules.milestone_multipliers)),
        ),
    ]
