"""Guide entries for building, paths, powering cities and income."""

from collections.abc import Sequence

from nucleum_game.games.powergrid.guide import illustrations, tables
from nucleum_game.games.powergrid.guide.illustrations import OPPONENT_COLOUR, READER_COLOUR
from nucleum_game.guide import figures
from nucleum_game.guide.entries import Block, Figure, GuideEntry, parse_markup
from nucleum_game.i18n import _
from rules.powergrid.map_index import Link
from rules.powergrid.position import Position


def build_entries(state: Position, path: Sequence[Link]) -> list[GuideEntry]:
    return [
        _build_building_entry(state, path[:1]),
        _build_paths_entry(state, path),
        _build_power_entry(state, path),
        _build_income_entry(state),
    ]


def _build_path_cost_figure(state: Position, path: Sequence[Link]) -> Figure:
    """Return a figure of `path`, captioned with the cost of building in its last city.

    The first city has the reader's house, and each intermediate city has an opponent's.
    """
    costs = [state.component_index.tables.house_cost[0], *(link.cost for link in path)]
    caption = parse_markup(
        _("From {start}, {city} costs {sum} = {n}{elektro}."),
        start=path[0].a.name,
        city=path[-1].b.name,
        sum=" + ".join(map(str, costs)),
        n=sum(costs),
    )
    return illustrations.build_path_figure(
        state.map, path, [[READER_COLOUR], *[[OPPONENT_COLOUR]] * (len(path) - 1), []], caption
    )


def _build_building_entry(state: Position, path: Sequence[Link]) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "In reverse [order](order), each player builds in as many cities as they like. "
                "Each costs a house, and [the cheapest path](paths) from any of your cities."
            )
        ),
        parse_markup(
            _(
                "The first house in a city costs {first}{elektro} in every Step. From "
                "[Step 2](step-2) a second costs {second}{elektro}, and from [Step 3](step-3) a "
                "third costs {third}{elektro}. You never have two in one city, or more than "
                "{most}{house} in all."
            ),
            most=state.component_index.tables.houses_per_player,
            **tables.get_house_costs(state.component_index),
        ),
        parse_markup(
            _(
                "Your first city may be any that has room, and needs no path. You may put it off "
                "to a later round. You may also build more cities than you can [power](power)."
            )
        ),
    ]
    synonyms = _("city, house, cost, first city, starting city, network, expand")
    return GuideEntry(
        "building", "house", _("Building"), synonyms, body, [_build_path_cost_figure(state, path)]
    )


def _build_paths_entry(state: Position, path: Sequence[Link]) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "A path costs the sum of its connections. It may be of any length and cross any "
                "city, even a full one, but never a region that is [out of play](setup)."
            )
        ),
        parse_markup(
            _(
                "Nobody owns a connection: you pay for it each time that you use it. A city that "
                "you have just [built](building) counts as a start, and the table builds your plan "
                "in its cheapest order."
            )
        ),
    ]
    synonyms = _("route, connection, link, blocked, jump, through")
    return GuideEntry(
        "paths", "pylon", _("Paths"), synonyms, body, [_build_path_cost_figure(state, path)]
    )


def _build_power_entry(state: Position, path: Sequence[Link]) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "In [order](order), each player runs any of their [plants](plants), once each. A "
                "run burns exactly the fuel shown, even if you need less power."
            )
        ),
        parse_markup(
            _(
                "You take [income](income) for as many of your cities as those plants power. Spare "
                "power is lost. It does not matter which cities light up, and a dark one costs "
                "nothing."
            )
        ),
        parse_markup(
            _("Then comes [the resupply](resupply), and [the plant market](market) moves on.")
        ),
    ]
    caption = _("Only powered cities pay.")
    figure = illustrations.build_path_figure(
        state.map, path, [[READER_COLOUR]] * (len(path) + 1), caption, powered_count=len(path)
    )
    synonyms = _("bureaucracy, run, fire, burn, electricity, supply cities")
    return GuideEntry("power", "power", _("Powering cities"), synonyms, body, [figure])


def _build_income_entry(state: Position) -> GuideEntry:
    body: list[Block] = [
        parse_markup(
            _(
                "Your income depends on how many cities you [power](power) this round. With none, "
                "you still get {n}{elektro}. It never exceeds the last value."
            ),
            n=state.component_index.get_income(0),
        ),
        *tables.build_income_tables(state.component_index, 7),
    ]
    figure = figures.create_icon_figure(["power", "house", "→", "elektro"])
    synonyms = _("payment, payout, earn, paid")
    return GuideEntry("income", "elektro", _("Income"), synonyms, body, [figure])
