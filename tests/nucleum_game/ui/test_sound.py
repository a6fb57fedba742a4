"""Tests of the decoded sound files and of the mixer's output."""

import math
import multiprocessing
import os
import re
import time
from contextlib import closing
from functools import cache
from itertools import count, pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from pygame import mixer

from nucleum_game.ui import audio_device
from nucleum_game.ui.sound import SEMITONES, SOUND_DIRECTORY, SoundPlayer
from tests.support.driver import Driver
from tests.support.games import wait_until
from tools.generators.sounds.effects import EFFECT_DEFINITIONS, MAX_PEAK, render_effect
from tools.generators.sounds.levels import measure_loudness, measure_peak
from tools.generators.sounds.music import MUSIC_TRACKS
from tools.generators.sounds.synth import SAMPLE_RATE


def decode_stereo_pcm(samples):
    return np.frombuffer(samples, "<i2").reshape(-1, 2) / np.float32(32768)


@pytest.fixture(scope="module")
def sound_loader():
    """A cached function that decodes a music track, or an effect at a pitch."""

    @cache
    def load_sound(name, pitch=0):
        mixer.init(SAMPLE_RATE, -16, 2, allowedchanges=0)
        try:
            if name in MUSIC_TRACKS:
                return decode_stereo_pcm(mixer.Sound(SOUND_DIRECTORY / f"{name}.ogg").get_raw())
            return decode_stereo_pcm(audio_device._load_clip(name, pitch).samples)[:, 0].astype(
                float
            )
        finally:
            mixer.quit()

    return load_sound


def test_sound_files_match_definitions_and_used_names():
    expected_names = {f"{name}.wav" for name in EFFECT_DEFINITIONS} | {
        f"{name}.ogg" for name in MUSIC_TRACKS
    }
    assert {path.name for path in SOUND_DIRECTORY.iterdir()} == expected_names
    assert sum(path.stat().st_size for path in SOUND_DIRECTORY.iterdir()) < 4_000_000
    source = "".join(path.read_text("utf-8") for path in SOUND_DIRECTORY.parents[1].rglob("*.py"))
    assert (
        {"click", "victory"}
        <= set(re.findall(r'\.play_effect\("(\w+)"', source))
        <= set(EFFECT_DEFINITIONS)
    )


@pytest.mark.parametrize("name", EFFECT_DEFINITIONS)
def test_effect_has_target_loudness_and_silent_edges(sound_loader, name):
    wave = sound_loader(name)
    assert measure_loudness(wave) == pytest.approx(EFFECT_DEFINITIONS[name][0], abs=1)
    assert measure_peak(wave) <= MAX_PEAK
    assert abs(wave.mean()) < 0.001
    assert max(measure_peak(wave[:8]), measure_peak(wave[-200:])) < 0.002
    assert np.argmax(np.abs(wave) > measure_peak(wave) / 30) < 0.1 * SAMPLE_RATE, (
        "onset is after 0.1 s"
    )


@pytest.mark.parametrize("name", ["thunk", "current", "flare-7"])
def test_rendered_effect_matches_bundled_file(sound_loader, name):
    rendered = render_effect(name)
    assert measure_peak(sound_loader(name)[: len(rendered) - 2] - rendered[:-2]) < 0.02


@pytest.mark.parametrize("pitch", range(8))
def test_pitch_transposes_by_scale_degree(sound_loader, pitch):
    wave = sound_loader("income", pitch)
    frequency = np.abs(np.fft.rfft(wave, 1 << 17)).argmax() * SAMPLE_RATE / (1 << 17)
    assert 12 * math.log2(frequency / 523.25) == pytest.approx(SEMITONES[pitch], abs=0.1)


def test_flare_duration_and_loudness_increase_with_pitch(sound_loader):
    for weaker, stronger in pairwise(sound_loader("flare", pitch) for pitch in range(8)):
        assert len(weaker) < len(stronger)
        assert measure_loudness(weaker) < measure_loudness(stronger)


@pytest.mark.parametrize("name", MUSIC_TRACKS)
def test_music_is_within_level_limits_and_loops_seamlessly(sound_loader, name):
    track = sound_loader(name)
    assert measure_peak(track) <= audio_device.MUSIC_PEAK
    assert -32 < 10 * math.log10(np.mean(track**2)) < -22
    assert abs(track.mean()) < 0.0001
    loop_boundary = np.concatenate([track[-2000:], track[:2000]])
    assert measure_peak(loop_boundary[2000] - loop_boundary[1999]) < 0.002
    level_before, level_after = np.std(loop_boundary[:2000]), np.std(loop_boundary[2000:])
    assert level_before > 0.001, "silence before the loop point"
    assert level_after == pytest.approx(level_before, rel=0.5)


def test_sound_player_debounces_repeats_and_skips_muted_effects():
    played, now = [], [0.0]
    sound_player = SoundPlayer(lambda: now[0])
    sound_player.set_volumes(0.5, 0)
    sound_player.connect_output(
        SimpleNamespace(
            play_effect=lambda *args: played.append(args), play_music=lambda *args: None
        )
    )
    for now[0], name, pitch in (
        (0, "coin", 0),
        (0.005, "coin", 0),
        (0.005, "vp", 99),
        (1, "coin", 1),
    ):
        sound_player.play_effect(name, pitch)
    sound_player.set_volumes(0, 1)
    sound_player.play_effect("star")
    assert played == [("coin", 0, 0.25), ("vp", 7, 0.25), ("coin", 1, 0.25)]
    assert len(sound_player.requests) == 5


def test_simultaneous_sounds_at_full_volume_do_not_clip(monkeypatch, tmp_path):
    recording_path = tmp_path / "mix.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(recording_path))
    with closing(audio_device.AudioDevice()) as device:
        device.play_music("title", 1)
        wait_until(device._device_open.is_set)
        for name in [*EFFECT_DEFINITIONS, *["nucleum"] * 12]:
            device.play_effect(name, 0, 1)
        while not recording_path.exists() or recording_path.stat().st_size < 4 * SAMPLE_RATE:
            assert device._thread.is_alive()
            time.sleep(0.02)
    assert (
        0.2
        < measure_peak(decode_stereo_pcm(recording_path.read_bytes()))
        <= audio_device.MAX_MIX_AMPLITUDE
    )


def test_volume_settings_work_without_audio_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    driver = Driver()
    with closing(driver.app) as app, closing(audio_device.AudioDevice()) as device:
        app.sounds.connect_output(device)
        app.navigator.show_title()
        for key in (
            ("settings",),
            ("effects_volume", 10),
            ("music_volume", 0),
            ("music_volume", 4),
        ):
            driver.click(key)
        device._thread.join()
        assert not device._device_open.is_set()
        assert (app.settings.current.effects_volume, app.settings.current.music_volume) == (1, 0.4)
        assert {name for name, _pitch in app.sounds.requests} == {"click", "match"}


def get_audio_process():
    children = multiprocessing.active_children()
    return next((process for process in children if process.name == "audio"), None)


def test_music_fades_mutes_and_stops_without_deadlocking_calls(monkeypatch):
    def fade_to_track(name, gain):
        playback.update(audio_device._MusicCommand(name, gain))
        wait_until(lambda: not playback.is_fading, lambda: playback.update(None))
        return mixer.music.get_busy()

    for name in ("pause", "unpause", "get_volume", "get_pos"):
        monkeypatch.delattr(mixer.music, name)
    monkeypatch.setattr(audio_device, "time", SimpleNamespace(monotonic=count(1).__next__))
    loaded, load = [], mixer.music.load
    monkeypatch.setattr(mixer.music, "load", lambda path: (loaded.append(path.stem), load(path)))
    mixer.init(SAMPLE_RATE, -16, 2, allowedchanges=0)
    try:
        playback = audio_device._Playback()
        targets = [
            ("title", 1),
            ("title", 0.5),
            ("table", 1),
            ("table", 0),
            ("table", 1),
        ]
        assert all(fade_to_track(*target) for target in targets)
        assert not fade_to_track(None, 0)
        assert not fade_to_track("title", 0), "a track that was never audible is not decoded"
        assert loaded == ["title", "table"], "unmuting must not restart the track"
    finally:
        mixer.quit()


@pytest.mark.skipif(os.name != "posix", reason="needs a FIFO")
def test_audio_calls_do_not_block_while_device_opens(monkeypatch, tmp_path):
    os.mkfifo(tmp_path / "device")  # opening it blocks, as it has no reader
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "device"))
    with closing(audio_device.AudioDevice()) as output:
        wait_until(get_audio_process)
        output.play_music("title", 1)
        output.play_effect("click", 0, 1)
        assert output._commands.empty()
    output._thread.join()
    assert get_audio_process() is None


def test_killed_audio_process_restarts_with_current_track(monkeypatch, tmp_path):
    def is_audible(path):
        return path.exists() and any(path.read_bytes())

    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "first.raw"))
    with closing(audio_device.AudioDevice()) as output:
        output.play_music("title", 1)
        wait_until(lambda: is_audible(tmp_path / "first.raw"))
        monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "second.raw"))
        get_audio_process().kill()
        wait_until(lambda: is_audible(tmp_path / "second.raw"))


def test_audio_process_restarts_are_limited():
    def kill_audio_process():
        if process := get_audio_process():
            process_ids.add(process.pid)
            process.kill()

    process_ids = set()
    with closing(audio_device.AudioDevice()) as output:
        wait_until(lambda: not output._thread.is_alive(), kill_audio_process)
    assert len(process_ids) == 3


def test_audio_process_exception_is_raised_on_forwarding_thread(monkeypatch):
    errors = []
    monkeypatch.setattr("threading.excepthook", lambda args: errors.append(args.exc_value))
    with closing(audio_device.AudioDevice()) as output:
        output.play_music("missing", 1)
        wait_until(lambda: errors)
    assert "missing.ogg" in str(errors[0])
