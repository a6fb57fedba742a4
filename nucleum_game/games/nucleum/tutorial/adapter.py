"""Nucleum's tutorial adapter, which finds the next element to click for a move batch."""

from collections.abc import Iterator, Sequence
from typing import get_args

from nucleum_game.frontend.tutorial import HighlightTarget, TutorialAdapter, create_target
from nucleum_game.games.nucleum import interactions
from nucleum_game.games.nucleum.selection import Selection
from nucleum_game.games.nucleum.tutorial import position
from nucleum_game.games.nucleum.view_model import BoardTab, MapOverlay, NucleumViewModel
from nucleum_game.i18n import _
from rules import Data
from rules.nucleum import moves as m
from rules.nucleum import tasks
from rules.nucleum.state import State

_TAB_BY_KIND: dict[str, BoardTab] = {
    "slot": "income",
    "track": "income",
    "technology": "technology",
}
_PLAYER_BOARD_KINDS = (
    "hand",
    "held",
    "piece",
    "use",
    "tab",
    "recharge",
    "take",
    "store",
    "income",
    *_TAB_BY_KIND,
)
_BARON_PANEL_KINDS = ("baron", "queue", "stack")


def _create_cancel_target() -> HighlightTarget:
    return create_target(_("First press this, to go back."), "cancel")


class NucleumTutorial(TutorialAdapter[m.Move]):
    view: NucleumViewModel

    @staticmethod
    def build_position(description: Data, rivals: Sequence[str]) -> tuple[State, Data]:
        return position.build_position(description, rivals)

    def reset_panels(self, names: Sequence[str]) -> None:
        view = self.view
        view.overlay = next(
            (overlay for overlay in get_args(MapOverlay.__value__) if overlay in names), None
        )
        if "rival" in names:
            view.toggle_board(1)
        for tab in get_args(BoardTab.__value__):
            if tab in names:
                view.show_tab(tab)

    def list_tip_topics(self) -> Iterator[str]:
        state = self.view.state
        task, player = state.tasks[-1], state.players[state.decider]
        yield f"deciding {task.__struct_config__.tag}"
        for move in state.legal_moves():
            if isinstance(move, m.Use):
                yield f"can {move.action}"
            elif isinstance(move, m.Fulfil):
                yield "can fulfil"
        if isinstance(task, tasks.Turn):
            yield f"turn with {len(player.played)} played"
            yield f"turn with {len(player.hand)} in hand"
            yield f"turn with {player.thaler} Thaler"
        if state.last_round is not None and isinstance(task, tasks.Turn | tasks.Actions):
            yield "near the end"
        if state.round and state.decider != state.turn and isinstance(task, tasks.Actions):
            yield "off turn"

    def find_reveal_target(self, name: str) -> HighlightTarget | None:
        view, (kind, *key_parts) = self.view, name.split()
        if kind in _BARON_PANEL_KINDS and not view.state.players[view.displayed_seat].is_baron:
            return create_target(_("Press his card to see his panel."), "seat", 1)
        if kind not in _PLAYER_BOARD_KINDS:
            return None
        if view.is_inspecting_other_board or view.get_energize_plan():
            return _create_cancel_target()
        if kind == "technology" and isinstance(view.task, tasks.PickTechnology):
            return (
                None if view.open_choice else create_target(_("Press this button."), "choice_cards")
            )
        tab = _TAB_BY_KIND.get(kind)
        if kind == "piece":
            tab = "industry" if key_parts[1].startswith(("mine", "turbine")) else "buildings"
        if tab and tab != view.tab:
            return create_target(_("Open this tab of your board."), "tab", tab)
        return None

    def find_next_target(self, moves: Sequence[m.Move]) -> HighlightTarget:
        target = (
            _create_cancel_target()
            if self.view.is_inspecting_other_board
            else self._find_batch_target(moves)
        )
        return self.find_reveal_target(target.name) or target

    def _is_selected(self, use: m.Use | None = None, **expected_fields: str) -> bool:
        """Return whether the selection matches `expected_fields` and its action is
        `use` or None.
        """
        selection = self.view.selection
        fields_match = all(
            getattr(selection, field) == expected for field, expected in expected_fields.items()
        )
        return fields_match and selection.use in (None, use)

    def _require_empty_selection(
        self, target: HighlightTarget, use: m.Use | None = None
    ) -> HighlightTarget:
        """Return `target` if the selection is empty or contains only `use`; otherwise return the
        Cancel button's target.
        """
        seat = self.view.viewer_seat
        is_empty = self.view.selection in (Selection(seat), Selection(seat, use))
        return target if is_empty else _create_cancel_target()

    def _find_batch_target(self, moves: Sequence[m.Move]) -> HighlightTarget:
        view, state, seat = self.view, self.view.state, self.view.viewer_seat
        use = moves[0] if isinstance(moves[0], m.Use) and len(moves) > 1 else None
        match moves[1:] if use else moves:
            case [m.PlayTile(tile)] if self._is_selected(tile=tile):
                return create_target(_("Now press Play on your board."), "play")
            case [m.StartRailway(tile), m.LayRailway(space, turned)] if self._is_selected(
                tile=tile
            ):
                if interactions.is_tile_turned(view, state.map.space[space]) != turned:
                    return create_target(
                        _("Turn it round here: R, or a right click."), "space", space
                    )
                return create_target(_("Now lay it on this track."), "space", space)
            case [m.PlayTile(tile)] | [m.StartRailway(tile), _]:
                target = create_target(_("Pick up this tile."), "hand", seat, tile)
                return target if view.selection.tile else self._require_empty_selection(target)
            case [m.ChoosePiece(piece), m.Build(site)]:
                if self._is_selected(use, piece=piece):
                    return create_target(_("Now put it on this site."), "site", site)
                target = create_target(_("Pick up this piece."), "piece", seat, piece)
                return (
                    target
                    if self._is_selected(use, site=site)
                    else self._require_empty_selection(target, use)
                )
            case [m.TakeContract(contract, slot)]:
                if self._is_selected(use, contract=contract):
                    return create_target(_("Now put it in this slot."), "held", seat, slot)
                target = create_target(
                    _("Pick up this contract."), "offer", state.offer.index(contract)
                )
                return self._require_empty_selection(target, use)
            case [m.ChooseTarget(site), *_]:
                return self._find_energize_target(moves, site, use)
            case [m.StoreUranium(), *_]:
                return self._require_empty_selection(
                    create_target(_("Press Confirm."), "store", "confirm")
                )
            case [move, *_]:
                return self._require_empty_selection(self._find_move_target(move, use), use)
        raise AssertionError(f"moves must not be empty, got {moves!r}")

    def _find_energize_target(
        self, moves: Sequence[m.Move], site_id: str, use: m.Use | None
    ) -> HighlightTarget:
        planner_and_plan = self.view.get_energize_plan()
        if not (planner_and_plan and self._is_selected(use, target=site_id)):
            return self._require_empty_selection(
                create_target(_("Pick this building."), "site", site_id), use
            )
        planner, selected_plan = planner_and_plan
        if planner.quote_plan(selected_plan).moves == tuple(moves):
            return create_target(_("Check the plan, then press Energize."), "energize")
        move_batches = [planner.quote_plan(plan).moves for plan in planner.list_best_plans()]
        return create_target(_("Choose this plan."), "plan", move_batches.index(tuple(moves)))

    def _find_move_target(self, move: m.Move, use: m.Use | None) -> HighlightTarget:
        """Return the target that submits `move` with a single click.

        Raises `NotImplementedError` if lessons do not support the type of `move`.
        """
        state, seat = self.view.state, self.view.viewer_seat
        match move:
            case m.TakeTile(tile):
                return create_target(_("Buy this tile."), "market", state.market.index(tile))
            case _ if use:
                return create_target(_("Take this."), "use", use, move)
            case m.Use():
                return create_target(_("Use this action."), "use", move)
            case m.Fulfil(contract):
                slot = state.players[seat].contracts.index(contract)
                return create_target(_("Press the contract to fulfil it."), "held", seat, slot)
            case m.Unlock(technology):
                return create_target(_("Unlock this one."), "technology", technology)
            case m.PlaceMarker(space):
                return create_target(_("Put your marker here."), "milestone", space)
            case m.PlaceNucleum(city):
                return create_target(_("Pick this plant."), "plant", city)
            case m.Recharge():
                return create_target(_("Press Recharge."), "recharge")
            case m.EndTurn():
                return create_target(_("Press End turn."), "end_turn")
            case m.Skip():
                return create_target(_("Press this button."), "skip")
            case _:
                raise NotImplementedError(f"no highlight target is defined for move '{move}'")
