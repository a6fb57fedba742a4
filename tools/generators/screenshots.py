"""Render contact sheets of the effects, each screen at three sizes, or the README's images.

Usage: `python -m tools.generators.screenshots {effects,screens,readme} DIR`

The README's images belong in `docs`. Run this in the development environment, .venv-nucleum.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame
from PIL import Image
from pygame import Surface

from nucleum_game.games.nucleum import interactions
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from rules.nucleum import events, moves
from rules.powergrid.events import CityBuilt
from tools import scripted_app
from tools.scripted_app import ScriptedAction, ScriptedApplication

SEED = 7
WINDOW_SIZES = ((1280, 650), (1920, 1080), (3840, 2160))
_CONTACT_SHEET_GRID = (3, 4)
"""Column and row counts of a contact sheet."""


def _score_energize_action(action: ScriptedAction) -> int:
    return sum(
        e.power + 4 * bool(any(e.fuel.coal) and any(e.fuel.cubes))
        for e in action.filter_events(events.Energized)
    )


def _create_event_counter(event_type: type) -> Callable[[ScriptedAction], int]:
    return lambda action: len(action.filter_events(event_type))


EFFECT_SCORERS: dict[str, Callable[[ScriptedAction], int]] = {
    "tile": _create_event_counter(events.TilePlayed),
    "match": _create_event_counter(events.Matched),
    "line": _create_event_counter(events.LineOpened),
    "build": _create_event_counter(events.Built),
    "energize": _score_energize_action,
    "nucleum": _create_event_counter(events.NucleumPlaced),
    "recharge": lambda action: action.round * len(action.filter_events(events.Recharged)),
    "kings_day": _create_event_counter(events.KingsDay),
    "market": _create_event_counter(events.TileDealt),
    "technology": _create_event_counter(events.Unlocked),
    "contract": _create_event_counter(events.ContractFulfilled),
    "end": _create_event_counter(events.EndTriggered),
}
"""Scoring functions by effect. The highest-scoring action of the game demonstrates it."""


def record_effect(
    actions: list[ScriptedAction], effect: str, size: tuple[int, int], frame_rate: int
) -> list[Surface]:
    action = max(reversed(actions), key=EFFECT_SCORERS[effect])
    driver = ScriptedApplication(Surface(size))
    driver.open_table(SEED, actions[: action.index])
    frames = []
    for render_frame in driver.generate_frames(action, 1 / frame_rate):
        render_frame()
        frames.append(driver.app.surface.copy())
    driver.app.close()
    return frames


def write_contact_sheets(actions: list[ScriptedAction], output_directory: Path) -> None:
    column_count, row_count = _CONTACT_SHEET_GRID
    for effect in EFFECT_SCORERS:
        frames = record_effect(actions, effect, (1280, 720), 30)
        sheet = Surface((640 * column_count, 360 * row_count))
        for cell_index in range(column_count * row_count):
            frame = frames[(2 * cell_index + 1) * len(frames) // (2 * column_count * row_count)]
            position = 640 * (cell_index % column_count), 360 * (cell_index // column_count)
            sheet.blit(pygame.transform.smoothscale(frame, (640, 360)), position)
        pygame.image.save(sheet, output_directory / f"{effect}.png")


def open_energize_planner(driver: ScriptedApplication, actions: list[ScriptedAction]) -> None:
    action = max(reversed(actions), key=_score_energize_action)
    driver.open_table(SEED, actions[: action.index])
    driver.click_hotspot(("site", action.filter_events(events.Energized)[0].site))
    driver.hover_hotspot(("energize",))


def _visit_screens(driver: ScriptedApplication, actions: list[ScriptedAction]) -> Iterator[str]:
    app = driver.app

    def seek_to_move(move_type: type) -> ScriptedAction:
        matches = [
            action for action in actions if any(isinstance(m, move_type) for m in action.moves)
        ]
        action = matches[len(matches) * 2 // 3]
        driver.open_table(SEED, actions[: action.index])
        return action

    app.navigator.show_title()
    driver.render_frame(1)
    yield "title"
    for hotspot in [
        hotspot
        for hotspot in app.input_dispatcher.hotspots
        if hotspot.key[0] in ("new", "solo", "load", "settings")
    ]:
        app.navigator.show_title()
        driver.render_frame(1)
        driver.click_hotspot(hotspot.key)
        yield str(hotspot.key[0])
    seek_to_move(moves.ChooseExperiment)
    yield "draft"
    *_, start_move, lay_railway = seek_to_move(moves.LayRailway).moves
    assert isinstance(start_move, moves.StartRailway)
    assert isinstance(lay_railway, moves.LayRailway)
    driver.click_hotspot(("hand", driver.table_scene.view.viewer_seat, start_move.tile))
    driver.hover_hotspot(("space", lay_railway.space))
    yield "railway"
    *_, piece, _site = seek_to_move(moves.Build).moves
    assert isinstance(piece, moves.ChoosePiece)
    view = driver.table_scene.view
    assert isinstance(view, NucleumViewModel)
    on_click = interactions.get_board_piece_interaction(
        view, view.viewer_seat, view.state.component_index.piece[piece.piece]
    ).on_click
    if on_click:
        on_click()
    yield "building"
    open_energize_planner(driver, actions)
    yield "planner"
    for name, move_type in (
        ("uranium", moves.StoreUranium),
        ("technology", moves.Unlock),
        ("milestone", moves.PlaceMarker),
    ):
        seek_to_move(move_type)
        yield name
    for overlay in ("networks", "connected"):
        driver.click_hotspot(("overlay", overlay))
        yield overlay
    for button in ("aid", "menu"):
        seek_to_move(moves.PlayTile)
        driver.click_hotspot((button,))
        yield button
    driver.open_table(SEED, actions)
    yield "results"


def write_screenshots(actions: list[ScriptedAction], output_directory: Path) -> None:
    for width, height in WINDOW_SIZES:
        driver = ScriptedApplication(Surface((width, height)))
        for name in _visit_screens(driver, actions):
            driver.app.scene.skip_animations()
            driver.app.request_redraw()
            driver.render_frame(0.3)
            pygame.image.save(driver.app.surface, output_directory / f"{name}-{width}x{height}.png")
        driver.app.close()


def _convert_to_pillow(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def select_cities(driver: ScriptedApplication) -> None:
    """Open a five-player Power Grid table in `driver`, select the cities of its largest mid-game
    build, and hover over the build button.
    """
    actions = scripted_app.generate_script(SEED, 5, "powergrid")
    action = max(
        actions[len(actions) // 2 : len(actions) * 3 // 4],
        key=lambda candidate: len(candidate.filter_events(CityBuilt)),
    )
    driver.open_table(SEED, actions[: action.index], 5, "powergrid")
    for event in action.filter_events(CityBuilt):
        driver.click_hotspot(("city", event.city))
    driver.hover_hotspot(("build",))


def write_readme_images(actions: list[ScriptedAction], output_directory: Path) -> None:
    driver = ScriptedApplication(Surface((1920, 1080)))
    open_energize_planner(driver, actions)
    _convert_to_pillow(driver.app.surface).save(output_directory / "table.webp", quality=90)
    select_cities(driver)
    _convert_to_pillow(driver.app.surface).save(output_directory / "powergrid.webp", quality=90)
    driver.app.close()
    frame_rate = 15
    frames = [
        _convert_to_pillow(pygame.transform.smoothscale(frame, (896, 504)))
        for name in ("match", "energize")
        for frame in record_effect(actions, name, (1280, 720), frame_rate)
    ]
    frames[0].save(
        output_directory / "effects.webp",
        save_all=True,
        append_images=frames[1:],
        duration=1000 // frame_rate,
        loop=0,
        quality=50,
        minimize_size=True,
    )


def main() -> None:
    generators = {
        "effects": write_contact_sheets,
        "screens": write_screenshots,
        "readme": write_readme_images,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("image_set", choices=generators)
    parser.add_argument("output_directory", type=Path)
    options = parser.parse_args()
    scripted_app.isolate_environment()
    pygame.display.init()
    options.output_directory.mkdir(parents=True, exist_ok=True)
    generators[options.image_set](scripted_app.generate_script(SEED), options.output_directory)


if __name__ == "__main__":
    main()
