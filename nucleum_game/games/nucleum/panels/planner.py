"""The Energize planner panel: suggested plans, manual fuel selection and confirmation."""

from dataclasses import dataclass

from pygame import FRect

from nucleum_game.games.nucleum import interactions, sprites
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.text import phrases, quote_text
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import N_, _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    ELECTRIC,
    HOVER,
    MUTED,
    PAPER,
    RAISED,
    TITLE,
    URANIUM,
    WARNING,
    Colour,
)
from nucleum_game.ui.widgets import draw_button, draw_tabs
from rules.nucleum import energize, scoring, tasks
from rules.nucleum.advice.plans import EnergizePlan, EnergizePlanner
from rules.nucleum.components import Reward

_MAX_PLAN_COUNT = 5
_COLUMN_FRACTIONS, _COLUMN_GAP = (0.19, 0.2, 0.455, 0.155), 12
_HELP_TEXTS = {
    "mine": N_("Uranium from a connected mine of yours, which holds the number in brackets."),
    "coal": N_("Coal from a connected area. Each one bought moves its price up."),
    "turbine": N_(
        "This rival's turbines. Each uranium beyond your free ones needs one, for a fee. Plus "
        "sends a fee to this rival instead of another."
    ),
}


@dataclass(frozen=True, slots=True)
class _FuelSource:
    """A fuel table row: its amount, and the plans that decrement and increment it by one."""

    key: ElementKey
    label: RichText
    amount: int
    decreased_plan: EnergizePlan | None
    increased_plan: EnergizePlan | None


def draw_planner(
    canvas: Canvas,
    view: NucleumViewModel,
    planner: EnergizePlanner,
    plan: EnergizePlan,
    area: FRect,
) -> None:
    content_rect = area.inflate(-4, 4)
    x, rects = content_rect.x, []
    for fraction in _COLUMN_FRACTIONS:
        width = (content_rect.w - 3 * _COLUMN_GAP) * fraction
        rects.append(FRect(x, content_rect.y, width, content_rect.h))
        x += width + _COLUMN_GAP
    summary_rect, best_plans_rect, editor_rect, confirm_rect = rects
    _draw_building_summary(canvas, view, planner, plan, summary_rect)
    _draw_best_plans(canvas, view, planner, plan, best_plans_rect)
    _draw_fuel_editor(canvas, view, planner, plan, editor_rect)
    _draw_confirmation(canvas, view, planner, plan, confirm_rect)


def _draw_building_summary(
    canvas: Canvas,
    view: NucleumViewModel,
    planner: EnergizePlanner,
    plan: EnergizePlan,
    area: FRect,
) -> None:
    state, building, site = view.state, planner.building, planner.site
    is_own = bool(planner.player.sites & site.bit)
    sprites.draw_piece(
        canvas,
        building,
        FRect(area.x, area.y + 1, 38, 38),
        view.get_seat_colour(view.viewer_seat) if is_own else sprites.NEUTRAL_COLOUR,
        True,
    )
    name, name_width = phrases.format_piece_name(building), area.w - 46
    font = TITLE if canvas.measure_text(name, 12, TITLE).x <= name_width else BOLD
    canvas.draw_text(name, (area.x + 46, area.y + 11), 15, ELECTRIC, font, max_width=name_width)
    canvas.draw_text(site.city.name, (area.x + 46, area.y + 30), 12, MUTED)

    fuel_supply, fuel = planner.get_supply(plan.plant), plan.fuel
    uranium_power = sum(fuel.cubes) * fuel_supply.power_per_cube
    power = fuel_supply.compute_power(fuel)
    cell_colours: list[Colour] = [BRASS] * fuel_supply.free_power + [URANIUM] * uranium_power
    cell_colours += [PAPER] * (power - len(cell_colours)) + [RAISED] * (building.power - power)
    for colour, cell in zip(
        cell_colours,
        split_into_grid(FRect(area.x, area.y + 47, area.w, 9), building.power, 1, 2),
        strict=False,
    ):
        canvas.draw_rect(cell, colour, radius=3)
    power_text = format_rich_text(_("{have} of {need}{power}"), have=power, need=building.power)
    power_rect = canvas.draw_text(
        power_text, (area.x, area.y + 68), 13, PAPER if power >= building.power else WARNING, BOLD
    )
    if power > building.power:
        wasted_text = _("{n} wasted").format(n=power - building.power)
        canvas.draw_text(
            wasted_text, (area.right, power_rect.centery), 12, WARNING, anchor="midright"
        )
    elif fuel_supply.free_power:
        free_power_text = format_rich_text(_("{n} without fuel"), n=fuel_supply.free_power)
        canvas.draw_text(
            free_power_text, (area.right, power_rect.centery), 12, BRASS, anchor="midright"
        )

    reward_tasks = energize.list_reward_tasks(state, planner.player, building)
    rewards = [task.reward for task in reward_tasks if isinstance(task, tasks.Gain)]
    reward_text = phrases.format_rewards_short(*rewards)
    if len(rewards) < len(reward_tasks):
        reward_text += format_rich_text(_(", and {worker} or {develop}"))
    height = canvas.draw_paragraph(
        format_rich_text(_("Gain {gain}"), gain=reward_text), (area.x, area.y + 82, area.w, 0), 13
    )
    if is_own:
        end_reward = Reward(vp=scoring.compute_building_vp(state, planner.player, building, site))
        end_text = format_rich_text(
            _("and {gain} at the end"), gain=phrases.format_rewards_short(end_reward)
        )
        canvas.draw_text(end_text, (area.x, area.y + 92 + height), 12, MUTED, max_width=area.w)


def _format_plan(planner: EnergizePlanner, plan: EnergizePlan) -> RichText:
    fuel = plan.fuel
    parts: list[RichText] = [
        [str(amount), Icon(icon)]
        for amount, icon in ((sum(fuel.cubes), "uranium"), (sum(fuel.coal), "coal"))
        if amount
    ]
    price = planner.get_supply(plan.plant).compute_price(fuel)
    return format_rich_text(
        _("{fuel} for {n}{thaler}"), fuel=join_rich_text(parts, " ") or _("no fuel"), n=price
    )


def _draw_best_plans(
    canvas: Canvas,
    view: NucleumViewModel,
    planner: EnergizePlanner,
    selected_plan: EnergizePlan,
    area: FRect,
) -> None:
    canvas.draw_text(_("Best plans"), (area.x, area.y + 10), 13, BRASS, TITLE)
    plans = planner.list_best_plans()
    plans = plans[: _MAX_PLAN_COUNT - 1] + plans[_MAX_PLAN_COUNT - 1 :][-1:]
    if not plans:
        text = _("No connected plant can get enough fuel.")
        canvas.draw_paragraph(text, (area.x, area.y + 24, area.w, 0), 12, WARNING)
    cells = split_into_grid(FRect(area.x, area.y + 22, area.w, area.h - 22), 1, _MAX_PLAN_COUNT, 3)
    for index, (plan, rect) in enumerate(zip(plans, cells, strict=False)):
        interaction = QuotedInteraction(interactions.create_plan_callback(view, plan))
        interaction_state = elements.register_element(
            canvas, view, ("plan", index), rect, interaction
        )
        canvas.draw_rect(
            rect,
            HOVER if interaction_state.hovered else RAISED,
            ELECTRIC if plan == selected_plan else None,
            5,
        )
        cost_rect = canvas.draw_text(
            _format_plan(planner, plan), (rect.right - 4, rect.centery), 12, anchor="midright"
        )
        canvas.draw_text(
            plan.plant, (rect.x + 6, rect.centery), 12, MUTED, max_width=cost_rect.x - rect.x - 8
        )


def _list_fuel_sources(
    view: NucleumViewModel, planner: EnergizePlanner, plan: EnergizePlan
) -> list[_FuelSource]:
    fuel_supply, fuel, player = planner.get_supply(plan.plant), plan.fuel, planner.player
    sources = [
        _FuelSource(
            ("fuel", "mine", row),
            [Icon("uranium"), f" {site.city.name} ({fuel_supply.cubes[row]})"],
            fuel.cubes[row],
            planner.adjust_uranium(plan, row, -1),
            planner.adjust_uranium(plan, row, 1),
        )
        for row, site in enumerate(player.mines)
        if site and fuel_supply.cubes[row]
    ]
    has_uranium = bool(sources)
    for area in fuel_supply.areas:
        price = area.get_next_prices(view.state.coal_sold[area.index] + fuel.coal[area.index], 1)[0]
        label = format_rich_text(
            _("{coal} {area}, next {n}{thaler}"),
            area=phrases.translate_area_name(area.name),
            n=price,
        )
        adjusted_plans = (planner.adjust_coal(plan, area.index, delta) for delta in (-1, 1))
        sources.append(
            _FuelSource(("fuel", "coal", area.name), label, fuel.coal[area.index], *adjusted_plans)
        )
    for rival in sorted(set(fuel_supply.rivals)) if has_uranium else ():
        label = format_rich_text(_("{turbine} rent: {who}"), who=view.format_seat_name(rival))
        if view.state.players[rival].is_baron:
            label += [" +", *phrases.format_amount_short("vp", view.state.solo.rules.vp_per_piece)]
        increased_plan = planner.reassign_rental(plan, rival)
        sources.append(
            _FuelSource(
                ("fuel", "turbine", rival), label, fuel.rented.count(rival), None, increased_plan
            )
        )
    return sources


def _draw_fuel_editor(
    canvas: Canvas,
    view: NucleumViewModel,
    planner: EnergizePlanner,
    plan: EnergizePlan,
    area: FRect,
) -> None:
    options: list[tuple[str, RichText]] = [
        (
            city.name,
            [Icon("nucleum_slot"), " ", city.name]
            if view.state.nucleums & city.bit
            else [city.name],
        )
        for city in planner.plants
    ]
    tabs_rect = FRect(area.x, area.y, min(area.w, 120 * len(options)), 24)

    def select_plant(city_name: str) -> None:
        view.set_plan(planner.find_cheapest_plan(city_name))

    draw_tabs(
        canvas,
        ("plan", "plant"),
        tabs_rect,
        options,
        plan.plant,
        select_plant,
        size=12,
        colour=ELECTRIC,
    )
    sources = _list_fuel_sources(view, planner, plan)
    grid_rect = FRect(area.x, tabs_rect.bottom + 4, area.w, area.bottom - tabs_rect.bottom - 4)
    if not sources:
        canvas.draw_paragraph(_("No coal or uranium can reach this plant."), grid_rect, 12, MUTED)
    for source, rect in zip(
        sources, split_into_grid(grid_rect, 2, max(4, (len(sources) + 1) // 2), 2), strict=False
    ):
        canvas.add_hotspot(
            source.key, rect, tooltip=Tooltip("", [_(_HELP_TEXTS[str(source.key[1])])])
        )
        canvas.draw_rect(rect, RAISED, radius=rect.h / 2)
        minus_rect, plus_rect = (
            FRect(x, rect.y, rect.h, rect.h)
            for x in (rect.right - 2 * rect.h - 18, rect.right - rect.h)
        )
        canvas.draw_text(
            source.label, (rect.x + 5, rect.centery), 12, max_width=minus_rect.x - rect.x - 6
        )
        canvas.draw_text(
            str(source.amount),
            ((minus_rect.right + plus_rect.x) / 2, rect.centery),
            13,
            PAPER,
            BOLD,
            "center",
        )
        if source.key[1] != "turbine":
            draw_button(
                canvas,
                (*source.key, "less"),
                minus_rect,
                on_click=interactions.create_plan_callback(view, source.decreased_plan),
                icon="minus",
            )
        draw_button(
            canvas,
            (*source.key, "more"),
            plus_rect,
            on_click=interactions.create_plan_callback(view, source.increased_plan),
            icon="plus",
        )


def _format_cost_breakdown(
    view: NucleumViewModel, planner: EnergizePlanner, plan: EnergizePlan, total_price: int
) -> RichText:
    coal_cost = planner.get_supply(plan.plant).compute_coal_cost(plan.fuel)
    rent = len(plan.fuel.rented) * view.state.component_index.costs.turbine_fee
    items = (
        (_("coal {n}{thaler}"), coal_cost),
        (_("rent {n}{thaler}"), rent),
        (_("discount −{n}{thaler}"), coal_cost + rent - total_price),
    )
    parts = [format_rich_text(template, n=amount) for template, amount in items if amount]
    return format_rich_text(_("Cost: {items}."), items=join_rich_text(parts)) if parts else []


def _draw_confirmation(
    canvas: Canvas,
    view: NucleumViewModel,
    planner: EnergizePlanner,
    plan: EnergizePlan,
    area: FRect,
) -> None:
    quote = planner.quote_plan(plan)
    interaction = interactions.create_quote_interaction(view, quote)
    rect = FRect(area.x, area.bottom - 38, area.w, 38)
    label = format_rich_text(_("Energize: {n}{thaler}"), n=quote.thaler)
    draw_button(
        canvas,
        ("energize",),
        rect,
        label,
        interaction.on_click,
        style="primary",
        size=16,
        disabled_reason=interaction.disabled_reason,
        shortcut="return",
        debounce=True,
    )
    status_text = _format_cost_breakdown(view, planner, plan, quote.thaler)
    if interaction.disabled_reason:
        status_text = [Span(interaction.disabled_reason, WARNING)]
    elif quote.conversions:
        status_text += [
            " ",
            *format_rich_text(_("Pay with {goods}."), goods=quote_text.format_conversions(quote)),
        ]
    canvas.draw_paragraph(status_text, area.move(0, 2), 12, PAPER, max_lines=6)
