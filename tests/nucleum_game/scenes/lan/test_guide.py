from nucleum_game.guide.scene import GuideScene
from tests.support.lan import open_table_window, wait_until


def test_game_continues_while_host_has_guide_open(cluster):
    ada, ben = cluster.start_game("Ben", bots=["random"])
    driver = open_table_window(cluster, ada)
    driver.press_keys("h")
    # The host's bot picks an Experiment first, then the guest, and only then the host.
    wait_until(lambda: ben.is_local_turn, driver, ben)
    ben.play_moves(ben.state.legal_moves()[:1])
    wait_until(lambda: ada.is_local_turn, driver, ben)
    assert isinstance(driver.app.scene, GuideScene)
