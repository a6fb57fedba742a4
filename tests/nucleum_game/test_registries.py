import subprocess
import sys

import grimp
import pytest

from nucleum_game.bots.registry import load_bot_package
from nucleum_game.cli.registry import COMMAND_LINES
from nucleum_game.game_registry import GAMES
from nucleum_game.seats import BOT_KINDS

REGISTRY_MODULES = {
    "nucleum_game.app.frontends",
    "nucleum_game.bots.registry",
    "nucleum_game.cli.registry",
    "nucleum_game.game_registry",
}


@pytest.mark.parametrize("game", GAMES)
def test_only_registries_import_game(game):
    graph = grimp.build_graph("net", "nucleum_game", "rules", cache_dir=None)
    game_modules = set()
    for parent in ("rules", "nucleum_game.bots", "nucleum_game.games"):
        game_modules |= {f"{parent}.{game}", *graph.find_descendants(f"{parent}.{game}")}
    importers = set().union(*map(graph.find_modules_that_directly_import, game_modules))
    assert importers - game_modules == REGISTRY_MODULES


def test_every_game_has_command_line():
    assert list(COMMAND_LINES) == list(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_every_bot_level(game):
    assert {"random", *load_bot_package(game).LEVELS} == set(BOT_KINDS)


def test_bot_package_is_imported_on_first_use():
    script = """
import sys
import nucleum_game.cli
from nucleum_game.bots.registry import load_bot_package
from nucleum_game.game_registry import GAMES

def list_imported_games():
    return [game for game in GAMES if f"nucleum_game.bots.{game}" in sys.modules]

print(list_imported_games())
load_bot_package("powergrid")
print(list_imported_games())
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.splitlines() == ["[]", "['powergrid']"]
