"""Sound effects and music by name. Without an output, requests are only recorded."""

from collections import deque
from collections.abc import Callable
from typing import Final, Protocol

from nucleum_game.ui.theme import ASSET_DIRECTORY

SOUND_DIRECTORY: Final = ASSET_DIRECTORY / "sounds"
SEMITONES: Final = (0, 2, 4, 5, 7, 9, 11, 12)
"""The semitone offset of each pitch: a major scale."""

_MIN_REPEAT_INTERVAL = 0.04
"""Seconds within which a repeated effect is dropped, as it would only add volume."""


class AudioOutput(Protocol):
    """An audio backend. Its methods must not block."""

    def play_effect(self, name: str, pitch: int, gain: float) -> None:
        """Start the effect `name` at `pitch` and `gain`."""

    def play_music(self, name: str | None, gain: float) -> None:
        """Fade to the looping track `name` at `gain`, or to silence for None."""


class SoundPlayer:
    """A sound player. `requests` logs the latest (name, pitch) pairs, even when muted."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.requests: deque[tuple[str, int]] = deque(maxlen=4096)
        self.output: AudioOutput | None = None
        self.current_track: str | None = None
        self._clock = clock
        self._start_times: dict[str, float] = {}
        self._effects_gain = self._music_gain = 0.0

    def play_effect(self, name: str, pitch: int = 0) -> None:
        """Record and play the effect `name`, raised by `pitch` scale degrees, up to one octave.

        Playback is skipped if muted, or within `_MIN_REPEAT_INTERVAL` seconds of the effect's last
        start.
        """
        pitch = max(0, min(len(SEMITONES) - 1, pitch))
        self.requests.append((name, pitch))
        now = self._clock()
        if name in self._start_times and now - self._start_times[name] < _MIN_REPEAT_INTERVAL:
            return
        self._start_times[name] = now
        if self.output and self._effects_gain:
            self.output.play_effect(name, pitch, self._effects_gain)

    def play_music(self, track: str | None) -> None:
        """Loop `track`. If it is already playing, it is not restarted."""
        self.current_track = track
        if self.output:
            self.output.play_music(track, self._music_gain)

    def set_volumes(self, effects: float, music: float) -> None:
        """Set the `effects` and `music` volumes, from 0 to 1.

        Each gain is the square of its volume, which approximates perceived loudness.
        """
        self._effects_gain, self._music_gain = effects**2, music**2
        self.play_music(self.current_track)

    def connect_output(self, output: AudioOutput) -> None:
        """Send audio to `output`, starting with the current track."""
        self.output = output
        self.play_music(self.current_track)
