"""The decision panel for the building phase: the planned cities and their total cost."""

from functools import partial

from nucleum_game.games.powergrid import interactions
from nucleum_game.games.powergrid.panels.form_layout import FormLayout
from nucleum_game.games.powergrid.text.phrases import POWERED_ICON, format_money
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.theme import BOLD, LINE, PAPER, WARNING
from rules.powergrid import advice, storage
from rules.powergrid.moves import FINISH

_MAX_LISTED_CITIES = 4


def draw_building_form(form: FormLayout) -> None:
    view, state, plan = form.view, form.view.state, form.view.plan
    can_prepare = view.can_prepare("building")
    city_count = view.player.city_count + len(plan.steps)
    runnable_plants = interactions.get_max_output_plants(view)
    power_output = storage.compute_output(view.player.plants, runnable_plants)
    if not plan.steps:
        form.draw_plants(runnable_plants)
    listed_steps = (
        plan.steps
        if len(plan.steps) <= _MAX_LISTED_CITIES
        else plan.steps[: _MAX_LISTED_CITIES - 1]
    )
    for step in listed_steps:
        form.draw_value_row([Span(step.city, PAPER, BOLD)], format_money(step.price))
    if unlisted_steps := plan.steps[len(listed_steps) :]:
        form.draw_value_row(
            format_rich_text(_("and {n} more"), n=len(unlisted_steps)),
            format_money(plan.total - listed_steps[-1].total),
        )
    if plan.steps:
        form.draw_remaining_money(0)
        form.canvas.draw_rect(form.allocate_row(1), LINE, radius=0)
    form.draw_value_row(_("Cities"), [str(city_count), Icon("house")])
    form.draw_value_row(_("Fuel in store can power"), [str(power_output), POWERED_ICON])
    if advice.progress(state, city_count).is_last_round:  # the last round pays no income
        form.draw_value_row(_("Cities powered"), [str(min(city_count, power_output)), POWERED_ICON])
    else:
        form.draw_value_row(
            _("Income"),
            format_money(state.component_index.get_income(min(city_count, power_output))),
        )
    if not can_prepare:
        return
    if city_count >= state.terms.end_cities:
        form.draw_message(_("That many cities end the game."), WARNING)
    elif state.step == 1 and city_count >= state.terms.step2_cities:
        form.draw_message(_("That many cities begin Step 2."), WARNING)
    elif not plan.steps:
        form.draw_message(_("Each free city shows its whole price."))
    disabled_reason = None if view.is_local_decision else _("It is not your turn yet.")
    if not plan.steps:
        form.draw_done_button(partial(_confirm_turn_end, view, power_output))
        return
    if plan.obstacle:
        disabled_reason = _("You are {n} Elektro short.").format(n=-plan.money_left)
    on_build = None if disabled_reason else partial(view.submit_moves, *plan.moves)
    form.draw_secondary_button(("clear",), _("Clear the plan"), view.clear_selection)
    form.draw_primary_button(
        ("build",),
        format_rich_text(_("Build for {price}"), price=format_money(plan.total)),
        on_build,
        disabled_reason,
    )


def _confirm_turn_end(view: PowerGridViewModel, power_output: int) -> None:
    """Submit `FINISH`, after confirmation if this is the last round and the player could build and
    power another city with `power_output`.

    Confirmation requires `match.confirms_risky_moves`.
    """
    state, finish_turn = view.state, partial(view.submit_moves, FINISH)
    can_power_more = view.player.city_count < power_output and len(state.legal_moves()) > 1
    if not (
        view.match.confirms_risky_moves and advice.progress(state).is_last_round and can_power_more
    ):
        finish_turn()
        return
    text = _("This is the last round, and you could still build a city and power it.")
    buttons = [
        DialogButton(_("Go back"), style="primary"),
        DialogButton(_("Finish anyway"), finish_turn),
    ]
    view.show_dialog(Dialog(_("Build no more?"), text, buttons))
