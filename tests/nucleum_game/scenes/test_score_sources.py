"""Tests that the results itemize every point, and that the chart agrees with the forecast."""

from random import Random

import pytest

from nucleum_game.games.nucleum.history import NucleumHistory
from nucleum_game.games.nucleum.text.score_sources import list_in_play_sources
from nucleum_game.match import Match
from nucleum_game.scenes.score_sources import ScoreSourcesScene
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from nucleum_game.table.scene import TableScene
from rules import AppliedMove
from rules.nucleum import events, moves, scoring
from tests.support.nucleum_positions import PositionBuilder
from tools.fuzz.samples import GAME_SETUPS
from tools.random_games import play_random_moves


@pytest.mark.parametrize("configuration", GAME_SETUPS, ids=str)
@pytest.mark.usefixtures("language")
def test_each_results_row_opens_to_sources_that_sum_to_it(open_table, configuration):
    saved_game = SavedGame.create_new_game(configuration[0], parse_seats(configuration[1]), {}, 1)
    play_random_moves(saved_game, Random(1), 100_000)
    driver = open_table(Match(saved_game))
    rows = next(it for it in driver.app.scenes if isinstance(it, TableScene)).list_score_rows()
    driver.wait_until_idle()
    driver.click(("sources", 0))
    scene = driver.app.scene
    assert isinstance(scene, ScoreSourcesScene)
    for index, (_label, _icon, points) in enumerate(rows):
        columns = [seat_sources[index] for seat_sources in scene._sources]
        assert [sum(source.points for source in column) for column in columns] == list(points)
        assert all(source.label for column in columns for source in column)
        driver.click(("category", index))
        assert driver.find_text_layout_errors() == []


def test_points_gained_in_play_are_attributed_to_their_causes():
    state = PositionBuilder(2).configure_seat(0, vp=16).build_state()
    recharge_events = (
        events.Recharged(0),
        events.Changed(0, "vp", 4),
        events.KingsDay((6, 2)),
        events.Changed(1, "vp", 2),
        events.ConditionMet(0, "tiles"),
        events.Changed(0, "vp", 3),
        events.Changed(0, "vp", 6),
    )
    history = [
        AppliedMove(0, moves.RECHARGE, recharge_events),
        AppliedMove(0, moves.TAKE_VP, [events.Changed(0, "vp", 2)]),
    ]
    sources = list_in_play_sources(state, state.players[0], history)
    assert [(*source.label, source.points) for source in sources] == [
        ("Moves under earlier rules", 1),
        ("Recharge income", 4),
        ("The tile deck runs out", 3),
        ("King's Day", 6),
        ("VP instead of a technology", 2),
    ]


def test_chart_includes_last_marker():
    builder = PositionBuilder(2).configure_seat(0, achievements=40)
    state = builder.add_piece(0, "mine 1", "Aussig mine 1").build_state()
    tiles = state.component_index.milestone_tile.items()
    state.milestone_tiles = (next(name for name, tile in tiles if tile.count == "mines"),) * 4
    expected = scoring.forecast_score(state, state.players[0]).total
    assert NucleumHistory().get_chart_values(state)[0] == expected > state.scores()[0]
