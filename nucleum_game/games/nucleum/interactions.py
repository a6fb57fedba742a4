"""The current interaction of each table element: the mapping from input to moves."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from nucleum_game.games.nucleum.selection import Selection
from nucleum_game.games.nucleum.text import quote_text
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Action
from rules.nucleum import moves, resources, tasks
from rules.nucleum.advice import building, forecast, plans, railways, side_board
from rules.nucleum.advice.plans import EnergizePlan
from rules.nucleum.advice.quotes import Obstacle, Quote, get_timing_obstacle
from rules.nucleum.component_index import MAIN_ACTIONS, Piece, Technology
from rules.nucleum.map_index import City, CoalArea, Site, Space


@dataclass(frozen=True, slots=True)
class QuotedInteraction(elements.Interaction):
    """An interaction with the `Quote` of the moves that it submits or previews."""

    quote: Quote | None = None

    @property
    def has_extra_cost(self) -> bool:
        return bool(self.quote and self.quote.conversions)


NO_INTERACTION = QuotedInteraction()


def _can_seat_act(view: NucleumViewModel, seat: int) -> bool:
    return view.is_local_seat(seat) and not view.state.is_over


def _format_disabled_reason(obstacle: Obstacle | None) -> str | None:
    return quote_text.format_obstacle(obstacle) if obstacle else None


def create_quote_interaction(
    view: NucleumViewModel, quote: Quote, accepts_drop: bool = False
) -> QuotedInteraction:
    """Return an interaction that submits `quote`, or a disabled one with the reason."""
    if quote.disabled_reason:
        return QuotedInteraction(
            disabled_reason=_format_disabled_reason(quote.disabled_reason), quote=quote
        )
    return QuotedInteraction(
        partial(view.submit_quote, quote), True, quote=quote, accepts_drop=accepts_drop
    )


def create_move_interaction(view: NucleumViewModel, move: moves.Move) -> QuotedInteraction:
    """Return an interaction that submits the single `move`, or `NO_INTERACTION`.

    The move must be legal, and the decision must belong to the viewer.
    """
    if view.task and move in view.state.legal_moves():
        return QuotedInteraction(partial(view.submit_moves, move), True)
    return NO_INTERACTION


def _create_select_interaction(
    view: NucleumViewModel, selection: Selection, quote: Quote, draggable: bool = True
) -> QuotedInteraction:
    """Return an interaction that toggles `selection`.

    If `quote` is disabled, the interaction only previews it, or is disabled while another choice is
    pending.
    """
    is_selected = replace(view.selection, rotated_space=None, plan=None) == selection
    has_pending_choice = view.task and not isinstance(view.task, tasks.Turn | tasks.Actions)
    if has_pending_choice and quote.disabled_reason and not is_selected:
        # A preview would hide the pending choice.
        return QuotedInteraction(
            disabled_reason=_format_disabled_reason(quote.disabled_reason), quote=quote
        )
    select = partial(view.set_selection, selection)
    remaining_selection = Selection(selection.seat, selection.use) if selection.use else None
    on_click = partial(view.set_selection, remaining_selection) if is_selected else select
    highlighted = not quote.disabled_reason and not _has_selected_element(view)
    return QuotedInteraction(
        on_click,
        highlighted,
        is_selected,
        _format_disabled_reason(quote.disabled_reason),
        select if draggable else None,
        quote=quote,
    )


def _has_selected_element(view: NucleumViewModel) -> bool:
    selection = view.selection
    return any(
        (selection.tile, selection.piece, selection.site, selection.contract, selection.target)
    )


def _get_selected_use(view: NucleumViewModel, seat: int) -> moves.Use | None:
    return view.selection.use if seat == view.viewer_seat else None


def _limit_highlight(
    view: NucleumViewModel, action: str, interaction: QuotedInteraction
) -> QuotedInteraction:
    """Return `interaction` without its highlight if an element, or an action other than `action`,
    is selected; otherwise return it unchanged.
    """
    use = view.selection.use
    if interaction.highlighted and (_has_selected_element(view) or (use and use.action != action)):
        return QuotedInteraction(
            interaction.on_click, on_drag=interaction.on_drag, quote=interaction.quote
        )
    return interaction


def get_action_interaction(view: NucleumViewModel, use: moves.Use) -> QuotedInteraction:
    quote = side_board.quote_action(view.state, view.viewer_seat, use)
    if use.action not in MAIN_ACTIONS:
        return create_quote_interaction(view, quote)
    if quote.disabled_reason:
        return QuotedInteraction(disabled_reason=_format_disabled_reason(quote.disabled_reason))
    is_selected = view.selection.use == use
    toggle_selection = partial(
        view.set_selection, None if is_selected else Selection(view.viewer_seat, use)
    )
    return QuotedInteraction(toggle_selection, True, is_selected, quote=quote)


def get_hand_tile_interaction(view: NucleumViewModel, seat: int, tile_id: str) -> QuotedInteraction:
    if not _can_seat_act(view, seat):
        return NO_INTERACTION
    is_turn_start = view.state.decider == seat and isinstance(view.state.tasks[-1], tasks.Turn)
    quote = Quote(timing=None if is_turn_start else get_timing_obstacle(view.state, seat))
    return _create_select_interaction(view, Selection(seat, tile=tile_id), quote)


def get_board_slot_interaction(view: NucleumViewModel) -> QuotedInteraction:
    """Return the interaction that plays the selected tile on the player board."""
    tile_id = view.selection.tile
    return (
        create_quote_interaction(
            view, railways.quote_tile_play(view.state, view.viewer_seat, tile_id), True
        )
        if tile_id
        else NO_INTERACTION
    )


def is_tile_turned(view: NucleumViewModel, space: Space) -> bool:
    """Return whether the selected tile would be placed on `space` with its ends swapped."""
    selection = view.selection
    best_orientation = railways.should_turn_tile(
        view.state, view.viewer_seat, selection.tile or "", space
    )
    return best_orientation != (selection.rotated_space == space.id)


def rotate_tile(view: NucleumViewModel, space: Space) -> None:
    selection = view.selection
    view.set_selection(
        replace(selection, rotated_space=None if selection.rotated_space == space.id else space.id)
    )


def get_railway_space_interaction(view: NucleumViewModel, space: Space) -> QuotedInteraction:
    state, tile_id = view.state, view.selection.tile
    if tile_id is None or state.occupied_spaces & space.bit:
        return NO_INTERACTION
    turned = bool(state.component_index.tile[tile_id].colours) and is_tile_turned(view, space)
    return create_quote_interaction(
        view,
        railways.quote_railway(state, view.viewer_seat, tile_id, space, turned),
        accepts_drop=True,
    )


def get_board_piece_interaction(
    view: NucleumViewModel, seat: int, piece: Piece
) -> QuotedInteraction:
    state, selection, use = view.state, view.selection, _get_selected_use(view, seat)
    player = state.players[seat]
    if player.built & piece.bit:
        return (
            get_store_interaction(view, piece.row)
            if piece.ground == "mine" and seat == view.viewer_seat
            else NO_INTERACTION
        )
    if not _can_seat_act(view, seat):
        return NO_INTERACTION
    if selection.site and seat == view.viewer_seat:
        return create_quote_interaction(
            view, building.quote_build(state, seat, piece, state.map.site[selection.site], use)
        )
    quote = building.quote_cheapest_site(state, seat, piece, use)
    interaction = _create_select_interaction(view, Selection(seat, use, piece=piece.id), quote)
    return _limit_highlight(
        view, "urbanize" if piece.ground == "urban" else "industrialize", interaction
    )


def get_site_interaction(view: NucleumViewModel, site: Site) -> QuotedInteraction:
    state, selection = view.state, view.selection
    if state.rubble & site.bit or not _can_seat_act(view, view.viewer_seat):
        return NO_INTERACTION
    placed_piece = state.pieces[site.index]
    if placed_piece and placed_piece.piece.ground == "urban":
        return _get_energize_target_interaction(view, site, placed_piece.owner)
    if placed_piece:
        is_own_mine = placed_piece.owner == view.viewer_seat and placed_piece.piece.ground == "mine"
        return (
            _get_mine_interaction(view, placed_piece.piece.row) if is_own_mine else NO_INTERACTION
        )
    if selection.piece:
        quote = building.quote_build(
            state,
            view.viewer_seat,
            state.component_index.piece[selection.piece],
            site,
            selection.use,
        )
        return create_quote_interaction(view, quote, accepts_drop=True)
    quote = building.quote_cheapest_piece(state, view.viewer_seat, site, selection.use)
    if quote.disabled_reason:
        return QuotedInteraction(disabled_reason=_format_disabled_reason(quote.disabled_reason))
    interaction = _create_select_interaction(
        view, Selection(view.viewer_seat, selection.use, site=site.id), quote, draggable=False
    )
    return _limit_highlight(
        view, "urbanize" if site.ground == "urban" else "industrialize", interaction
    )


def _get_energize_target_interaction(
    view: NucleumViewModel, site: Site, owner: int | None
) -> QuotedInteraction:
    """Return the interaction that opens the Energize planner for the building on `site`.

    The plan is for `owner` if that seat is local, and otherwise for the viewer. Returns
    `NO_INTERACTION` if `site` is already energized, and a disabled interaction if the obstacle is
    "not_yours" or "no_plant".
    """
    if view.state.energized & site.bit:
        return NO_INTERACTION
    seat = owner if owner is not None and view.is_local_seat(owner) else view.viewer_seat
    use = _get_selected_use(view, seat)
    quote = plans.quote_cheapest_plan(view.state, seat, site, use)
    if quote.obstacle and quote.obstacle.reason in ("not_yours", "no_plant"):
        return QuotedInteraction(disabled_reason=_format_disabled_reason(quote.obstacle))
    interaction = _create_select_interaction(
        view, Selection(seat, use, target=site.id), quote, draggable=False
    )
    return _limit_highlight(view, "energize", interaction)


def create_plan_callback(view: NucleumViewModel, plan: EnergizePlan | None) -> Action | None:
    return partial(view.set_plan, plan) if plan else None


def _get_mine_interaction(view: NucleumViewModel, row: int) -> QuotedInteraction:
    if planner_and_plan := view.get_energize_plan():
        on_click = create_plan_callback(
            view, planner_and_plan[0].adjust_uranium(planner_and_plan[1], row, 1)
        )
        return QuotedInteraction(on_click, on_click is not None)
    return get_store_interaction(view, row)


def get_uranium_destinations(view: NucleumViewModel) -> tuple[int | None, ...]:
    """Return the destination of each pending uranium cube: a mine row, or None for a worker.

    Returns an empty tuple unless the task is `PickMine`.
    """
    task = view.task
    if not isinstance(task, tasks.PickMine):
        return ()
    return view.selection.uranium_destinations or forecast.choose_default_mines(
        view.state, view.player, task.cubes
    )


def get_store_interaction(view: NucleumViewModel, row: int | None) -> QuotedInteraction:
    """Return the interaction that assigns one more gained cube to the mine in `row`.

    If `row` is None, the cube is converted to a worker.
    """
    destinations = get_uranium_destinations(view)
    other_indices = [index for index, destination in enumerate(destinations) if destination != row]
    if not other_indices:
        return NO_INTERACTION
    if (
        row is not None
        and destinations.count(row)
        >= resources.get_free_mine_capacity(view.state, view.player)[row]
    ):
        return QuotedInteraction(disabled_reason=_("This mine has no more room."))
    # Move the cube to the front, so that repeated clicks cycle through the other destinations.
    new_destinations = (
        row,
        *destinations[: other_indices[-1]],
        *destinations[other_indices[-1] + 1 :],
    )
    return QuotedInteraction(
        partial(
            view.set_selection, Selection(view.viewer_seat, uranium_destinations=new_destinations)
        ),
        True,
    )


def submit_uranium_destinations(view: NucleumViewModel) -> None:
    """Submit the moves for the selected uranium destinations.

    `TAKE_WORKER` moves are submitted first, because the task ends when the mines are full.
    """
    destinations = get_uranium_destinations(view)
    store_moves = [moves.StoreUranium(row) for row in destinations if row is not None]
    view.submit_moves(*[moves.TAKE_WORKER] * destinations.count(None), *store_moves)


def get_plant_interaction(view: NucleumViewModel, city: City) -> QuotedInteraction:
    if planner_and_plan := view.get_energize_plan():
        planner, plan = planner_and_plan
        if city not in planner.plants:
            return QuotedInteraction(
                disabled_reason=_("No finished line connects this plant to the building.")
            )
        return QuotedInteraction(
            create_plan_callback(view, planner.find_cheapest_plan(city.name)),
            True,
            plan.plant == city.name,
        )
    return create_move_interaction(view, moves.PlaceNucleum(city.name))


def get_coal_area_interaction(view: NucleumViewModel, area: CoalArea) -> QuotedInteraction:
    planner_and_plan = view.get_energize_plan()
    on_click = (
        create_plan_callback(
            view, planner_and_plan[0].adjust_coal(planner_and_plan[1], area.index, 1)
        )
        if planner_and_plan
        else None
    )
    return QuotedInteraction(on_click, on_click is not None)


def get_market_tile_interaction(view: NucleumViewModel, tile_id: str) -> QuotedInteraction:
    if not _can_seat_act(view, view.viewer_seat):
        return NO_INTERACTION
    quote = side_board.quote_market_tile(view.state, view.viewer_seat, tile_id, view.selection.use)
    interaction = create_quote_interaction(view, quote)
    if interaction.highlighted and not _limit_highlight(view, "develop", interaction).highlighted:
        return QuotedInteraction(
            disabled_reason=_("Finish or cancel what you have picked first."), quote=quote
        )
    return interaction


def get_offered_contract_interaction(view: NucleumViewModel, contract_id: str) -> QuotedInteraction:
    if not _can_seat_act(view, view.viewer_seat):
        return NO_INTERACTION
    use = view.selection.use
    quote = side_board.quote_contract(view.state, view.viewer_seat, contract_id, None, use)
    if quote.disabled_reason:
        return QuotedInteraction(disabled_reason=_format_disabled_reason(quote.disabled_reason))
    interaction = _create_select_interaction(
        view, Selection(view.viewer_seat, use, contract=contract_id), quote
    )
    has_one_free_slot = view.player.contracts.count(None) == 1
    if interaction.highlighted and has_one_free_slot and view.match.plays_automatic_moves:
        interaction = QuotedInteraction(
            partial(view.submit_quote, quote), True, on_drag=interaction.on_drag, quote=quote
        )
    return _limit_highlight(view, "contract", interaction)


def get_fulfil_interaction(
    view: NucleumViewModel, seat: int, contract_id: str
) -> QuotedInteraction:
    if not _can_seat_act(view, seat):
        return NO_INTERACTION
    return create_quote_interaction(
        view, side_board.quote_fulfilment(view.state, seat, contract_id)
    )


def get_contract_slot_interaction(
    view: NucleumViewModel, seat: int, slot: int
) -> QuotedInteraction:
    selection, contract_id = view.selection, view.state.players[seat].contracts[slot]
    if seat == view.viewer_seat and selection.contract:
        quote = side_board.quote_contract(view.state, seat, selection.contract, slot, selection.use)
        return create_quote_interaction(view, quote, accepts_drop=True)
    if seat == view.viewer_seat and isinstance(view.task, tasks.PickSlotReward):
        return create_move_interaction(view, moves.TakeSlotReward(slot))
    return get_fulfil_interaction(view, seat, contract_id) if contract_id else NO_INTERACTION


def get_technology_interaction(view: NucleumViewModel, technology: Technology) -> QuotedInteraction:
    """Return the interaction that unlocks `technology`, disabled if it is unlocked or illegal.

    If its immediate action would be forfeited, a click opens a confirmation dialog.
    """
    move = moves.Unlock(technology.id)
    if technology.id in view.player.technologies:
        return QuotedInteraction(disabled_reason=_("Already unlocked."))
    if move not in view.state.legal_moves():
        return QuotedInteraction(
            disabled_reason=_("Needs a level {n} reward.").format(n=technology.level)
        )
    if not forecast.is_action_wasted(view.state, move):
        return create_move_interaction(view, move)
    text = _("You cannot carry out its action now, so that would be lost.")
    buttons = [
        DialogButton(_("Go back"), style="primary"),
        DialogButton(_("Unlock it anyway"), partial(view.submit_moves, move)),
    ]
    return QuotedInteraction(
        partial(view.show_dialog, Dialog(_("Waste it?"), text, buttons)), disabled_reason=text
    )


def get_milestone_interaction(view: NucleumViewModel, space: int) -> QuotedInteraction:
    if not _can_seat_act(view, view.viewer_seat):
        return NO_INTERACTION
    return create_quote_interaction(
        view, side_board.quote_marker(view.state, view.viewer_seat, space)
    )
