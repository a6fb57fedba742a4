"""Tests of the layout of a LAN table with every seat filled in a small window."""

from nucleum_game.match.lan import session_factory
from tests.support.lan import open_table_window, wait_until


def test_six_seats_show_connection_status(cluster):
    host = cluster.host_table(["human", *["remote"] * 5], game="powergrid")
    sessions = [host, *(cluster.join_table(host, f"Guest {index}") for index in range(5))]
    session_factory.start_game(host)
    matches = [cluster.create_match(session) for session in sessions]
    driver = open_table_window(cluster, matches[0])
    assert driver.has_text("[wifi] connected")
    assert driver.has_text("this laptop")
    # Turn order is random, and disconnecting the deciding seat would show a banner over the map.
    sessions[4 if matches[3].is_local_turn else 3].close()
    wait_until(lambda: driver.has_text("[warning] away"), driver)
    assert driver.find_text_layout_errors() == []
