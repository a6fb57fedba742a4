from nucleum_game import i18n
from tests.support.lan import are_peers_synchronized, open_table_window, play_first_legal_moves


def test_language_change_on_one_peer_does_not_interrupt_game(cluster):
    ada, ben = cluster.start_game("Ben", bots=["random"])
    driver = open_table_window(cluster, ada)
    while ada.state.round < 1:
        play_first_legal_moves([ada, ben], 1)
    driver.advance_time(0)
    driver.press_keys("l")  # the collapsed log has no round headings
    assert driver.has_text("Random bot 3")
    driver.app.settings.apply_changes(language="pl")
    assert driver.has_text("Losowy bot 3")
    assert driver.has_text("Przygotowanie")
    play_first_legal_moves([ada, ben], 3)
    are_peers_synchronized(ada, ben)
    i18n.set_language("en")  # the other peer's language
    assert [seat.label for seat in ben.seats] == ["Ada", "Ben", "Random bot 3"]
