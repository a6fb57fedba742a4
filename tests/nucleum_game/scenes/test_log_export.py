"""Tests of exporting the log as a text file."""

import re

import pytest

from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.match import Match
from nucleum_game.scenes.log_export import iter_log_lines
from tests.support.replay import GAME_CONFIGURATIONS, create_played_game

NAMES = ("{vp} %s \\n 7", "Błażej Żółć")


@pytest.mark.parametrize(("game", "seats"), GAME_CONFIGURATIONS)
def test_export_has_every_round_and_verbatim_names(game, seats):
    saved_game = create_played_game(game, seats, names=NAMES)
    text, state = (
        "\n".join(iter_log_lines(FRONTENDS[saved_game.game_log.game.NAME], saved_game)),
        saved_game.game_log.state,
    )
    round_count = FRONTENDS[game].history.get_round_number(state)
    assert re.findall(r"== Round (\d+) ==", text) == [str(n + 1) for n in range(round_count)]
    for name, score in zip(NAMES, state.scores(), strict=False):
        assert f"\n{name} " in text
        assert f"\n  {name}: {score}\n" in text
    if currency := {"nucleum": "Thaler", "powergrid": "Elektro"}.get(game):
        assert re.search(rf"−\d+ {currency}", text)
    assert not re.findall(r"[\[\]{}_]|\d[a-z]|\b1 workers|Icon|Span", text.replace(NAMES[0], ""))


def test_menu_exports_log_and_shows_path(driver, data_directory):
    driver.app.navigator.show_match(
        Match.create_with_autosave(create_played_game(move_limit=60, names=NAMES))
    )
    driver.app.scenes[0].delegate.open_menu()
    driver.click(("export",))
    (path,) = (data_directory / "logs").iterdir()
    assert str(path) in driver.app.dialogs[0].text
    assert "Błażej Żółć".encode() in path.read_bytes()
    assert "Scores if the game ended here" in path.read_text("utf-8")


def test_failed_export_shows_error(driver, data_directory):
    (data_directory / "logs").write_text("in the way")
    driver.app.navigator.show_match(Match.create_with_autosave(create_played_game(move_limit=60)))
    driver.app.scenes[0].delegate.open_menu()
    driver.click(("export",))
    assert driver.has_text("The log was not exported")
    assert (data_directory / "logs").read_text() == "in the way"


@pytest.mark.parametrize(
    "seats", [seats for game, seats in GAME_CONFIGURATIONS if game == "nucleum"]
)
def test_final_scoring_lines_sum_to_scores(seats):
    saved_game = create_played_game("nucleum", seats, names=NAMES)
    lines, state = (
        list(iter_log_lines(FRONTENDS[saved_game.game_log.game.NAME], saved_game)),
        saved_game.game_log.state,
    )
    scoring_lines = lines[lines.index("Final scoring") : lines.index("Final scores")]
    for seat, player, score in zip(saved_game.seats, state.players, state.scores(), strict=True):
        seat_text = "\n".join(line for line in scoring_lines if line.startswith(f"  {seat.name} "))
        gains = re.findall(r"  ([+-]\d+) VP$", seat_text.replace("−", "-"), re.MULTILINE)
        assert player.vp + sum(map(int, gains)) == score


@pytest.mark.parametrize(
    "seats", [seats for game, seats in GAME_CONFIGURATIONS if game == "nucleum"]
)
def test_game_end_notice_lists_no_gains(seats):
    saved_game = create_played_game("nucleum", seats, names=NAMES)
    notices = [
        line
        for line in iter_log_lines(FRONTENDS[saved_game.game_log.game.NAME], saved_game)
        if "The game ends" in line
    ]
    assert notices == [f"  The game ends with round {saved_game.game_log.state.last_round}"]
