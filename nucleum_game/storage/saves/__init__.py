"""Saved games: the file format, loading, the save directory and autosaving."""

from nucleum_game.storage.saves.autosave import Autosaver
from nucleum_game.storage.saves.format import (
    MAX_SAVE_NAME,
    SAVE_SUFFIX,
    SEED_RANGE,
    SaveError,
    StoredMove,
)
from nucleum_game.storage.saves.repository import (
    SaveSummary,
    choose_autosave_path,
    delete_save,
    find_latest_unfinished_save,
    list_saves,
    load_save_for_viewing,
    read_final_state,
    resume_save,
    save_diverged_game,
    save_to_directory,
    write_named_save,
)
from nucleum_game.storage.saves.saved_game import LoadResult, SavedGame, generate_seed, load_save

__all__ = [
    "MAX_SAVE_NAME",
    "SAVE_SUFFIX",
    "SEED_RANGE",
    "Autosaver",
    "LoadResult",
    "SaveError",
    "SaveSummary",
    "SavedGame",
    "StoredMove",
    "choose_autosave_path",
    "delete_save",
    "find_latest_unfinished_save",
    "generate_seed",
    "list_saves",
    "load_save",
    "load_save_for_viewing",
    "read_final_state",
    "resume_save",
    "save_diverged_game",
    "save_to_directory",
    "write_named_save",
]
