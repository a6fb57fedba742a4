"""Tests that a mutated component set is either rejected, or playable and renderable.

A rejection names the file and the cause. NUCLEUM_TEST_SETS sets the number of sets per game, and
NUCLEUM_TEST_FIRST_SET the first seed.
"""

import copy
import os
import random
import re

import pytest

from nucleum_game import components
from nucleum_game.bots import choose_bot_moves
from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import Autosaver, SavedGame
from rules.component_sets import InvalidComponentsError
from tests.support.component_files import export_component_set, write_component_set
from tests.support.driver import Driver

SET_COUNT = int(os.environ.get("NUCLEUM_TEST_SETS", "16"))
FIRST_SEED = int(os.environ.get("NUCLEUM_TEST_FIRST_SET", "0"))
EDGE_CASE_VALUES = [True, -1, 0, 201, 10**30, 1.5, "", "x", "W" * 40, "{0}%s", "\0", [], {}, [[]]]


def iter_entries(node, path=()):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        key_path = (*path, key if isinstance(node, dict) else "*")
        yield key_path, node, key
        if isinstance(node[key], dict | list):
            yield from iter_entries(node[key], key_path)


def mutate_components(standard, rng):
    """Return a copy of `standard` with one mutation.

    Each schema field is equally likely to be chosen, regardless of how many values it has.
    """
    data, fields = copy.deepcopy(standard), {}
    for path, node, key in iter_entries(data):
        if len(path) > 1:
            fields.setdefault(path, []).append((node, key))
    field_entries = fields[rng.choice(list(fields))]
    node, key = rng.choice(field_entries)
    value, random_value = node[key], rng.random()
    if random_value < 0.1:
        del node[key]
    elif random_value < 0.2:
        node[key] = rng.choice(EDGE_CASE_VALUES)
    elif type(value) is int:
        number = rng.choice([value - 1, value + 1, value * 2, 0, 1, 20, 200])
        for container, entry_key in field_entries if random_value < 0.5 else [(node, key)]:
            container[entry_key] = number
    elif type(value) is bool:
        node[key] = not value
    elif type(value) is list and value:
        node[key] = rng.choice([value[:1], value[1:], value[:-1], value[::-1], value * 2, []])
    else:
        other_container, entry_key = rng.choice(field_entries)
        node[key] = rng.choice([copy.deepcopy(other_container[entry_key]), type(value)()])
    return data


def play_game(game, data, rng):
    """Play `game` to completion with the component set `data` and mostly random moves.

    Return the `SavedGame` and four move counts to render.
    """
    options = rng.choice(list(GAMES[game].KIT.list_test_game_options(data)))
    kinds = ["human"] * options["players"] + ["baron"] * options.get("barons", 0)
    saved = SavedGame.create_new_game(
        game, parse_seats(",".join(kinds)), options, rng.getrandbits(32), data
    )
    log, decision_indices = saved.game_log, []
    saved.apply_pending_draws()
    while not log.state.is_over:
        assert saved.move_count < 5 * components.MAX_PLAYOUT_MOVES
        decision_indices.append(len(log.steps))
        kind = "easy" if rng.random() < 0.01 else "random"
        log.play_moves(choose_bot_moves(game, kind, log.state, saved.seed, saved.move_count))
        saved.apply_pending_draws()
    return saved, [decision_indices[0], *rng.sample(decision_indices, 2), len(log.steps)]


def render_states(saved, move_counts, rng, directory):
    """Save and reload `saved`, then render its table and evaluate its tooltips at each of
    `move_counts`.

    Reloading checks that a save opens without the files of its component set.
    """
    path = directory / "game.nucleum"
    path.write_bytes(saved.to_bytes())
    loaded = saves.load_save(path)
    assert (loaded.log_error, loaded.snapshot_error) == (None, None)
    driver = Driver()
    for move_count in move_counts:
        rewound_game = loaded.saved_game.copy()
        rewound_game.game_log.truncate_moves(move_count)
        driver.app.navigator.show_match(
            match := Match(rewound_game, autosaver=Autosaver(directory / "autosave.nucleum"))
        )
        for _move in range(4):
            if match.is_local_turn:
                match.play_moves([rng.choice(match.state.legal_moves())])
            driver.advance_time(0.2)
            driver.app.render_frame()
        driver.app.scene.skip_animations()
        driver.app.request_redraw()
        hotspots = driver.get_hotspots()
        assert hotspots
        for hotspot in hotspots:
            if callable(hotspot.tooltip):
                hotspot.tooltip()
    driver.app.close()


def is_well_formatted(error):
    return all(re.fullmatch(r"[\w-]+\.toml: [^\n]{10,400}[.?]", line) for line in error.lines)


@pytest.mark.parametrize("game", GAMES)
def test_mutated_set_is_rejected_or_playable_and_renderable(game, tmp_path):
    accepted_count, errors = 0, []
    for seed in range(FIRST_SEED, FIRST_SEED + SET_COUNT):
        rng = random.Random(seed)
        directory = write_component_set(
            tmp_path / "set", mutate_components(GAMES[game].standard_components(), rng)
        )
        try:
            data = components.load(directory, game)
        except InvalidComponentsError as error:
            errors.append(error)
            continue
        if data:
            accepted_count += 1
            render_states(*play_game(game, data, rng), rng, tmp_path)
    assert [error.lines for error in errors if not is_well_formatted(error)] == []
    assert min(accepted_count, len(errors)) >= SET_COUNT // 8


@pytest.mark.parametrize("game", GAMES)
def test_corrupt_file_is_rejected_with_file_name_or_loaded(game, tmp_path):
    paths, errors = sorted(export_component_set(tmp_path, game).iterdir()), []
    for seed in range(FIRST_SEED, FIRST_SEED + SET_COUNT):
        rng = random.Random(seed)
        path = rng.choice(paths)
        original_bytes = path.read_bytes()
        offset = rng.randrange(len(original_bytes))
        inserted_bytes = rng.choice(
            [b"", b"[", b"}", b'"', b"'", b"\n", b"=", b",", b".", b"\xff", b"\0"]
        )
        path.write_bytes(
            original_bytes[:offset]
            + inserted_bytes
            + original_bytes[offset + rng.choice([0, 1, 9, len(original_bytes)]) :]
        )
        try:
            components.load(tmp_path, game)
        except InvalidComponentsError as error:
            errors.append(error)
        path.write_bytes(original_bytes)
    assert [error.lines for error in errors if not is_well_formatted(error)] == []
    assert len(errors) >= SET_COUNT // 3


def rename_strings(node, replacements):
    if isinstance(node, dict):
        return {
            replacements.get(key, key): rename_strings(value, replacements)
            for key, value in node.items()
        }
    if isinstance(node, list):
        return [rename_strings(item, replacements) for item in node]
    return replacements.get(node, node) if isinstance(node, str) else node


def maximize_power_grid_set(data):
    """Return `data` with city names so long that their labels overlap, and other values at their
    limits.
    """
    for entry in (data["germany"], data["usa"]):
        entry.update(land=[[5, 5]], rivers=[[], [[9, 9]], [[9, 9], [9, 9]]])
    for terms in data["tables"]["players"].values():
        terms["plant_limit"] = 5
    data["tables"]["resources"]["oil"].update(total=200, prices=[1] * 20, per_space=6, start=120)
    for plant in data["plants"]["plants"]:
        plant.update(amount=6 * bool(plant["amount"]), cities=200)
    cities = data["germany"]["cities"] + data["usa"]["cities"]
    return rename_strings(
        data, {city["name"]: f"{city['name']} {{0}}%s<&".ljust(40, "W") for city in cities}
    )


def maximize_nucleum_set(data):
    for entry in (data["map-small"], data["map-large"]):
        for area in entry["coal"]:
            area["wagons"] = dict.fromkeys(area["wagons"], 200)
    names = [item["name"] for item in data["map-large"]["cities"] if item["name"] != "Praha"]
    return rename_strings(
        data, {item: f"{item} {{0}}%s<&".ljust(40, "W") for item in [*names, "A", "Ruhr"]}
    )


@pytest.mark.parametrize(
    ("game", "maximize_set"),
    [("powergrid", maximize_power_grid_set), ("nucleum", maximize_nucleum_set)],
)
def test_set_at_limits_is_playable_and_renderable(game, maximize_set, tmp_path):
    data, rng = maximize_set(copy.deepcopy(GAMES[game].standard_components())), random.Random(1)
    data = components.load(write_component_set(tmp_path / "set", data), game)
    render_states(*play_game(game, data, rng), rng, tmp_path)
