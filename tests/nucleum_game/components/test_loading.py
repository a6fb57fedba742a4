"""Tests of input normalization and error messages when loading component set files."""

import codecs
import json
import os
import re
import shutil
import unicodedata
from pathlib import Path

import pytest

from nucleum_game import components
from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum.geometry import get_geometry
from nucleum_game.games.nucleum.map.terrain import get_geography
from rules import nucleum, powergrid
from rules.component_sets.errors import MAX_ISSUES
from rules.component_sets.toml_parser import MAX_FILE_SIZE
from tests.support.component_files import (
    collect_validation_errors,
    edit_component_file,
    export_component_set,
    format_toml,
)

ENCODERS = {
    "as shipped": lambda text: text.encode(),
    "Notepad": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CR alone": lambda text: text.replace("\n", "\r").encode(),
    "loose accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoder_name", ENCODERS)
def test_load_ignores_encoding_and_line_endings(game, encoder_name, tmp_path):
    for name, file_bytes in GAMES[game].KIT.standard_files.items():
        (tmp_path / name).write_bytes(ENCODERS[encoder_name](file_bytes.decode()))
    assert components.load(tmp_path, game) is None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("convert_case", [str.upper, str.lower, str.title])
def test_load_ignores_case_and_extra_whitespace(game, convert_case, tmp_path):
    def format_padded_string(value):
        return json.dumps(f" {convert_case(value).replace(' ', '  ')}\u00a0\u200b")

    for name, data in GAMES[game].standard_components().items():
        content = format_toml(
            data,
            lambda key: format_padded_string(key.replace("_", " ") if key.islower() else key),
            format_padded_string,
        )
        (tmp_path / f" {convert_case(name).replace('-', '_')} .{convert_case('toml')}").write_text(
            content, "utf-8"
        )
    for unrelated_name in ("._boards.toml", "boards.toml~", "notes.txt", ".#tiles.toml"):
        (tmp_path / unrelated_name).write_bytes(b"\0\xff")
    assert components.detect_game(tmp_path) == game
    assert components.load(tmp_path, game) is None


NUCLEUM_ERROR_CASES = [
    (
        "map-small",
        '"Leipzig", "Grimma"',
        '"Leipzig", "Grima"',
        (
            'map-small.toml: links > entry 1 (Leipzig-Grima) > between: unknown city "Grima". '
            'Did you mean "Grimma"?'
        ),
    ),
    (
        "setup",
        '["Grimma", "Dresden"',
        '["Gorlitz", "Dresden"',
        (
            'setup.toml: cards > entry 1 (S1) > urban_rubble: unknown city "Gorlitz". '
            'Did you mean "Görlitz"?'
        ),
    ),
    (
        "map-small",
        'colour = "white"',
        'color = "white"',
        'map-small.toml: cities > entry 1 (Leipzig): unknown key "color". Did you mean "colour"?',
    ),
    (
        "tiles",
        'action = "energize"',
        'action = "energise"',
        (
            'tiles.toml: base > entry 1 (T01) > ends > entry 1 > action: unknown word "energise". '
            'Did you mean "energize"?'
        ),
    ),
    (
        "baron",
        "{ line_vp = 2 }",
        "{ line_vps = 2 }",
        'baron.toml: challenges > changes > grand-openings: unknown key "line_vps". Did you mean',
    ),
    ("boards", "4 = 25 }", "4 = 31 }", "tiles.toml: advanced: too few tiles: market.advanced_"),
    ("boards", "thaler = 4", 'thaler = "4"', "start > thaler: this must be a whole number from"),
    ("boards", "thaler = 4", "thaler = 0x" + "f" * 9000, "not a huge number"),
    ("boards", "thaler = 4", "thaler = " + "9" * 9000, "boards.toml: a number has far too many"),
    ("boards", "thaler = 4", "thaler = 2027-01-04", "not a date or a time"),
    ("boards", "thaler = 4\n", "", 'boards.toml: start: the key "thaler" is missing.'),
    ("boards", "thaler = 4", "thaler = 4\nThaler = 5", 'the key "thaler" is given twice'),
    ("boards", "coal = [1, 2, 3]", "coal = [1, 2]", "costs > coal: too few entries: there are 2"),
    ("boards", "thaler = 4", "thaler 4", "boards.toml: line 7, column 8: not valid TOML"),
    ("boards", '"printed"', "“printed”", "Text needs straight quotes"),
    ("boards", "thaler = 4", "thaler =\u00a04", "There is a special space there"),
    ("boards", "thaler = 4", "thaler\u202f= 4", "There is a special space there"),
    ("boards", "nucleum = true", "nucleum = True", "Write true and false in small letters"),
    ("boards", "{ 2 = 3,", "{ two = 3,", 'the key "two" must be a whole number'),
    ("map-small", '"Ruhr"', '"Ru\\u0000hr"', "a character that cannot be printed"),
    ("map-small", "at = [154, 77]", "at = [350, 187]", "(Grimma) > at: it overlaps Leipzig"),
    ("map-small", "at = [154, 77]", "at = [10, 77]", "past the edge of the 1400 x 820 board"),
    (
        "map-small",
        "size = [100, 120]",
        "size = [100, 74]",
        "too small for its sites. Try [100, 120]",
    ),
    ("map-small", '"Grimma"], spaces = 1', '"Grimma"], spaces = 3', "its spaces need 120"),
    ("map-small", '["Riesa", "Grimma"]', '["Riesa"]', "its neighbours once: Grimma, Riesa."),
    (
        "boards",
        "prices = [2,",
        "prices = [2, 2, 2, 2, 2,",
        "market > prices: the table can show 1 to",
    ),
    ("boards", "thaler = 4", "thaler = " + "[" * 100_000, "line 7: this is nested deeper than"),
    ("boards", "thaler = 4", "a" + ".a" * 100_000 + " = 1", "line 7: this is nested deeper than"),
    ("boards", "thaler = 4", "#" * MAX_FILE_SIZE, "larger than the limit of 256 KiB"),
]
POWER_GRID_ERROR_CASES = [
    (
        "germany",
        'b = "Kiel"',
        'b = "Keil"',
        (
            "germany.toml: connections > entry 38 (Flensburg-Keil) > b: "
            'unknown city "Keil". Did you mean "Kiel"?'
        ),
    ),
    (
        "germany",
        'region = "northwest"',
        'region = "nortwest"',
        'entry 1 (Flensburg) > region: unknown region "nortwest". Did you mean "northwest"?',
    ),
    ("plants", 'fuel = "oil"', 'fuel = "oill"', 'entry 1 (3) > fuel: unknown word "oill". Did you'),
    (
        "plants",
        "number = 4,",
        "number = 3,",
        "plants.toml: plants > entry 2 (3): plant 3 is listed",
    ),
    ("tables", "starting_money", "start_money", 'Did you mean "starting_money"?'),
    ("tables", "plants_removed = 8", "plants_removed = 40", "2 > plants_removed: too few plants"),
    ("tables", "houses_per_player = 22", "houses_per_player = 20", "players > 2 > end_cities: "),
    ("tables", "house_cost = [", "house_cost = ", "tables.toml: line 4, column 16: not valid TOML"),
]


@pytest.mark.parametrize(
    ("game", "file_stem", "old", "new", "expected_message"),
    [("nucleum", *error_case) for error_case in NUCLEUM_ERROR_CASES]
    + [("powergrid", *error_case) for error_case in POWER_GRID_ERROR_CASES],
    ids=lambda text: text[:20],
)
def test_error_names_file_entry_and_cause(game, file_stem, old, new, expected_message, tmp_path):
    assert (
        expected_message
        in collect_validation_errors(
            edit_component_file(export_component_set(tmp_path, game), file_stem, old, new)
        )[0]
    )


def test_non_terminating_component_set_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(components, "MAX_PLAYOUT_MOVES", 3000)
    directory = edit_component_file(
        export_component_set(tmp_path), "boards", "{ 2 = 3,", "{ 2 = 5,"
    )
    path = directory / "boards.toml"
    path.write_text(path.read_text("utf-8").replace("technology =", "vp ="), "utf-8")
    path = directory / "contracts.toml"
    path.write_text(path.read_text("utf-8").replace("technology =", "free_tile ="), "utf-8")
    assert collect_validation_errors(directory)[0].startswith(
        "boards.toml: ending: a trial game with 2 seats had not"
    )


def test_error_count_is_capped(tmp_path):
    path = export_component_set(tmp_path) / "tiles.toml"
    path.write_text(path.read_text("utf-8").replace("ends =", "end ="), "utf-8")
    assert len(collect_validation_errors(tmp_path)) == MAX_ISSUES


def test_misnamed_duplicate_and_non_utf8_files_are_reported(tmp_path):
    (export_component_set(tmp_path) / "tiles.toml").rename(tmp_path / "tile.toml")
    (tmp_path / "Map Small.toml").write_text("")
    setup_text = (tmp_path / "setup.toml").read_text("utf-8")
    (tmp_path / "setup.toml").write_bytes(setup_text.encode("cp1252"))
    assert collect_validation_errors(tmp_path) == (
        "map-small.toml: another file here also counts as map-small.toml.",
        "setup.toml: line 13: this is not UTF-8 text. Save the file as UTF-8.",
        'tile.toml: unknown file "tile". Did you mean "tiles"?',
        "tiles.toml: the file is missing. Exporting to this folder restores it.",
    )


@pytest.mark.parametrize("create_entry", [os.mkdir, getattr(os, "mkfifo", os.mkdir)])
def test_non_regular_file_is_not_opened(create_entry, tmp_path):
    (export_component_set(tmp_path) / "tiles.toml").unlink()
    create_entry(tmp_path / "tiles.toml")
    assert collect_validation_errors(tmp_path) == ("tiles.toml is not an ordinary file.",)


def test_directory_with_too_many_files_is_rejected(tmp_path):
    export_component_set(tmp_path)
    for number in range(components.MAX_FILE_COUNT):
        (tmp_path / f"{number}.toml").touch()
    with pytest.raises(components.InvalidComponentsError, match="limit of 32"):
        components.load(tmp_path, "nucleum")


def test_documented_custom_map_loads_with_generated_geography(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "components.md").read_text("utf-8")
    new_map, bonuses = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[:2]
    (export_component_set(tmp_path) / "map-small.toml").write_text(
        new_map.replace('["Ash"', '["ASH "'), "utf-8"
    )
    edit_component_file(tmp_path, "boards", "[nucleum_bonus.plants]\n", bonuses.lower())
    data = components.load(tmp_path, "nucleum")
    small_map_state, large_map_state = (
        nucleum.new_game(player_count, components=data) for player_count in (2, 3)
    )
    assert [city.name for city in small_map_state.map.plants] == ["Ash", "Birch"]
    assert small_map_state.decks["setup"].unseen == ("A1", "A2", "A3", "A4", "A5")
    custom, copied, standard = (
        get_geography(state.map, get_geometry(state.map).aspect_ratio)
        for state in (small_map_state, large_map_state, nucleum.new_game(3))
    )
    assert copied == standard
    assert standard.rivers
    assert (custom.rivers, custom.ridges) == (None, None)
    assert len(custom.links) == len(small_map_state.map.links)


def test_extra_file_loads_as_power_grid_map_with_unique_name(tmp_path):
    shutil.copy(
        export_component_set(tmp_path, "powergrid") / "usa.toml", tmp_path / "New_World.TOML"
    )
    assert collect_validation_errors(tmp_path) == (
        "New_World.TOML: name: the map USA is listed twice.",
    )
    edit_component_file(tmp_path, "usa", '"USA"', '"States"')
    data = components.load(tmp_path, "powergrid")
    state = powergrid.new_game(2, map=" New World", components=data)
    assert powergrid.from_data(state.to_data()).map.id == "new-world"
    (tmp_path / "plants.toml").rename(tmp_path / "plant.toml")
    assert (
        collect_validation_errors(tmp_path)[0]
        == 'plant.toml: unknown file "plant". Did you mean "plants"?'
    )
