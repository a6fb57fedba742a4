"""An in-memory recording of recent input, for crash reports."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import msgspec
import pygame
from pygame import Event

from nucleum_game import i18n
from nucleum_game.app.navigator import AppNavigator
from nucleum_game.match import Match
from nucleum_game.storage.crash_report import RecordedInput, RecordingSegment, WindowGeometry
from nucleum_game.storage.redaction import (
    PATH_PLACEHOLDER,
    mask_text,
    redact_seats,
    redact_settings,
)
from nucleum_game.storage.saves import SavedGame
from nucleum_game.ui import bindings, gamepad, keys
from nucleum_game.ui.scene import Scene
from rules import AppliedMove
from rules.game_log import count_common_moves
lazy from nucleum_game.replay.match import ReplayMatch

MAX_INPUTS_PER_SEGMENT: Final = 30_000
"""Two segments are retained. Frames alone fill one in eight minutes."""

_KEY_EVENTS: Final = (pygame.KEYDOWN, pygame.KEYUP)
_TEXT_EVENTS: Final = (pygame.TEXTINPUT, pygame.TEXTEDITING)
RECORDED_EVENTS: Final = frozenset(
    (
        *(*_KEY_EVENTS, *_TEXT_EVENTS, *gamepad.EVENT_TYPES, pygame.DROPFILE),
        *(pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL),
        *(pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE),
    )
)
_RECORDED_FIELDS: Final = (
    *("pos", "button", "precise_y", "key", "mod", "unicode", "text", "start", "length"),
    *("file", "instance_id", "axis", "value"),
)
_MAX_TEXT_LENGTH: Final = 300
_ANONYMOUS_KEY: Final = frozendict(key=pygame.K_UNKNOWN, mod=0, unicode="")
"""Recorded for a key that only types a character."""


def _is_printable_key(event: Event) -> bool:
    """Return whether the text of `event`, or else its keycode, is a printable character."""
    character: str = event.unicode or (chr(event.key) if 0 <= event.key <= sys.maxunicode else "\0")
    return character.isprintable()


class InputRecorder:
    """An input recorder that restarts at each restorable screen: title, table or replay."""

    def __init__(self, navigator: AppNavigator) -> None:
        self._navigator = navigator
        self._scenes = navigator.context.scenes
        self._segments: list[tuple[RecordingSegment, SavedGame | None]] = []
        self._initial_scene: Scene | None = None
        self._match: Match | None = None
        self._revision = 0
        self._applied_moves: Sequence[AppliedMove] = ()
        self._pressed_keys: set[int] = set()
        self._was_virtual_keyboard_open = False

    def record_frame(self) -> None:
        """Record the start of a frame."""
        self._append_input()

    def record_event(self, event: Event) -> None:
        """Record a redacted copy of `event` if its type is in `RECORDED_EVENTS`.

        Skips synthetic key events, and all events while the virtual keyboard is open.
        """
        if (
            event.type in RECORDED_EVENTS
            and not keys.is_synthetic_event(event)
            and not self._scenes.key_dispatcher.virtual_keyboard
        ):
            self._record_virtual_keyboard_closing()
            self._append_input(event=(event.type, self._redact_event(event)))
        self._was_virtual_keyboard_open |= bool(self._scenes.key_dispatcher.virtual_keyboard)

    def record_resize(self) -> None:
        """Record the new window geometry."""
        self._append_input(geometry=self._get_geometry())

    def export_segments(self) -> list[RecordingSegment]:
        """Return the recorded segments, each with its serialized game.

        If a match is open, a final segment without inputs holds its current state. Segments that
        fail to serialize are omitted.
        """
        with suppress(Exception):  # here and below, the copied state may be corrupt
            self._record_new_moves()
        segments = list(self._segments)
        with suppress(Exception):
            segments += [self._create_segment()] if self._navigator.match else []
        serialized = []
        for segment, saved_game in segments:
            with suppress(Exception):
                segment.save_data = saved_game.to_bytes() if saved_game else b""
                serialized.append(segment)
        return serialized

    def _record_virtual_keyboard_closing(self) -> None:
        """Record key releases and an Escape press if the virtual keyboard was open.

        Its own input is not recorded, so the replay needs these events to close it.
        """
        if self._was_virtual_keyboard_open:
            self._was_virtual_keyboard_open = False
            while self._pressed_keys:
                self._append_input(
                    event=(pygame.KEYUP, {**_ANONYMOUS_KEY, "key": self._pressed_keys.pop()})
                )
            for event_type in _KEY_EVENTS:
                self._append_input(event=(event_type, {**_ANONYMOUS_KEY, "key": pygame.K_ESCAPE}))

    def _redact_event(self, event: Event) -> dict[str, Any]:
        """Return the `_RECORDED_FIELDS` of `event`, with typed text and file paths masked.

        Tracks unmasked key presses in `_pressed_keys`, so that their releases are unmasked too.
        """
        fields = {name: value for name, value in event.dict.items() if name in _RECORDED_FIELDS}
        if not fields.get("unicode", "").isascii():
            fields["unicode"] = ""
        if event.type in _TEXT_EVENTS:
            fields["text"] = mask_text(event.text[:_MAX_TEXT_LENGTH])
        elif event.type == pygame.DROPFILE:
            fields["file"] = PATH_PLACEHOLDER
        elif event.type == pygame.KEYDOWN:
            if _is_printable_key(event) and not self._is_command(keys.format_chord(event)):
                return dict(_ANONYMOUS_KEY)
            self._pressed_keys.add(event.key)
        elif event.type == pygame.KEYUP:
            if event.key not in self._pressed_keys:
                return dict(_ANONYMOUS_KEY)
            self._pressed_keys.remove(event.key)
        return fields

    def _is_command(self, chord: str) -> bool:
        """Return whether `chord` triggers an action on the current screen instead of typing."""
        controls = self._scenes.input_dispatcher
        if chord.startswith("ctrl+"):
            return True
        return not controls.is_typing and (
            controls.find_shortcut_hotspot(chord) is not None
            or chord in bindings.ACTIVATE.keys
            or (
                chord in bindings.ROTATE.keys
                and self._scenes.scene is self._initial_scene
                and bool(self._navigator.match)
            )
        )

    def _append_input(self, **input_fields: Any) -> None:
        if not self._scenes.scenes:
            return
        self._record_new_moves()
        scene = self._scenes.scene
        # A replay on top of a table needs no segment, because the table's input reopens it.
        replay = None if self._navigator.match else self._navigator.get_active_replay()
        replay_match = replay.replay_match if replay else None
        is_restorable = replay_match or len(self._scenes.scenes) == 1
        if not self._segments or (is_restorable and scene is not self._initial_scene):
            self._segments.clear()
            self._navigator.opened_save_path = None
            self._was_virtual_keyboard_open = False
            self._start_segment(replay_match)
        elif (input_count := len(self._segments[-1][0].inputs)) >= MAX_INPUTS_PER_SEGMENT or (
            input_count >= MAX_INPUTS_PER_SEGMENT * 0.8
            and is_restorable
            and not (self._scenes.dialogs or scene.is_busy())
        ):
            del self._segments[:-1]
            self._start_segment(replay_match)
        self._segments[-1][0].inputs.append(
            RecordedInput(round(self._scenes.clock(), 6), scene.is_busy(), **input_fields)
        )

    def _start_segment(self, replay_match: ReplayMatch | None) -> None:
        self._segments.append(self._create_segment(replay_match))
        self._initial_scene = self._scenes.scene
        # Lessons and replays regenerate their own moves.
        self._match = None if self._navigator.lesson_id else self._navigator.match
        if self._match:
            self._revision, self._applied_moves = self._match.revision, list(self._match.history)

    def _create_segment(
        self, replay_match: ReplayMatch | None = None
    ) -> tuple[RecordingSegment, SavedGame | None]:
        settings = msgspec.structs.replace(
            redact_settings(self._navigator.context.settings.current), language=i18n.get_language()
        )
        segment = RecordingSegment(
            start_time=self._scenes.clock(),
            settings=settings,
            geometry=self._get_geometry(),
            uses_keyboard=self._scenes.pointer.keyboard_mode,
        )
        if not (match := replay_match or self._navigator.match):
            return segment, None
        segment.local_seats = [
            seat for seat in range(len(match.seats)) if match.is_local_human(seat)
        ]
        saved_game = match.to_saved_game()
        if not match.history:
            segment.lesson = self._navigator.lesson_id
        if replay_match:
            segment.replay_index = replay_match.current_index
        # A lesson ID is not a valid save ID.
        return segment, replace(
            saved_game, id="0" * 16, lan_state=None, seats=redact_seats(saved_game.seats)
        )

    def _get_geometry(self) -> WindowGeometry:
        return WindowGeometry(self._scenes.surface.size, self._scenes.pixel_ratio)

    def _record_new_moves(self) -> None:
        """Attach the changes to the match history since the last call to the last input.

        Bots and remote peers move asynchronously, so input alone cannot reproduce their moves.
        """
        match = self._match
        if match and match.revision != self._revision and (inputs := self._segments[-1][0].inputs):
            applied_moves = list(match.history)
            common_count = count_common_moves(self._applied_moves, applied_moves)
            inputs[-1].moves = (
                common_count,
                [
                    match.game.encode_move(applied_move.move)
                    for applied_move in applied_moves[common_count:]
                ],
            )
            self._revision, self._applied_moves = match.revision, applied_moves
