"""Write every sound to the assets directory, and print its peak and loudness."""

import math

import soundfile

from nucleum_game.ui.sound import SOUND_DIRECTORY
from tools.generators.sounds.effects import EFFECT_DEFINITIONS, render_effect
from tools.generators.sounds.levels import measure_loudness, measure_peak
from tools.generators.sounds.music import MUSIC_TRACKS
from tools.generators.sounds.synth import SAMPLE_RATE, Wave, halve_sample_rate


def _print_levels(name: str, wave: Wave) -> None:
    peak_db = 20 * math.log10(measure_peak(wave))
    print(
        f"{name:12}{len(wave) / SAMPLE_RATE:7.2f} s  peak {peak_db:5.1f}  "
        f"loudness {measure_loudness(wave):5.1f} dB"
    )


def main() -> None:
    SOUND_DIRECTORY.mkdir(exist_ok=True)
    for name in EFFECT_DEFINITIONS:
        wave = render_effect(name)
        soundfile.write(
            SOUND_DIRECTORY / f"{name}.wav", halve_sample_rate(wave), SAMPLE_RATE // 2, "PCM_16"
        )
        _print_levels(name, wave)
    for name, render_track in MUSIC_TRACKS.items():
        wave = render_track()
        path = SOUND_DIRECTORY / f"{name}.ogg"
        with soundfile.SoundFile(path, "w", SAMPLE_RATE, 2, compression_level=0.75) as file:
            # The Vorbis encoder's stack use is proportional to the size of each write.
            for start in range(0, len(wave), SAMPLE_RATE):
                file.write(wave[start : start + SAMPLE_RATE])
        _print_levels(name, wave.mean(axis=1))


if __name__ == "__main__":
    main()
