"""Paper contract cards with their progress, on the side board and in a player's slots."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from pygame import FRect
from pygame.typing import Point

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.sprites import PAPER_INK
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.table import standings
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    INK,
    LINE,
    MUTED,
    PAPER,
    PURPLE,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.nucleum.advice import forecast, quotes, races
from rules.nucleum.advice.forecast import Progress
from rules.nucleum.components import Contract
from rules.nucleum.position import Player
from rules.nucleum.setup import PURPLE_DECKS

_MET_PAPER: Colour = (208, 240, 184)
_UNATTAINABLE_PAPER: Colour = (168, 164, 154)
_PROGRESS_COLOUR: Colour = (30, 116, 62)
_UNATTAINABLE_COLOUR: Colour = (140, 24, 20)
_TWO_LINE_HEIGHT = 29
"""The minimum height of a card that has a second line for its progress."""


def _fit_contract_name(canvas: Canvas, contract: Contract, max_width: float) -> str:
    name = phrases.format_contract_name(contract)
    return (
        name
        if canvas.measure_text(name, 12, BOLD).x <= max_width
        else phrases.format_contract_name_short(contract)
    )


def _draw_progress_segments(canvas: Canvas, progress: Progress, rect: FRect) -> None:
    """Draw `progress.required` segments in `rect`, and highlight the first `progress.current`."""
    pitch = min(rect.w / max(1, progress.required), rect.h + 9)
    for index in range(progress.required):
        colour = _PROGRESS_COLOUR if index < progress.current else replace_alpha(PAPER_INK, 55)
        segment_rect = rect.x + index * pitch, rect.y, pitch * 0.8, rect.h
        canvas.draw_rect(segment_rect, colour, radius=rect.h / 2)


def _draw_reward(canvas: Canvas, contract: Contract, midright: Point) -> FRect:
    reward_text = [
        Icon("worker", PAPER) if part == Icon("worker") else part
        for part in phrases.format_rewards_short(contract.reward)
    ]
    return canvas.draw_text(reward_text, midright, 12, PAPER_INK, BOLD, "midright")


def draw_contract_face(
    canvas: Canvas, view: NucleumViewModel, rect: FRect, player: Player, contract_id: str
) -> None:
    """Draw a contract's tier, name and reward, with the progress of `player`.

    An open purple contract shows the progress of every seat that can fulfil it.
    """
    state = view.state
    contract = state.component_index.contract[contract_id]
    progress = forecast.get_contract_progress(state, player, contract_id)
    is_met = progress.current >= progress.required
    paper_colour = _MET_PAPER if is_met else sprites.CONTRACT_PAPER
    area = sprites.draw_contract_paper(
        canvas,
        state.component_index,
        contract_id,
        rect,
        paper_colour if progress.is_attainable else _UNATTAINABLE_PAPER,
    )
    has_two_lines = rect.h >= _TWO_LINE_HEIGHT
    line_offset = min(area.h * 0.245, 9)
    title_y = area.centery - (line_offset if has_two_lines else 2)
    reward_y = area.centery + line_offset if has_two_lines else title_y
    reward_rect = _draw_reward(canvas, contract, (area.right, reward_y))
    title_width = reward_rect.x - area.x - 4
    if has_two_lines:
        progress_rect = canvas.draw_text(
            f"{min(progress.current, progress.required)}/{progress.required}",
            (area.right, title_y),
            12,
            _PROGRESS_COLOUR if is_met else blend_colours(PAPER_INK, paper_colour, 0.25),
            BOLD if is_met else BODY,
            "midright",
        )
        title_width = progress_rect.x - area.x - 4
    name = _fit_contract_name(canvas, contract, title_width)
    canvas.draw_text(name, (area.x, title_y), 12, PAPER_INK, BOLD, max_width=title_width)
    progress_width = reward_rect.x - area.x - 4
    if not has_two_lines:
        _draw_progress_segments(canvas, progress, FRect(area.x, area.bottom - 4, progress_width, 3))
    elif contract_id in state.purple:
        race = races.get_contract_standings(state, contract_id)
        standings.draw_standings(canvas, view, race, (area.x - 2, reward_y))
    elif progress.is_attainable:
        _draw_progress_segments(canvas, progress, FRect(area.x, reward_y - 3, progress_width, 6))
    else:
        position = area.x, reward_y
        canvas.draw_text(
            _("impossible"), position, 12, _UNATTAINABLE_COLOUR, max_width=progress_width
        )


def _draw_contract_card(
    canvas: Canvas,
    view: NucleumViewModel,
    key: ElementKey,
    rect: FRect,
    player: Player,
    contract_id: str,
    interaction: QuotedInteraction,
) -> None:
    interaction_state = elements.register_element(
        canvas,
        view,
        key,
        rect,
        interaction,
        partial(tooltips.build_contract_tooltip, view, player, contract_id),
    )
    view.element_rects["contract", contract_id] = view.element_rects[key]
    draw_contract_face(canvas, view, rect, player, contract_id)
    elements.draw_outline(canvas, rect.inflate(3, 3), interaction, interaction_state, 5, 2)


def _list_offer_rects(area: FRect, offer_count: int, is_purple_open: Sequence[bool]) -> list[FRect]:
    """Split `area` into `offer_count` card rectangles, followed by one for each entry of
    `is_purple_open`.

    An open purple contract gets the height of two text lines, and a fulfilled contract that of one.
    """
    gap, open_count = 2, sum(is_purple_open)
    fulfilled_pitch = 20
    free_height = area.h + gap - fulfilled_pitch * (len(is_purple_open) - open_count)
    open_pitch = max(_TWO_LINE_HEIGHT + 3 + gap, free_height / (offer_count + open_count))
    pitches = [(free_height - open_count * open_pitch) / offer_count] * offer_count
    pitches += [open_pitch if is_open else fulfilled_pitch for is_open in is_purple_open]
    return [
        FRect(area.x, bottom - pitch, area.w, pitch - gap)
        for pitch, bottom in zip(
            pitches, list(accumulate(pitches, initial=area.y))[1:], strict=True
        )
    ]


def draw_offer(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    state = view.state
    purple_by_deck = {
        state.component_index.contract_deck[contract_id]: contract_id
        for contract_id in state.purple
    }
    is_purple_open = [deck in purple_by_deck for deck in PURPLE_DECKS]
    cells = _list_offer_rects(area, len(state.offer), is_purple_open)
    for space, contract_id in enumerate(state.offer):
        key, rect = ("offer", space), cells[space]
        if contract_id and key not in view.animation_player.hidden_keys:
            _draw_contract_card(
                canvas,
                view,
                key,
                rect,
                view.player,
                contract_id,
                interactions.get_offered_contract_interaction(view, contract_id),
            )
        else:
            view.element_rects[key] = canvas.convert_to_pixel_rect(rect)
            canvas.draw_rect(rect, INK, LINE, 5)
    for rect, deck in zip(cells[len(state.offer) :], PURPLE_DECKS, strict=True):
        if purple_id := purple_by_deck.get(deck):
            interaction = interactions.get_fulfil_interaction(view, view.viewer_seat, purple_id)
            _draw_contract_card(
                canvas, view, ("purple", purple_id), rect, view.player, purple_id, interaction
            )
            continue
        canvas.draw_rect(rect, INK, LINE, 5)
        for player in state.players:
            for fulfilled_id in [
                contract_id
                for contract_id in player.fulfilled
                if state.component_index.contract_deck[contract_id] == deck
            ]:
                name = phrases.format_contract_name(state.component_index.contract[fulfilled_id])
                fulfilled_text = format_rich_text(
                    _("Fulfilled by {who}."), who=view.format_seat_name(player.seat)
                )
                canvas.add_hotspot(
                    ("purple", fulfilled_id), rect, tooltip=Tooltip(name, [fulfilled_text])
                )
                name = _fit_contract_name(
                    canvas, state.component_index.contract[fulfilled_id], rect.w - 48
                )
                label: RichText = [
                    Icon(view.get_seat_icon_name(player.seat), view.get_seat_colour(player.seat)),
                    Icon("check", PURPLE),
                    " ",
                    name,
                ]
                canvas.draw_text(
                    label, (rect.x + 8, rect.centery), 12, MUTED, max_width=rect.w - 12
                )


def draw_contract_slots(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    player = view.state.players[view.displayed_seat]
    rewards = view.state.component_index.boards.player_board.contract_slots
    use = view.selection.use if player.seat == view.viewer_seat else None
    multiplier = (
        2 if quotes.find_action_source(view.state, player.seat, "contract", use).perks.double else 1
    )
    for slot, rect in enumerate(split_into_grid(area, 1, len(rewards), 2)):
        key, contract_id = ("held", player.seat, slot), player.contracts[slot]
        interaction = interactions.get_contract_slot_interaction(view, player.seat, slot)
        if contract_id and key not in view.animation_player.hidden_keys:
            _draw_contract_card(canvas, view, key, rect, player, contract_id, interaction)
            continue
        reward_text = phrases.format_rewards(*[rewards[slot]] * multiplier)
        tooltip = partial(
            Tooltip,
            _("Contract slot"),
            [format_rich_text(_("Putting a contract here gives {gain}."), gain=reward_text)],
        )
        interaction_state = elements.register_element(canvas, view, key, rect, interaction, tooltip)
        canvas.draw_rect(rect, INK, LINE, 5)
        canvas.draw_text(
            format_rich_text(_("{contract} free slot")), (rect.x + 7, rect.centery), 12, MUTED
        )
        short_text = ["+", *phrases.format_rewards_short(*[rewards[slot]] * multiplier)]
        canvas.draw_text(short_text, (rect.right - 6, rect.centery), 13, PAPER, BOLD, "midright")
        elements.draw_outline(canvas, rect, interaction, interaction_state, 5)
