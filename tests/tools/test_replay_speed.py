from tools.benchmarks import replay_speed


def test_measure_seeks_times_both_directions():
    saved_game = replay_speed.create_long_game("nucleum")
    durations = replay_speed.measure_seeks(saved_game, replay_speed.WINDOW_SIZES[0], 4)
    assert saved_game.game_log.state.is_over
    assert len(durations["forwards"]) + len(durations["backwards"]) == 4
    assert all(durations.values())
