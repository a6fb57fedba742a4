"""Nucleum's overview pages: the players, their standings and the unrevealed tiles."""

from functools import partial
from math import ceil

from pygame import FRect

from nucleum_game.games.nucleum import baron_sprites, sprites, technologies, tooltips
from nucleum_game.games.nucleum.panels import contracts, end_conditions, experiments, milestones
from nucleum_game.games.nucleum.text import baron_messages, descriptions, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import overview
from nucleum_game.table.overview import OverviewPage, OverviewRow
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    BRASS,
    FAINT,
    INK,
    LINE,
    MUTED,
    PAPER,
    TITLE,
    blend_colours,
)
from rules.nucleum import decks, recharge, resources, scoring
from rules.nucleum.advice import forecast, races
from rules.nucleum.advice.forecast import ConditionProgress
from rules.nucleum.baron.queue import STOPBLOCK
from rules.nucleum.component_index import BUILDING_KINDS
from rules.nucleum.components import Reward

_NO_VALUE: RichText = [Span("–", FAINT)]
_TILE_GAP = 5


def list_pages(view: NucleumViewModel) -> list[OverviewPage]:
    return [
        OverviewPage(_("Players"), partial(_draw_players_page, view)),
        OverviewPage(_("Races"), partial(_draw_races_page, view)),
        OverviewPage(_("Unseen tiles"), partial(_draw_unseen_tiles_page, view)),
    ]


def _draw_players_page(view: NucleumViewModel, canvas: Canvas, area: FRect) -> None:
    rows = [
        overview.create_text_row(_("Score"), partial(_format_score, view)),
        overview.create_text_row(_("Holds"), partial(_format_resources, view)),
        overview.create_text_row(_("Workers in reserve"), partial(_format_reserve, view)),
        overview.create_text_row(_("Income tracks"), partial(_format_top_income, view)),
        overview.create_text_row(_("A Recharge now"), partial(_format_current_income, view)),
        overview.create_text_row(_("Experiment"), partial(_format_experiment, view)),
        OverviewRow(_("Technologies"), partial(_draw_technologies, view), 84),
        OverviewRow(_("Tiles, with played ones dimmed"), partial(_draw_seat_tiles, view), 100),
        OverviewRow(_("Pieces left"), partial(_draw_unbuilt_pieces, view), 46),
        OverviewRow(_("Contracts"), partial(_draw_held_contracts, view), 106),
        OverviewRow(_("Fulfilled contracts"), partial(_draw_fulfilled_contracts, view), 39),
    ]
    overview.draw_seat_table(canvas, view, area, rows)


def _format_score(view: NucleumViewModel, seat: int) -> Content:
    state = view.forecast_state
    player = view.state.players[seat]
    if view.is_over:
        return phrases.format_amount_short("vp", scoring.compute_score(view.state, player).total)
    text = phrases.format_amount_short("vp", player.vp)
    if state.round and not state.is_over:
        compute_score = scoring.compute_score if player.is_baron else scoring.forecast_score
        total = compute_score(state, state.players[seat]).total
        text.append(Span("   " + _("forecast {n}").format(n=total), MUTED))
    return text


def _format_resources(view: NucleumViewModel, seat: int) -> Content:
    player = view.state.players[seat]
    amounts = {"thaler": player.thaler, "workers": player.workers}
    if not player.is_baron:
        amounts |= {"uranium": sum(player.cubes), "achievements": player.achievements}
    return join_rich_text((phrases.format_amount_short(*item) for item in amounts.items()), "    ")


def _format_reserve(view: NucleumViewModel, seat: int) -> Content:
    worker_count = resources.count_reserve_workers(view.state, view.state.players[seat])
    return phrases.format_amount_short("workers", worker_count)


def _format_income(income: Reward) -> Content:
    amounts = {"thaler": income.thaler, "workers": income.workers, "vp": income.vp}
    return join_rich_text(
        (["+", *phrases.format_amount_short(*item)] for item in amounts.items()), "   "
    )


def _format_top_income(view: NucleumViewModel, seat: int) -> Content:
    player = view.state.players[seat]
    if player.is_baron:
        return _NO_VALUE
    income = recharge.sum_income(view.state, [space - 1 for space in player.income])
    return _format_income(income)


def _format_current_income(view: NucleumViewModel, seat: int) -> Content:
    player, rules = view.state.players[seat], view.state.solo.rules
    income = (
        Reward(thaler=rules.recharge_thaler, workers=rules.recharge_workers)
        if player.is_baron
        else recharge.compute_income(view.state, player)
    )
    return _format_income(income)


def _format_experiment(view: NucleumViewModel, seat: int) -> Content:
    player = view.state.players[seat]
    if player.is_baron or not player.experiment:
        return _NO_VALUE
    icon = Icon(experiments.get_experiment_icon(player.experiment), view.get_seat_colour(seat))
    return [icon, " ", experiments.format_experiment_title(player.experiment)]


def _draw_technologies(view: NucleumViewModel, canvas: Canvas, seat: int, area: FRect) -> None:
    player, component_index = view.state.players[seat], view.state.component_index
    if player.is_baron or not player.experiment:
        canvas.draw_text(_NO_VALUE, area.midleft, 14)
        return
    seat_technologies = component_index.technologies[player.experiment]
    cells = split_into_grid(area, 2, ceil(len(seat_technologies) / 2), 1)
    for technology, cell in zip(seat_technologies, cells, strict=False):
        name = technologies.get_technology_name(technology)
        is_unlocked = technology.id in player.technologies
        text = descriptions.format_technology(component_index, player.experiment, technology)
        canvas.add_hotspot(("technology", technology.id), cell, tooltip=Tooltip(name, [text]))
        picture_rect = FRect(cell.topleft, (cell.h, cell.h))
        technologies.draw_technology_picture(canvas, technology, picture_rect, is_unlocked)
        canvas.draw_text(
            name,
            (picture_rect.right + 4, cell.centery),
            13,
            PAPER if is_unlocked else FAINT,
            BOLD if is_unlocked else BODY,
            max_width=cell.w - cell.h - 4,
        )


def _list_tile_rects(area: FRect, tile_count: int, max_height: float) -> list[FRect]:
    """Return `tile_count` grid rectangles in row-major order, as large as `area` and `max_height`
    allow.
    """

    def compute_height(column_count: int) -> float:
        height = (area.h + _TILE_GAP) / ceil(tile_count / column_count) - _TILE_GAP
        return min(max_height, height, ((area.w + _TILE_GAP) / column_count - _TILE_GAP) / 2)

    if not tile_count:
        return []
    column_count = max(range(tile_count, 0, -1), key=compute_height)
    height = compute_height(column_count)
    return [
        FRect(
            area.x + index % column_count * (2 * height + _TILE_GAP),
            area.y + index // column_count * (height + _TILE_GAP),
            2 * height,
            height,
        )
        for index in range(tile_count)
    ]


def _draw_tile(
    view: NucleumViewModel,
    canvas: Canvas,
    key: ElementKey,
    tile_id: str,
    rect: FRect,
    alpha: float = 255,
) -> None:
    canvas.add_hotspot(key, rect, tooltip=partial(tooltips.build_tile_tooltip, view, tile_id))
    sprites.draw_tile(canvas, view.state.component_index, tile_id, rect, alpha=alpha)


def _draw_seat_tiles(view: NucleumViewModel, canvas: Canvas, seat: int, area: FRect) -> None:
    player = view.state.players[seat]
    tile_ids = player.hand + player.played
    for tile_id, rect in zip(tile_ids, _list_tile_rects(area, len(tile_ids), 40), strict=True):
        if player.is_baron and tile_id == STOPBLOCK:
            baron_sprites.draw_stopblock(canvas, rect)
        else:
            alpha = 255 if tile_id in player.hand else 105
            _draw_tile(view, canvas, ("overview", "tile", seat, tile_id), tile_id, rect, alpha)


def _draw_unbuilt_pieces(view: NucleumViewModel, canvas: Canvas, seat: int, area: FRect) -> None:
    player = view.state.players[seat]
    kinds = (*BUILDING_KINDS, "mine", "turbine")
    for kind, cell in zip(kinds, split_into_grid(area, len(BUILDING_KINDS), 2, 2), strict=False):
        pieces = [piece for piece in view.state.component_index.pieces if piece.kind == kind]
        unbuilt_names = [
            phrases.format_piece_name(piece) for piece in pieces if not player.built & piece.bit
        ]
        tooltip = Tooltip(_("Pieces left"), unbuilt_names or [_("nothing")])
        canvas.add_hotspot(("overview", "pieces", seat, kind), cell, tooltip=tooltip)
        colour = view.get_seat_colour(seat)
        canvas.draw_icon(kind, (cell.x + 8, cell.centery), 16, colour)
        levels_rect = FRect(cell.x + 18, cell.centery - 8, min(cell.w - 20, 96), 16)
        level_rects = split_into_grid(levels_rect, len(pieces), 1, 1)
        for piece, rect in zip(pieces, level_rects, strict=True):
            if player.built & piece.bit:
                canvas.draw_rect(rect, None, LINE, 3)
            else:
                canvas.draw_rect(rect, blend_colours(INK, colour, 0.36), radius=3)
                numeral = phrases.get_level_numeral(piece)
                canvas.draw_text(numeral, rect.center, 12, PAPER, anchor="center")


def _draw_held_contracts(view: NucleumViewModel, canvas: Canvas, seat: int, area: FRect) -> None:
    player = view.state.players[seat]
    cells = split_into_grid(area, 1, len(player.contracts), 2)
    if not any(player.contracts):
        canvas.draw_text(_NO_VALUE, area.midleft, 14)
    for contract_id, cell in zip(filter(None, player.contracts), cells, strict=False):
        cell.w = min(cell.w, 320)
        tooltip = partial(tooltips.build_contract_tooltip, view, player, contract_id)
        canvas.add_hotspot(("overview", "contract", contract_id), cell, tooltip=tooltip)
        contracts.draw_contract_face(canvas, view, cell, player, contract_id)


def _draw_fulfilled_contracts(
    view: NucleumViewModel, canvas: Canvas, seat: int, area: FRect
) -> None:
    fulfilled_ids, component_index = view.state.players[seat].fulfilled, view.state.component_index
    canvas.draw_text(str(len(fulfilled_ids)), area.midleft, 14)
    pitch = min(40, (area.w - 26 - 37) / max(1, len(fulfilled_ids) - 1))
    for index, contract_id in enumerate(fulfilled_ids):
        rect = FRect(area.x + 26 + index * pitch, area.centery - 13, 37, 26)
        contract = component_index.contract[contract_id]
        tooltip = Tooltip(
            phrases.format_contract_name(contract),
            [format_rich_text(_("Reward: {gain}."), gain=phrases.format_rewards(contract.reward))],
        )
        canvas.add_hotspot(("overview", "contract", contract_id), rect, tooltip=tooltip)
        sprites.draw_contract_back(canvas, component_index, contract_id, rect, 255)


def _draw_races_page(view: NucleumViewModel, canvas: Canvas, area: FRect) -> None:
    state, component_index = view.state, view.state.component_index
    create_row = partial(overview.create_race_row, view)
    rows = [OverviewRow(_("Purple contracts"))] if state.purple else []
    for contract_id in state.purple:
        contract = component_index.contract[contract_id]
        rows.append(
            create_row(
                phrases.format_contract_name(contract),
                races.get_contract_standings(state, contract_id),
                contract.at_least,
                partial(tooltips.build_contract_tooltip, view, view.player, contract_id),
            )
        )
    rows.append(OverviewRow(_("Milestones")))
    for segment, tile_id in reversed(list(enumerate(state.milestone_tiles))):
        name = phrases.format_milestone_name(component_index.milestone_tile[tile_id])
        rows.append(
            create_row(
                f"{milestones.format_segment_range(view, segment)}  {name}",
                races.get_milestone_standings(state, segment),
                tooltip=partial(milestones.build_segment_tooltip, view, segment),
            )
        )
    rows += [
        create_row(
            _("King's Day: the highest marker"),
            races.get_kings_day_standings(state),
            tooltip=partial(milestones.build_kings_day_tooltip, view),
        ),
        OverviewRow(join_rich_text([_("Game end"), end_conditions.format_status(view)], ": ")),
    ]
    for entry in forecast.list_condition_progress(state):
        label = baron_messages.format_condition(state, entry.condition)
        tooltip = partial(end_conditions.build_condition_tooltip, view, entry)
        if standings := races.get_condition_standings(state, entry.condition):
            target = entry.progress.required
            if entry.condition == "recharges":
                target = component_index.boards.ending.recharges
            rows.append(create_row(label, standings, target, tooltip))
        else:
            left_text = _("{n} left").format(n=entry.progress.required - entry.progress.current)
            deck_label: Content = [label, Span(f"  {left_text}", PAPER, BOLD)]
            draw_cell = partial(_draw_condition_check, view, entry)
            rows.append(OverviewRow(deck_label, draw_cell, tooltip=tooltip))
    overview.draw_seat_table(canvas, view, area, rows, 290)


def _draw_condition_check(
    view: NucleumViewModel, entry: ConditionProgress, canvas: Canvas, seat: int, rect: FRect
) -> None:
    """Draw a check mark if `seat` met the condition of `entry`."""
    if seat == entry.met_by:
        canvas.draw_icon("check", (rect.x + 8, rect.centery), 16, view.get_seat_colour(seat))


def _draw_unseen_tiles_page(view: NucleumViewModel, canvas: Canvas, area: FRect) -> None:
    tile_decks = [view.state.decks[name] for name in decks.TILE_DECKS]
    headings = _("Basic tiles"), _("Advanced tiles")
    columns = split_into_grid(area, len(tile_decks), 1, 30)
    for deck, heading, column in zip(tile_decks, headings, columns, strict=True):
        canvas.draw_text(heading, (column.x + 2, column.y + 14), 17, BRASS, TITLE)
        count_text = _("Unseen: {unseen}. Of these, in the deck: {n}.").format(
            unseen=len(deck.unseen), n=deck.left
        )
        canvas.draw_text(count_text, (column.x + 2, column.y + 38), 13, MUTED, max_width=column.w)
        tile_ids = sorted(
            deck.unseen, key=partial(descriptions.format_tile_name, view.state.component_index)
        )
        grid_rect = FRect(column.x + 2, column.y + 58, column.w - 4, column.h - 64)
        tile_rects = _list_tile_rects(grid_rect, len(tile_ids), 68)
        for tile_id, rect in zip(tile_ids, tile_rects, strict=True):
            alpha = 255 if deck.left else 105
            _draw_tile(view, canvas, ("overview", "unseen", tile_id), tile_id, rect, alpha)
