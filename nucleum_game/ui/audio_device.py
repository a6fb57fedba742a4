"""The audio device, in a worker process: `mixer.init` holds the GIL while the device opens.

When an effect ends, SDL's audio thread holds the audio lock and waits for the GIL. A call that
takes that lock without releasing the GIL therefore deadlocks. In pygame-ce these include
`music.pause`, `music.unpause`, `music.get_volume`, `music.get_pos` and `mixer.quit`.
"""

import io
import os
import threading
import time
import wave
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from queue import Empty, SimpleQueue
from typing import Any, assert_never

import pygame
from pygame import mixer
from pygame.math import clamp

from nucleum_game.processes import start_worker_process
from nucleum_game.ui.sound import SEMITONES, SOUND_DIRECTORY

MAX_MIX_AMPLITUDE = 0.95
"""Maximum amplitude of the whole mix, where 1 would clip."""
MUSIC_PEAK = 0.32
"""Maximum amplitude of any music track."""

_SAMPLE_RATE = 44100
_MAX_VOICES = 24
_BLOCK_SECONDS = 0.05
_LATENCY = 0.06
"""Maximum output latency of the device, in seconds."""
_FADE_SECONDS = 0.6
_FADE_INTERVAL = 0.015
_MAX_PROCESS_STARTS = 3
_STATUS_POLL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class _EffectCommand:
    name: str
    pitch: int
    gain: float


@dataclass(frozen=True, slots=True)
class _MusicCommand:
    name: str | None
    gain: float


type _Command = _EffectCommand | _MusicCommand


@dataclass(frozen=True, slots=True)
class _Clip:
    samples: bytes
    peaks: list[float]
    """For each block, the peak amplitude from that block to the end."""


@dataclass(frozen=True, slots=True)
class _Voice:
    sound: mixer.Sound
    clip: _Clip
    start_time: float

    def get_remaining_peak(self) -> float:
        """Return the peak amplitude that this voice can still add to the mix."""
        block_index = int(max(0, time.monotonic() - self.start_time - _LATENCY) / _BLOCK_SECONDS)
        return self.clip.peaks[min(block_index, len(self.clip.peaks) - 1)] * self.sound.get_volume()


def _load_clip(name: str, pitch: int) -> _Clip:
    """Return the samples and peak levels of the effect `name` at `pitch`.

    If there is no file for `pitch`, the base file is resampled.
    """
    path, speed = SOUND_DIRECTORY / f"{name}-{pitch}.wav", 1.0
    if not path.exists():
        path, speed = SOUND_DIRECTORY / f"{name}.wav", 2 ** (SEMITONES[pitch] / 12)
    resampled_file = io.BytesIO()
    with wave.open(str(path)) as source, wave.open(resampled_file, "wb") as writer:
        writer.setparams(
            source.getparams()._replace(framerate=round(source.getframerate() * speed))
        )
        writer.writeframes(source.readframes(source.getnframes()))
    resampled_file.seek(0)
    samples = mixer.Sound(file=resampled_file).get_raw()
    left_channel = memoryview(samples).cast("h")[::2]
    block_size = round(_BLOCK_SECONDS * _SAMPLE_RATE)
    peaks = [0.0]
    for start in reversed(range(0, len(left_channel), block_size)):
        block = left_channel[start : start + block_size]
        peaks.append(max(peaks[-1], max(block) / 32768, -min(block) / 32768))
    return _Clip(samples, peaks[:0:-1])


class AudioDevice:
    """A non-blocking `AudioOutput`, whose thread forwards each command to the audio process.

    It is silent with no audio device, or once `_MAX_PROCESS_STARTS` processes have exited.
    """

    def __init__(self) -> None:
        self._commands: SimpleQueue[_Command | None] = SimpleQueue()
        self._music_command = _MusicCommand(None, 0)
        self._device_open = threading.Event()
        self._thread = threading.Thread(
            target=self._run_worker, name="audio-forwarder", daemon=True
        )
        self._thread.start()

    def play_effect(self, name: str, pitch: int, gain: float) -> None:
        """Start the effect `name` at `pitch` and `gain`, unless the device is not open yet."""
        self._submit_command(_EffectCommand(name, pitch, gain))

    def play_music(self, name: str | None, gain: float) -> None:
        """Fade to the looping track `name` at `gain`. At gain 0 it continues silently."""
        self._music_command = _MusicCommand(name, gain if name else 0)
        self._submit_command(self._music_command)

    def close(self) -> None:
        """Terminate the audio process, which releases the device."""
        self._commands.put(None)
        self._thread.join(2)

    def _submit_command(self, command: _Command) -> None:
        if self._device_open.is_set():
            self._commands.put(command)

    def _run_worker(self) -> None:
        for _ in range(_MAX_PROCESS_STARTS):
            with suppress(EOFError, OSError):  # the process exited, or could not be started
                process, connection = start_worker_process(_run_audio_process, "audio")
                try:
                    self._forward_commands(process, connection)
                    return
                finally:
                    self._device_open.clear()
                    process.kill()
                    process.join()
                    connection.close()

    def _forward_commands(self, process: BaseProcess, connection: Any) -> None:
        """Send queued commands over `connection` until `close`, or until no device is reported.

        Raises `EOFError` if `process` exits, and `RuntimeError` if it reports an exception.
        """
        while True:
            is_alive = process.is_alive()
            if connection.poll():
                status: bool | str = connection.recv()
                if isinstance(status, str):
                    raise RuntimeError(f"the audio process raised {status}")
                if not status:
                    return
                self._device_open.set()
                connection.send(self._music_command)
            elif not is_alive:
                raise EOFError
            with suppress(Empty):
                command = self._commands.get(timeout=_STATUS_POLL_SECONDS)
                if command is None:
                    return
                if self._device_open.is_set():
                    connection.send(command)


def _run_audio_process(connection: Any) -> None:
    """Open the mixer, send whether that succeeded, then execute commands from `connection`.

    On an exception, sends its `repr` and returns.
    """
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # SDL would turn SIGTERM into an unread event
    with suppress(EOFError, OSError):  # the parent has exited
        try:
            # SDL converts to the device's format, so the samples here have one format.
            mixer.init(_SAMPLE_RATE, -16, 2, 1024, allowedchanges=0)
        except pygame.error:
            connection.send(False)
            return
        try:
            playback = _Playback()
            connection.send(True)
            while True:
                has_command = connection.poll(_FADE_INTERVAL if playback.is_fading else None)
                playback.update(connection.recv() if has_command else None)
        except Exception as error:
            connection.send(repr(error))
        finally:
            mixer.stop()  # no effect may end during `mixer.quit`, which pygame calls at exit


class _Playback:
    """The effects and the music that are playing on the open device."""

    def __init__(self) -> None:
        self._clips: dict[tuple[str, int], _Clip] = {}
        self._voices: list[_Voice] = []
        self._music_target = _MusicCommand(None, 0)
        self._track_name: str | None = None
        self._is_track_started = False
        self._gain = 0.0
        self._last_fade_time = 0.0
        mixer.set_num_channels(_MAX_VOICES)

    @property
    def is_fading(self) -> bool:
        """Whether the music's track or gain differs from the requested one."""
        return _MusicCommand(self._track_name, self._gain) != self._music_target

    def update(self, command: _Command | None) -> None:
        """Execute `command`, if there is one, and advance the fade."""
        match command:
            case _EffectCommand(name, pitch, gain):
                self._start_effect(name, pitch, gain)
            case _MusicCommand():
                self._music_target = command
                self._limit_amplitude()
            case None:
                pass
            case _:
                assert_never(command)
        if self.is_fading:
            self._advance_fade()

    def _start_effect(self, name: str, pitch: int, gain: float) -> None:
        if (name, pitch) not in self._clips:
            self._clips[name, pitch] = _load_clip(name, pitch)
        clip = self._clips[name, pitch]
        self._voices = [voice for voice in self._voices if voice.sound.get_num_channels()]
        if len(self._voices) == _MAX_VOICES:
            self._voices.sort(key=_Voice.get_remaining_peak)
            self._voices.pop(0).sound.stop()
        # Each voice has its own `Sound`, as a channel resets its volume when playback starts.
        sound = mixer.Sound(buffer=clip.samples)
        sound.set_volume(gain)
        self._voices.append(_Voice(sound, clip, time.monotonic()))
        self._limit_amplitude()
        sound.play()

    def _limit_amplitude(self) -> None:
        """Reduce all effect volumes by one factor if their summed peaks exceed the headroom."""
        headroom = MAX_MIX_AMPLITUDE - MUSIC_PEAK * max(self._gain, self._music_target.gain)
        total_peak = sum(voice.get_remaining_peak() for voice in self._voices)
        if total_peak > headroom:
            for voice in self._voices:
                voice.sound.set_volume(voice.sound.get_volume() * headroom / total_peak)

    def _advance_fade(self) -> None:
        name, gain = self._music_target.name, self._music_target.gain
        now = time.monotonic()
        max_step = min(now - self._last_fade_time, _FADE_INTERVAL) / _FADE_SECONDS
        self._last_fade_time = now
        if not self._gain and name != self._track_name:
            mixer.music.stop()
            self._track_name, self._is_track_started = name, False
        target_gain = gain if name == self._track_name else 0
        self._gain = clamp(target_gain, self._gain - max_step, self._gain + max_step)
        mixer.music.set_volume(self._gain)
        if self._gain and not self._is_track_started:
            self._is_track_started = True
            mixer.music.load(SOUND_DIRECTORY / f"{self._track_name}.ogg")
            mixer.music.play(-1)
