"""The decision panel for choosing regions."""

from nucleum_game.games.powergrid import interactions, sprites
from nucleum_game.games.powergrid.panels.form_layout import FormLayout
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.i18n import _, ngettext
from nucleum_game.table import interaction
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import BOLD, INK, MUTED, PAPER, blend_colours


def draw_regions_form(form: FormLayout) -> None:
    canvas, view, state = form.canvas, form.view, form.view.state
    region_count, regions = state.terms.regions, state.map.regions
    form.draw_message(
        ngettext(
            "The game is played in {n} region.",
            "The game is played in {n} connected regions.",
            region_count,
        ).format(n=region_count)
    )
    form.draw_message(_("Players pick them in turn, and everyone may build in all of them."))
    row_count = (len(regions) + 1) // 2
    for cell, region in zip(
        split_into_grid(form.allocate_row(row_count * 34), 2, row_count), regions, strict=False
    ):
        region_interaction = interactions.get_region_interaction(view, region)
        is_in_play = region.bit & state.area.region_bits
        interaction_state = interaction.register_element(
            canvas, view, ("region", region.id), cell, region_interaction
        )
        canvas.draw_rect(
            cell,
            blend_colours(INK, sprites.REGION_COLOURS[region.colour], 0.6 if is_in_play else 0.25),
        )
        name = phrases.format_region_name(region.id)
        label: Content = [Icon("check"), " ", name] if is_in_play else name
        text_colour = PAPER if is_in_play or region_interaction.highlighted else MUTED
        canvas.draw_text(label, cell.center, 13, text_colour, BOLD, "center", cell.w - 8)
        interaction.draw_outline(canvas, cell, region_interaction, interaction_state)
