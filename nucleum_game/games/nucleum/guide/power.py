"""Guide entries on Energize, coal, uranium and power plants."""

from collections.abc import Mapping

from nucleum_game.games.nucleum.guide import actions, illustrations
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, GuideEntry, NumberedList, Table, parse_markup
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import join_rich_text
from nucleum_game.ui.text import Content
from rules.bitmasks import iter_members
from rules.nucleum.map_index import MapIndex
from rules.nucleum.position import Position


def build_entries(state: Position, maps: Mapping[int, MapIndex]) -> list[GuideEntry]:
    """Build the chapter's entries. `maps` holds the maps to describe, by player count."""
    return [
        _build_energize_entry(state),
        _build_coal_entry(state, maps),
        _build_uranium_entry(state),
        _build_plants_entry(state),
    ]


def _build_energize_entry(state: Position) -> GuideEntry:
    component_index, power = state.component_index, state.component_index.boards.power
    steps = [
        parse_markup(
            _(
                "Pick one dark [building](buildings), yours or [neutral](neutral), and any "
                "[plant](nucleums) that is [connected](connected) to it. Neither need be in your "
                "network."
            )
        ),
        parse_markup(
            _(
                "Make the power that it needs. Each [coal](coal) gives {c}{power} and each "
                "[uranium](uranium) {u}{power}. Add any from your tile, [turbines](turbines) and "
                "technologies, which may be enough alone. Spare power is lost."
            ),
            c=power.per_coal,
            u=power.per_uranium,
        ),
        parse_markup(
            _("Light it, and gain an [achievement](milestones) for each power that it needs.")
        ),
        parse_markup(
            _("Take what your technologies give, then its reward, then what your turbines give.")
        ),
    ]
    body: list[Block] = [
        NumberedList(steps),
        parse_markup(_("A building is energized only once. Its VP come at [the end](scoring).")),
    ]
    figure = illustrations.create_link_figure(
        illustrations.create_city_item(state, "purple", illustrations.draw_nucleum),
        [illustrations.create_track_item(illustrations.PLAYER_COLOUR)],
        illustrations.create_city_item(
            state,
            "green",
            illustrations.create_piece_item(component_index.buildings[0], energized=True),
        ),
        _("Fuel goes to the plant, and power to the building."),
    )
    title, synonyms = descriptions.get_action_name("energize"), _("power, electricity, light, fuel")
    entry_figures = [actions.create_action_figure(component_index, "energize"), figure]
    return GuideEntry("energize", "energize", title, synonyms, body, entry_figures)


def _build_coal_entry(state: Position, maps: Mapping[int, MapIndex]) -> GuideEntry:
    front_price, back_price, final_price = state.component_index.costs.coal
    rows: list[list[Content]] = [
        [
            phrases.translate_area_name(area.name),
            str(player_count),
            str(area.wagons),
            join_rich_text(city.name for city in iter_members(area.cities, map_index.cities)),
        ]
        for player_count, map_index in sorted(maps.items())
        for area in map_index.coal
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "Coal is bought as you [Energize](energize) and never stored. Any plant burns any "
                "amount, from each area whose coal arrives in a [connected](connected) city."
            )
        ),
        parse_markup(
            _(
                "Each coal turns a wagon over for {front}{thaler}. Once all in that area are "
                "turned, each removes one for {back}{thaler}. After that it costs {last}{thaler} "
                "for good. Discounts come off the whole bill, not each coal."
            ),
            front=front_price,
            back=back_price,
            last=final_price,
        ),
        Table([_("Area"), _("Players"), _("Wagons"), _("Arrives in")], rows),
    ]
    if state.solo.barons and (start_price := state.solo.rules.coal_start_price) > front_price:
        body.append(
            parse_markup(_("A [challenge](challenges) starts coal at {n}{thaler}."), n=start_price)
        )
    entry_figures = [
        figures.create_row_figure(
            [
                illustrations.create_coal_item(area, sold_count)
                for sold_count in (0, area.wagons + 1)
            ],
            _("At the start, and later."),
            (128, 58),
        )
        for area in state.map.coal[:1]
    ]
    synonyms = _("wagon, import, fuel, long-distance rail")
    return GuideEntry("coal", "coal", _("Coal"), synonyms, body, entry_figures)


def _build_uranium_entry(state: Position) -> GuideEntry:
    component_index = state.component_index
    body: list[Block] = [
        parse_markup(
            _(
                "Only a plant with a [Nucleum](nucleums) burns uranium, for {n}{power} each. It "
                "must come from your own [mines](mines), [connected](connected) to that plant."
            ),
            n=component_index.boards.power.per_uranium,
        ),
        parse_markup(
            _(
                "The plant takes {base}{uranium}, and one more for each [turbine](turbines) in it. "
                "Yours are free. Each rival's turbine that you use costs {fee}{thaler}, paid to "
                "its owner."
            ),
            base=component_index.boards.power.base_uranium,
            fee=component_index.costs.turbine_fee,
        ),
        parse_markup(
            _(
                "Coal discounts do not lower that fee. The [Directive](directive) can, and the "
                "owner is still paid in full. You may burn coal as well."
            )
        ),
    ]
    turbine_items = [
        illustrations.create_piece_item(component_index.turbines[0], seat_colour=seat_colour)
        for seat_colour in (illustrations.PLAYER_COLOUR, illustrations.RIVAL_COLOUR)
    ]
    caption = parse_markup(
        _("This plant takes {n}{uranium}."), n=component_index.boards.power.base_uranium + 2
    )
    figure = figures.create_row_figure([illustrations.draw_nucleum, *turbine_items], caption)
    synonyms = _("cube, fuel, rent, turbine fee, rival's turbine")
    return GuideEntry("uranium", "uranium", _("Uranium"), synonyms, body, [figure])


def _build_plants_entry(state: Position) -> GuideEntry:
    bonuses = state.component_index.boards.nucleum_bonus.plants
    rows: list[list[Content]] = [
        [
            city.name,
            _("It never takes a Nucleum.")
            if city.plant == "coal"
            else phrases.format_rewards(bonuses[city.name]),
        ]
        for city in state.map.plants
    ]
    body: list[Block] = [
        parse_markup(
            _(
                "Plants and Nucleums belong to nobody. Every plant burns [coal](coal), and one "
                "with a Nucleum burns [uranium](uranium) too."
            )
        ),
        parse_markup(
            _(
                "One Nucleum starts on the map, and the rest wait by the "
                "[milestone track](milestones). The first marker in such a row must place it in a "
                "plant that lacks one, connected or not, and takes that plant's bonus."
            )
        ),
        Table([_("Power plant"), _("Bonus")], rows),
    ]
    items = [
        illustrations.create_plant_item(is_coal_only=True),
        illustrations.create_plant_item(is_coal_only=False),
        illustrations.draw_nucleum,
    ]
    figure = figures.create_row_figure(items, _("Coal only, room for a Nucleum, and a Nucleum."))
    title, synonyms = _("Plants and Nucleums"), _("Nucleum, power plant, reactor")
    return GuideEntry("nucleums", "nucleum", title, synonyms, body, [figure])
