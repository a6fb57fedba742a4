"""Tests of a guest's move batch that is interrupted by a host-generated draw."""

import pytest

from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from rules import CHANCE, GameLog, powergrid
from rules.powergrid.moves import Build
from rules.powergrid.position_builder import build_state
from tests.support.games import write_game_file
from tests.support.lan import ANY_PORT, CODE, are_peers_synchronized, wait_until
from tests.support.powergrid_positions import HIGH_MARKET


@pytest.mark.parametrize(("is_rejected", "expected_seats"), [(False, [0, CHANCE, 0]), (True, [])])
def test_remainder_is_played_only_if_host_accepts_first_part(
    cluster, tmp_path, monkeypatch, is_rejected, expected_seats
):
    cities = (("Essen", "Münster"), ("Düsseldorf", "Köln"))
    state = build_state("building", cities=cities, waiting=(0, 1), offered=(3, *HIGH_MARKET[1:]))
    game_log = GameLog(powergrid, {"players": 3}, base=state.to_data())
    saved_game = SavedGame("1" * 16, parse_seats("human,human,human"), 1, game_log)
    path = write_game_file(saved_game, tmp_path / "local.nucleum")
    cluster.select_peer("Ada")
    host = session_factory.host_saved_game(path, ["remote", "human", "human"], "", CODE, ANY_PORT)
    guest = cluster.join_table(cluster.register_resource(host), "Ben")
    session_factory.start_game(host)
    ada, ben = cluster.create_match(host), cluster.create_match(guest)
    wait_until(lambda: ben.is_local_turn, ada, ben)
    submit_proposal = LanMatch._submit_proposal
    with monkeypatch.context() as patch:
        if is_rejected:
            patch.setattr(
                LanMatch,
                "_submit_proposal",
                lambda match, _, moves: submit_proposal(match, "", moves),
            )
        ben.play_moves([Build("Duisburg"), Build("Dortmund")])
    wait_until(lambda: ben.is_local_turn and are_peers_synchronized(ada, ben), ada, ben)
    assert [step.seat for step in ada.history] == expected_seats
