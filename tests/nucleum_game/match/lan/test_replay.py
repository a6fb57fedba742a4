from dataclasses import replace

from nucleum_game.match.lan import session_factory
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from tests.support.lan import ANY_PORT, play_first_legal_moves
from tests.support.replay import create_replay_match


def test_lan_game_replays_and_branches_locally_while_running(cluster):
    ada, ben = cluster.start_game("Ben")
    play_first_legal_moves([ada, ben], 8)
    ben.flush()
    for saved_game in (ben.to_saved_game(), saves.load_save_for_viewing(ben.autosave_path)):
        replay_match = create_replay_match(saved_game)
        replay_match.seek_to_move(replay_match.move_boundaries[2])
        with replay_match.create_branch() as match:
            assert [match.is_local_human(seat) for seat in (0, 1)] == [True, True]
            assert match.state.digest() == ben.get_state_at(replay_match.current_index).digest()
        assert saves.load_save(match.autosave_path).saved_game.lan_state is None
        assert match.autosave_path != ben.autosave_path
    play_first_legal_moves([ada, ben], 3)


def test_hosted_save_keeps_its_aids_and_branch_flag(cluster):
    cluster.select_peer("Ada")
    saved_game = saves.SavedGame.create_new_game("nucleum", parse_seats("human,human"), {}, seed=1)
    path = saves.write_named_save(replace(saved_game, used_aids=("undo",), is_branch=True), "Aided")
    host = cluster.register_resource(session_factory.host_saved_game(path, (), "Ada", "", ANY_PORT))
    local_game = host.saved_game.to_local_game()
    assert (local_game.used_aids, local_game.is_branch) == (("undo",), True)
