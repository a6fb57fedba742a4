"""The decision panel for running plants, with `best_firing` preselected."""

from functools import partial

from nucleum_game.games.powergrid.panels.form_layout import FormLayout
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.text.phrases import POWERED_ICON, format_money
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.theme import WARNING
from rules.powergrid.moves import FINISH


def draw_firing_form(form: FormLayout) -> None:
    view, player = form.view, form.view.player
    if view.viewer_seat not in view.state.waiting:
        form.draw_plants()
        form.draw_value_row(_("Powered"), [str(player.powered), POWERED_ICON])
        form.draw_value_row(
            _("Income"), format_money(view.state.component_index.get_income(player.powered))
        )
        return
    firing = view.firing
    form.draw_plants(firing.plants)
    form.draw_value_row(_("Fuel burnt"), phrases.format_fuel_tokens(firing.fuel) or [_("none")])
    powered_text = _("{n} of {most}").format(n=firing.powered, most=player.city_count)
    form.draw_value_row(_("Powered"), [powered_text, POWERED_ICON])
    form.draw_value_row(_("Income"), format_money(firing.income))
    if not view.is_seated:
        return
    best_firing = view.best_firing
    if firing.income < best_firing.income:
        form.draw_message(
            format_rich_text(
                _("Other plants would earn {price}."), price=format_money(best_firing.income)
            ),
            WARNING,
        )
    elif view.selection.firing is None:
        form.draw_message(_("These plants earn the most for the least fuel. A click switches one."))
    if len(view.firings) > 1:
        form.draw_secondary_button(
            ("mix",),
            _("Other fuel"),
            partial(view.update_selection, mix_index=view.selection.mix_index + 1),
        )
    on_confirm = (
        partial(view.submit_moves, *firing.moves, FINISH) if view.is_local_decision else None
    )
    label = format_rich_text(_("Earn {price}"), price=format_money(firing.income))
    form.draw_primary_button(("run",), label, on_confirm, _("It is not your turn yet."))
