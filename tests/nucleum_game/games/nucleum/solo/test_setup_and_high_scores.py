"""Tests of solo setup, the daily game and high scores."""

from datetime import date

import msgspec
import pytest

from nucleum_game.cli import main
from nucleum_game.cli.arguments import parse_arguments
from nucleum_game.games.nucleum.solo import challenges, high_scores
from nucleum_game.games.nucleum.solo.high_scores import SoloResult
from nucleum_game.i18n import _
from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import SaveError, load_save
from tests.support.scenes import click_hotspots

DAY = date(2027, 1, 4)


def create_result(game_id, score, *baron_scores, **fields):
    return SoloResult(
        game_id,
        DAY,
        "Ada",
        score,
        baron_scores or (150,),
        score > max(baron_scores or [150]),
        **fields,
    )


def test_solo_game_starts_with_default_seats(start_app):
    driver = start_app()
    click_hotspots(driver, "solo", "start")
    match = driver.app.navigator.match
    assert [(seat.name, seat.kind) for seat in match.seats] == [
        ("Player 1", "human"), ("The Baron", "baron"),
    ]  # fmt: skip


def test_barons_and_challenges_are_persisted(start_app):
    driver = start_app()
    click_hotspots(
        driver, "solo", ("barons", 2), ("challenge", "showman"), ("challenge", "head-start")
    )
    click_hotspots(driver, "start")
    driver = start_app()
    click_hotspots(driver, "solo", "start")
    solo_options = driver.app.navigator.match.state.solo
    assert (solo_options.barons, solo_options.challenges) == (2, ("head-start", "showman"))


def test_daily_game_is_same_from_title_and_command_line(start_app):
    driver = start_app()
    click_hotspots(driver, "daily")
    match, args = driver.app.navigator.match, parse_arguments(["play", "--daily"])
    day = challenges.find_daily_date(match.options, match.seed)
    assert abs((day - challenges.get_local_date()).days) <= 1
    assert match.state.round == 1
    with Match.create_new_game(
        "nucleum", args.seats, challenges.DAILY_OPTIONS, challenges.compute_daily_seed(day)
    ) as cli_match:
        cli_match.update(bots_may_move=False)
        assert cli_match.state.digest() == match.state.digest()


def test_daily_date_requires_daily_options_and_valid_date():
    daily_options = {"players": 1, "barons": 1, "dealt_experiment": True, "first_game": False}
    assert (
        challenges.compute_daily_seed(DAY),
        challenges.find_daily_date(daily_options, 20270104),
    ) == (20270104, DAY)
    assert challenges.find_daily_date(daily_options | {"first_game": True}, 20270104) is None
    assert (
        challenges.find_daily_date(daily_options, 20271304)
        is challenges.find_daily_date(daily_options, 2**62)
        is None
    )


@pytest.mark.parametrize(
    "typed_text", ["showman,head-start", " Head Start, SHOWMAN ", "head_start showman"]
)
def test_challenge_parsing_ignores_case_and_separator_style(typed_text):
    args = parse_arguments(["play", "--seats", "human,baron", "--challenges", typed_text])
    assert args.options["challenges"] == ["head-start", "showman"]


def test_simulated_solo_game_is_saved_and_verified(tmp_path, capsys):
    seats = ["--seats", "random,baron,baron", "--challenges", "all", "--seed", "1"]
    assert main(["simulate", *seats, "--save", str(tmp_path)]) == 0
    save_path = tmp_path / "nucleum-1.nucleum"
    assert main(["verify", str(save_path)]) == 0
    assert capsys.readouterr().out.count("Second Baron:") == 2
    saved_game = load_save(save_path).saved_game
    assert len(saved_game.game_log.state.solo.challenges) == 10

    seats = (*saved_game.seats[:2], Seat("Ada", "blue", "human"))
    save_path.write_bytes(type(saved_game)(saved_game.id, seats, 1, saved_game.game_log).to_bytes())
    with pytest.raises(SaveError, match="its seats"):
        load_save(save_path)


def test_high_scores_are_grouped_by_setup_and_count_each_game_once():
    assert (
        high_scores.record_result(create_result("a", 120))
        == high_scores.record_result(create_result("b", 200, 90, 90))
        == []
    )
    assert high_scores.record_result(create_result("c", 180, challenges=("showman",))) == []
    assert high_scores.record_result(create_result("d", 160)) == [
        "A new high score! The best so far was 120."
    ]
    assert (
        high_scores.record_result(create_result("d", 170))
        == high_scores.record_result(create_result("e", 160))
        == []
    )
    ranking = high_scores.rank_results(high_scores.load_results(), (1, ()))
    assert [(entry.game_id, entry.score) for entry in ranking] == [
        ("d", 160),
        ("e", 160),
        ("a", 120),
    ]


@pytest.mark.parametrize("corrupt_data", [b"", b"[{", b'[{"game": 1}]', b"\xff"])
def test_corrupt_high_scores_file_is_backed_up(data_directory, corrupt_data):
    high_scores.record_result(create_result("a", 120))
    high_scores.get_high_scores_path().write_bytes(corrupt_data)
    assert "records-damaged-1.json" in high_scores.record_result(create_result("b", 100))[0]
    assert (data_directory / "records-damaged-1.json").read_bytes() == corrupt_data
    assert [entry.game_id for entry in high_scores.load_results()] == ["b"]


@pytest.mark.parametrize("size", [(1280, 650), (1920, 1080)])
@pytest.mark.usefixtures("language")
def test_solo_scenes_have_no_layout_errors(start_app, size):
    high_scores.record_result(create_result("a", 120, daily=DAY))
    widest = create_result(
        "b", 200, 190, 190, challenges=challenges.list_challenge_ids(), first_game=True
    )
    high_scores.record_result(msgspec.structs.replace(widest, name="Błażej Żółć"))
    high_scores.record_result(create_result("c", 180, challenges=("grand-openings",)))
    driver = start_app(size)
    for key in ("solo", ("barons", 2), "records", ("table", 0), ("table", 4)):
        click_hotspots(driver, key)
        assert driver.find_text_layout_errors() == [], key
    assert driver.has_text(_("Won {won} of {n}").format(won=1, n=1))
