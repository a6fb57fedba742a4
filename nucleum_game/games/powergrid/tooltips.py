"""Tooltips of Power Grid's table elements, with computed prices and totals."""

from functools import partial
from itertools import accumulate

from nucleum_game.games.powergrid import sprites
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.text.phrases import format_money
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Content, Icon
from rules.powergrid import advice, storage
from rules.powergrid.components import RESOURCES, Plant
from rules.powergrid.map_index import City
from rules.powergrid.position import Player

_MAX_LISTED_PRICES = 6


def build_city_tooltip(view: PowerGridViewModel, city: City) -> Tooltip:
    state, region_label = view.state, phrases.format_region_name(city.region)
    if not state.round:
        link_costs = [
            link.cost for link in state.map.links if link.a.region == link.b.region == city.region
        ]
        mean_cost = round(sum(link_costs) / max(1, len(link_costs)))
        return Tooltip(
            region_label,
            [
                format_rich_text(
                    _("Its connections cost {price} on average."), price=format_money(mean_cost)
                )
            ],
        )
    lines: list[Content] = []
    if houses := state.houses[city.index]:
        lines.append(
            format_rich_text(
                _("Houses: {who}"), who=join_rich_text(map(view.format_seat_name, houses))
            )
        )
    quote = view.quote_city(city.name)
    if quote.route and not state.is_over:
        cost_parts = {
            "house": format_money(quote.house_cost),
            "link": format_money(quote.link_cost),
        }
        if len(quote.route) > 1:
            template = _(
                "{price} for {who}: {house} for the house and {link} to connect it from {city}."
            )
        else:
            template = _("{price} for {who}: a first city needs no connection.")
        seat_name = view.format_seat_name(view.viewer_seat)
        lines.append(
            format_rich_text(
                template,
                price=format_money(quote.price),
                who=seat_name,
                city=quote.route[0],
                **cost_parts,
            )
        )
        if view.selection.cities and city.name not in view.selection.cities:
            lines.append(
                format_rich_text(
                    _("With it, your plan costs {price}."), price=format_money(quote.total)
                )
            )
    # The next planned city is usually a neighbour, so the tooltip avoids covering their prices.
    neighbours = [
        endpoint.name
        for link in state.map.links
        if city in (link.a, link.b)
        for endpoint in (link.a, link.b)
    ]
    return Tooltip(
        city.name, lines, avoided_keys=[("city", name) for name in (*quote.route, *neighbours)]
    )


def _draw_plant_image(plant: Plant, canvas: Canvas) -> None:
    sprites.draw_plant_card(canvas, plant, canvas.rect)


def format_run_cost(view: PowerGridViewModel, plant: Plant) -> RichText:
    """Return text with the market cost of one run of `plant`, or a notice of insufficient fuel."""
    price = advice.run_price(view.state, plant.number)
    if price is None:
        return [_("The market has too little fuel for a run.")]
    return format_rich_text(_("A run's fuel costs {price} now."), price=format_money(price))


def build_plant_tooltip(
    view: PowerGridViewModel, plant: Plant, owner: int | None = None
) -> Tooltip:
    lines: list[Content] = [phrases.format_plant(plant)]
    if plant.amount:
        lines.append(format_run_cost(view, plant))
        if owner is None:
            lines.append(
                format_rich_text(_("It stores up to {n}."), n=storage.get_plant_capacity(plant))
            )
        else:
            stored_count = sum(advice.spread(view.state, owner)[plant.number])
            lines.append(
                format_rich_text(
                    _("It holds {n} of {most}."),
                    n=stored_count,
                    most=storage.get_plant_capacity(plant),
                )
            )
    size = sprites.PLANT_CARD_SIZE[0] * 1.5, sprites.PLANT_CARD_SIZE[1] * 1.5
    # A market plant's tooltip avoids covering the other plants, fuel prices and money.
    comparison_keys: list[ElementKey] = [
        ("plant", market_plant.number) for market_plant in view.state.market
    ]
    comparison_keys += [*(("fuel", name) for name in RESOURCES), ("purse",)]
    uncovered_keys = comparison_keys if owner is None else []
    return Tooltip(
        phrases.format_plant_name(plant),
        lines,
        (size, partial(_draw_plant_image, plant)),
        uncovered_keys,
    )


def build_fuel_tooltip(view: PowerGridViewModel, fuel_index: int) -> Tooltip:
    state, name = view.state, RESOURCES[fuel_index]
    totals = accumulate(
        advice.quote_fuel(state, view.viewer_seat, name, _MAX_LISTED_PRICES).prices[fuel_index]
    )
    costs = [
        [f"{count}", Icon(name), "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}", *format_money(total)]
        for count, total in enumerate(totals, 1)
    ]
    resupply = advice.next_resupply(state)
    lines: list[Content] = [
        join_rich_text(costs, ",   ") or [_("Sold out.")],
        format_rich_text(
            _("The round's end brings {due}, as far as the supply goes. It has {n} now."),
            due=resupply.due[fuel_index],
            n=state.supply[fuel_index],
        ),
    ]
    if view.can_prepare("resources"):
        lines.append(_("A click takes one, and a right click puts one back."))
    return Tooltip(phrases.format_fuel_name(name), lines)


def build_seat_tooltip(view: PowerGridViewModel, player: Player) -> Tooltip:
    state, seat = view.state, player.seat
    fuelled_output = storage.compute_output(player.plants, advice.strongest(state, seat))
    lines: list[Content] = [
        format_rich_text(_("Cities: {n}{house}"), n=player.city_count),
        format_rich_text(
            _("Plants for {n}{house}, and fuel for {ready}{house}"),
            n=advice.capacity(state, seat),
            ready=fuelled_output,
        ),
    ]
    if state.round and not state.is_over:
        order_ranks = state.order.index(seat) + 1, advice.next_order(state).index(seat) + 1
        template = _("Place {n} in the order. As things stand, place {next} in the next round.")
        lines.append(format_rich_text(template, n=order_ranks[0], next=order_ranks[1]))
    if not view.is_money_visible(seat):
        lines.append(_("Money is kept secret at this table."))
    return Tooltip(view.format_seat_name(seat), lines)


def build_progress_tooltip(view: PowerGridViewModel) -> Tooltip:
    state, progress = view.state, advice.progress(view.state)
    lines: list[Content] = []
    if state.step == 1:
        template = _("Step 2 begins once someone has {n}{house}. Cities then hold two players.")
        lines.append(format_rich_text(template, n=progress.step2_cities))
    if progress.to_step3:
        template = _("Draws until the Step 3 card: {n}. Cities then hold three players.")
        lines.append(format_rich_text(template, n=progress.to_step3))
    template = _(
        "The game ends after the building in which someone reaches {n}{house}. "
        "Whoever can then power the most cities wins."
    )
    return Tooltip(
        format_rich_text(_("Step {n}"), n=state.step),
        [*lines, format_rich_text(template, n=progress.end_cities)],
    )


def build_deck_tooltip(view: PowerGridViewModel) -> Tooltip:
    lines: list[Content] = [_("A plant is drawn for each one that leaves the market.")]
    if bottom_plants := view.state.deck.under:
        lines.append(
            format_rich_text(
                _("Under the Step 3 card: {what}"), what=", ".join(map(str, bottom_plants))
            )
        )
    return Tooltip(_("The deck"), lines)


def build_track_tooltip(view: PowerGridViewModel, powered_count: int) -> Tooltip:
    """Return the city track's tooltip, with the viewer's income for powering `powered_count`
    cities.
    """
    income_text = format_rich_text(
        _("{who} can power {n}{house} for {price}."),
        who=view.format_seat_name(view.viewer_seat),
        n=powered_count,
        price=format_money(view.state.component_index.get_income(powered_count)),
    )
    return Tooltip(
        _("Income by cities powered"),
        [
            income_text,
            _("The markers show how many cities each player has."),
            *build_progress_tooltip(view).lines,
        ],
    )
