"""The end conditions in the status block, each with its remaining count and its leaders."""

from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum import tooltips
from nucleum_game.games.nucleum.text import baron_messages, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.table import standings
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Span
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, MUTED, PAPER, RAISED, WARNING
from rules.nucleum import resources, task_invariants
from rules.nucleum.advice import forecast, races
from rules.nucleum.advice.forecast import ConditionProgress

_GAP, _LEADER_ICON_SIZE = 3, 11
_DECK_WEIGHT, _RACE_WEIGHT = 3, 4
"""The relative widths of a condition without and with leaders."""


def format_status(view: NucleumViewModel) -> RichText:
    """Return rich text with the met and required end condition counts or, once the end is
    triggered, when the game ends.
    """
    state = view.state
    if task_invariants.has_play_ended(state):
        return [Span(_("reached"), MUTED)]
    if state.last_round is None:
        text = _("{met} of {needed} conditions").format(
            met=len(state.conditions), needed=resources.get_required_condition_count(state)
        )
        return [Span(text, MUTED)]
    text = _("last round!") if state.round == state.last_round else _("after next round")
    return [Span(text, WARNING)]


def build_condition_tooltip(view: NucleumViewModel, entry: ConditionProgress) -> Tooltip:
    state = view.state
    status = format_rich_text(
        _("{left} to go: {have} of {need} so far."),
        left=entry.progress.required - entry.progress.current,
        have=entry.progress.current,
        need=entry.progress.required,
    )
    if entry.met_by is not None:
        status = format_rich_text(_("Met by {who}."), who=view.format_seat_name(entry.met_by))
    help_text = _(
        "Meeting a condition gives {vp} VP. Once {needed} are met, the round is finished and "
        "everyone has one more turn."
    ).format(
        vp=state.component_index.boards.ending.condition_vp,
        needed=resources.get_required_condition_count(state),
    )
    if state.solo.barons and entry.condition == "recharges":
        help_text = _("This triggers the end by itself, and gives no VP.")
    race = races.get_condition_standings(state, entry.condition)
    return Tooltip(
        baron_messages.format_condition(state, entry.condition),
        [status, *standings.list_standings_lines(view, race), tooltips.format_muted(help_text)],
    )


def draw_conditions(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    """Draw the progress of each end condition in one row that fills `area`."""
    entries = forecast.list_condition_progress(view.state)
    weights = [
        _RACE_WEIGHT if races.get_condition_standings(view.state, entry.condition) else _DECK_WEIGHT
        for entry in entries
    ]
    x, unit_width = area.x, (area.w + _GAP) / sum(weights)
    for entry, weight in zip(entries, weights, strict=True):
        _draw_condition(canvas, view, entry, FRect(x, area.y, weight * unit_width - _GAP, area.h))
        x += weight * unit_width


def _draw_condition(
    canvas: Canvas, view: NucleumViewModel, entry: ConditionProgress, rect: FRect
) -> None:
    tooltip = partial(build_condition_tooltip, view, entry)
    elements.register_element(canvas, view, ("condition", entry.condition), rect, tooltip=tooltip)
    progress, y = entry.progress, rect.centery - 2
    canvas.draw_rect(rect, RAISED, None if entry.met_by is None else ELECTRIC, 5)
    canvas.draw_icon(phrases.get_condition_icon(entry.condition), (rect.x + 11, y), 15, PAPER)
    if entry.met_by is None:
        remaining_text = str(progress.required - progress.current)
        left = canvas.draw_text(remaining_text, (rect.x + 21, y), 12, PAPER, BOLD).right
        leaders = standings.list_leaders(races.get_condition_standings(view.state, entry.condition))
    else:
        canvas.draw_icon("check", (rect.x + 25, y), 11, ELECTRIC)
        left, leaders = rect.x + 29, [entry.met_by]
    free_width = rect.right - 3 - left - _LEADER_ICON_SIZE
    pitch = min(_LEADER_ICON_SIZE, free_width / max(1, len(leaders) - 1))
    for index, seat in enumerate(reversed(leaders)):
        centre = rect.right - 2 - _LEADER_ICON_SIZE / 2 - index * pitch, y
        icon_name, colour = view.get_seat_icon_name(seat), view.get_seat_colour(seat)
        canvas.draw_icon(icon_name, centre, _LEADER_ICON_SIZE, colour)
    canvas.draw_progress_bar(
        (rect.x + 4, rect.bottom - 5, rect.w - 8, 3),
        progress.current / progress.required,
        view.get_seat_colour(leaders[0]) if len(leaders) == 1 else BRASS,
    )
