"""The decision panel for buying fuel."""

from functools import partial

from nucleum_game.games.powergrid import interactions
from nucleum_game.games.powergrid.panels.form_layout import FormLayout
from nucleum_game.games.powergrid.text import reasons
from nucleum_game.games.powergrid.text.phrases import POWERED_ICON, format_money
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Icon
from rules.powergrid import advice, storage
from rules.powergrid.components import RESOURCES
from rules.powergrid.moves import FINISH


def draw_fuel_form(form: FormLayout) -> None:
    view, basket = form.view, form.view.basket
    runnable_plants = interactions.get_max_output_plants(view)
    form.draw_plants(runnable_plants)
    can_prepare = view.can_prepare("resources")
    if can_prepare:
        _draw_fuel_steppers(form)
    power_output = storage.compute_output(view.player.plants, runnable_plants)
    form.draw_value_row(_("Fuel in store can power"), [str(power_output), POWERED_ICON])
    if not can_prepare:
        return
    form.draw_remaining_money(basket.cost)
    fuel_for_all_plants = advice.fuel_to_run(view.state, view.viewer_seat).fuel
    fill_interaction = interactions.get_basket_interaction(view, fuel_for_all_plants)
    if len(runnable_plants) < len(view.player.plants):
        form.draw_secondary_button(
            ("fill",),
            _("Fuel every plant"),
            fill_interaction.on_click,
            fill_interaction.disabled_reason,
        )
    disabled_reason = reasons.format_fuel_obstacle(basket, view.player.money)
    if not view.is_local_decision:
        disabled_reason = _("It is not your turn yet, and prices may rise.")
    if any(basket.fuel):
        on_buy = None if disabled_reason else partial(view.submit_moves, *basket.moves)
        form.draw_primary_button(
            ("buy",),
            format_rich_text(_("Buy for {price}"), price=format_money(basket.cost)),
            on_buy,
            disabled_reason,
        )
    else:
        form.draw_done_button(partial(_confirm_turn_end, view))


def _draw_fuel_steppers(form: FormLayout) -> None:
    """Draw a stepper for each resource that the player's plants use, or a message if
    there is none.
    """
    view = form.view
    capacities = storage.compute_free_capacity(
        storage.compute_capacity(view.player.plants), storage.NO_FUEL
    )
    fuel_indices = [fuel_index for fuel_index, capacity in enumerate(capacities) if capacity]
    if not fuel_indices:
        form.draw_message(_("Your plants need no fuel."))
        return
    row_count = (len(fuel_indices) + 1) // 2
    cells = split_into_grid(form.allocate_row(row_count * 28 - 4), 2, row_count)
    for fuel_index, cell in zip(fuel_indices, cells, strict=False):
        label: RichText = [str(view.selection.basket[fuel_index]), " ", Icon(RESOURCES[fuel_index])]
        decrement = interactions.get_fuel_step_interaction(view, fuel_index, -1)
        increment = interactions.get_fuel_step_interaction(view, fuel_index)
        form.draw_stepper(
            ("basket", RESOURCES[fuel_index]), cell.inflate(-16, 0), label, decrement, increment
        )


def _confirm_turn_end(view: PowerGridViewModel) -> None:
    """Submit `FINISH`, after confirmation if affordable fuel would power more cities.

    Confirmation requires `match.confirms_risky_moves`.
    """
    state = view.state
    player = view.player
    runnable_plants = interactions.get_max_output_plants(view)
    power_output = storage.compute_output(player.plants, runnable_plants)
    affordable_city_count = sum(step.total <= player.money for step in view.plan.steps)
    required_output = max(1, player.city_count + affordable_city_count)
    can_afford_more = any(
        not advice.fuel_to_run(state, view.viewer_seat, (*runnable_plants, plant.number)).obstacle
        for plant in player.plants
        if plant.number not in runnable_plants
    )
    # a lesson gives its own feedback
    if (
        power_output >= required_output
        or not can_afford_more
        or not view.match.confirms_risky_moves
    ):
        view.submit_moves(FINISH)
        return
    text = format_rich_text(
        _("Your fuel can power only {n}{house} this round, and you could buy more."), n=power_output
    )
    finish_button = DialogButton(_("Finish anyway"), partial(view.submit_moves, FINISH))
    view.show_dialog(
        Dialog(
            _("Buy no more fuel?"),
            text,
            [DialogButton(_("Go back"), style="primary"), finish_button],
        )
    )
