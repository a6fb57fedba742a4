"""The tutorial adapter, which finds the next element to click for a lesson's moves."""

from collections.abc import Iterator, Sequence

from nucleum_game.frontend.tutorial import HighlightTarget, TutorialAdapter, create_target
from nucleum_game.games.powergrid.tutorial import position
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from rules import Data
from rules.powergrid import State, advice
from rules.powergrid import moves as m
from rules.powergrid.components import RESOURCES

_NEAR_END_CITY_COUNT = 3
"""The number of cities that a player can plausibly build in one late round."""


def _create_confirm_target(button_name: str) -> HighlightTarget:
    return create_target(_("Confirm it here."), button_name)


class PowerGridTutorial(TutorialAdapter[m.Move]):
    view: PowerGridViewModel

    @staticmethod
    def build_position(description: Data, rivals: Sequence[str]) -> tuple[State, Data]:
        return position.build_position(description, rivals)

    def reset_panels(self, names: Sequence[str]) -> None:
        """Do nothing, as this table has no tabs or overlays."""

    def find_reveal_target(self, name: str) -> HighlightTarget | None:
        """Return None, as every panel is always visible."""
        return None

    def list_tip_topics(self) -> Iterator[str]:
        state = self.view.state
        player = state.players[state.decider]
        decision = "scrap" if state.scrapping else "bid" if state.auction else state.phase
        yield f"deciding {decision}"
        yield f"step {state.step}"
        if decision == "auction" and state.round > 1:
            yield "can pass"
        if decision == "building" and player.cities:
            yield "can expand"
        if decision == "building" and advice.progress(state).to_end <= _NEAR_END_CITY_COUNT:
            yield "near the end"
        if decision == "auction" and player.city_count > advice.capacity(state, player.seat):
            yield "short of plants"

    def find_next_target(self, moves: Sequence[m.Move]) -> HighlightTarget:
        view, state = self.view, self.view.state
        match moves[0]:
            case m.Offer(plant) if view.selection.plant != plant:
                return create_target(_("Pick this plant."), "plant", plant)
            case m.Offer(plant, bid):
                return self._find_bid_target(plant, bid)
            case m.Raise(bid) if state.auction:
                return self._find_bid_target(state.auction.plant, bid)
            case m.DropOut():
                return create_target(_("Press this button."), "drop")
            case m.Pass():
                return create_target(_("Press this button."), "pass")
            case m.Buy():
                return self._find_fuel_target(moves)
            case m.Build():
                return self._find_city_target(
                    [move.city for move in moves if isinstance(move, m.Build)]
                )
            case m.Fire():
                return self._find_plant_target(
                    {move.plant for move in moves if isinstance(move, m.Fire)}
                )
            case m.Finish() if state.phase != "bureaucracy":
                has_selection = any(view.selection.basket) or (
                    state.phase == "building" and view.plan.steps
                )
                if has_selection:
                    return create_target(_("First press this, to go back."), "cancel")
                return create_target(_("Press Done."), "done")
            case move:
                raise NotImplementedError(f"move '{move}' is not supported in lessons")

    def _find_bid_target(self, plant: int, bid: int) -> HighlightTarget:
        view = self.view
        bids = advice.quote_bid(view.state, view.viewer_seat, plant).bids
        difference = bid - bids[min(view.selection.bid_increment, len(bids) - 1)]
        if not difference:
            return _create_confirm_target("bid")
        step = 5 if abs(difference) >= 5 else 1
        return create_target(_("Change the bid here."), "raise", step if difference > 0 else -step)

    def _find_fuel_target(self, moves: Sequence[m.Move]) -> HighlightTarget:
        basket = self.view.selection.basket
        missing_counts = [
            moves.count(buy_move) - count
            for buy_move, count in zip(m.BUY_MOVES, basket, strict=True)
        ]
        if min(missing_counts) < 0:
            name = RESOURCES[missing_counts.index(min(missing_counts))]
            return create_target(_("Put a token back."), "basket", name, "minus")
        if any(missing_counts):
            return create_target(
                _("Take a token from this row."),
                "fuel",
                RESOURCES[missing_counts.index(max(missing_counts))],
            )
        return _create_confirm_target("buy")

    def _find_city_target(self, expected_cities: Sequence[str]) -> HighlightTarget:
        planned_cities = self.view.selection.cities
        for city in planned_cities:
            if city not in expected_cities:
                return create_target(_("Take this city out of your plan."), "city", city)
        for city in expected_cities:
            if city not in planned_cities:
                return create_target(_("Add this city to your plan."), "city", city)
        return _create_confirm_target("build")

    def _find_plant_target(self, expected_plants: set[int]) -> HighlightTarget:
        enabled_plants = set(self.view.firing.plants)
        if extra_plants := enabled_plants - expected_plants:
            return create_target(_("Switch this plant off."), "own", min(extra_plants))
        if missing_plants := expected_plants - enabled_plants:
            return create_target(_("Switch this plant on."), "own", min(missing_plants))
        return _create_confirm_target("run")
