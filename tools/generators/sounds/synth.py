"""Synthesis primitives: instruments, filters and reverb.

A wave is an array of samples. Frequencies are in Hz, times are in seconds, and all noise is seeded.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

type Wave = NDArray[np.float64]

SAMPLE_RATE = 44100
_MAX_PARTIAL_FREQUENCY = 7500
"""Frequency limit of partials in Hz, so that a sound transposed up an octave is not harsh."""
_SEMITONE_OFFSETS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def parse_pitch(note: str) -> float:
    """Return the frequency in Hz of `note`, such as "A4", "F#5" or "Bb3"."""
    semitones = _SEMITONE_OFFSETS[note[0]] + note.count("#") - note.count("b") + 12 * int(note[-1])
    return 440 * math.pow(2, (semitones - 57) / 12)


def create_time_axis(seconds: float) -> Wave:
    """Return the timestamps, in seconds, of the samples of a wave that lasts `seconds`."""
    return np.arange(round(seconds * SAMPLE_RATE), dtype=np.float64) / SAMPLE_RATE


def apply_envelope(wave: Wave, attack: float = 0.002, release: float = 0.02) -> Wave:
    """Return `wave` faded in over `attack` and out over `release` seconds, to avoid clicks."""
    t = create_time_axis(len(wave) / SAMPLE_RATE)
    attack_ramp, release_ramp = np.minimum(1, t / attack), np.minimum(1, t[::-1] / release)
    envelope: Wave = (np.sin(attack_ramp * np.pi / 2) * np.sin(release_ramp * np.pi / 2)) ** 2
    return wave * envelope


def mix_waves(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Return the sum of `parts`, each a start time in seconds and a wave."""
    offset_waves = [(round(start * SAMPLE_RATE), wave) for start, wave in parts]
    output = np.zeros(max(offset + len(wave) for offset, wave in offset_waves))
    for offset, wave in offset_waves:
        output[offset : offset + len(wave)] += wave
    return output


def apply_band_pass(wave: Wave, low_cutoff: float, high_cutoff: float) -> Wave:
    """Return `wave` with a 12 dB per octave roll-off outside `low_cutoff` to `high_cutoff` Hz."""
    # Zero padding prevents the circular convolution from wrapping around.
    fft_size = 1 << (len(wave) + SAMPLE_RATE // 4).bit_length()
    frequency = np.maximum(np.fft.rfftfreq(fft_size, 1 / SAMPLE_RATE), 1e-3)
    gain = 1 / np.sqrt((1 + (low_cutoff / frequency) ** 4) * (1 + (frequency / high_cutoff) ** 4))
    return np.fft.irfft(np.fft.rfft(wave, fft_size) * gain)[: len(wave)]


def generate_noise(seconds: float, low_cutoff: float, high_cutoff: float, seed: int = 0) -> Wave:
    """Return `seconds` of Gaussian noise from `seed`, with a standard deviation of 1/3.

    It is band-limited from `low_cutoff` to `high_cutoff` Hz.
    """
    rng = np.random.default_rng([seed, round(low_cutoff), round(high_cutoff)])
    wave = apply_band_pass(
        apply_band_pass(rng.standard_normal(round(seconds * SAMPLE_RATE)), low_cutoff, high_cutoff),
        0,
        2 * high_cutoff,
    )
    return wave / (3 * float(wave.std()))


def generate_noise_burst(
    decay: float, low_cutoff: float, high_cutoff: float, seed: int = 0, attack: float = 0.001
) -> Wave:
    """Return noise from `low_cutoff` to `high_cutoff` Hz with an exponential decay.

    `attack` is the fade-in time and `decay` the time constant, both in seconds.
    """
    t = create_time_axis(attack + 6 * decay)
    return apply_envelope(
        generate_noise(len(t) / SAMPLE_RATE, low_cutoff, high_cutoff, seed) * np.exp(-t / decay),
        attack,
        decay,
    )


def generate_noise_swell(seconds: float, low_cutoff: float, high_cutoff: float) -> Wave:
    """Return `seconds` of noise from `low_cutoff` to `high_cutoff` Hz that fades in and out."""
    return apply_envelope(
        generate_noise(seconds, low_cutoff, high_cutoff), seconds * 0.45, seconds * 0.55
    )


def synthesise_modes(
    frequency: float,
    decay: float,
    modes: Iterable[tuple[float, float, float]],
    attack: float = 0.001,
) -> Wave:
    """Return a sum of damped sinusoids, faded in over `attack` seconds.

    Each of `modes` is a multiple of `frequency` (Hz), an amplitude and a fraction of the time
    constant `decay` (seconds). Modes at or above `_MAX_PARTIAL_FREQUENCY` are omitted.
    """
    t = create_time_axis(5.5 * decay)
    wave = np.zeros(len(t))
    for frequency_ratio, amplitude, decay_ratio in modes:
        if frequency * frequency_ratio < _MAX_PARTIAL_FREQUENCY:
            wave += (
                amplitude
                * np.sin(math.tau * frequency * frequency_ratio * t)
                * np.exp(-t / (decay * decay_ratio))
            )
    return apply_envelope(wave, attack, decay)


def synthesise_wood(frequency: float, decay: float = 0.025) -> Wave:
    """Return an impact on wood at `frequency` Hz, with a time constant of `decay` seconds."""
    modes = ((1, 1, 1), (1.58, 0.55, 0.7), (2.71, 0.4, 0.45), (4.2, 0.22, 0.3), (6.3, 0.1, 0.2))
    return mix_waves(
        [
            (0, synthesise_modes(frequency, decay, modes)),
            (0, 0.35 * generate_noise_burst(0.004, 900, 4000)),
        ]
    )


def synthesise_metal(frequency: float, decay: float) -> Wave:
    """Return a metallic impact at `frequency` Hz, with a time constant of `decay` seconds.

    Two closely spaced modes produce beating.
    """
    modes = ((1, 1, 1), (1.007, 0.5, 0.9), (1.73, 0.55, 0.7), (2.33, 0.4, 0.5), (3.91, 0.2, 0.3))
    return synthesise_modes(frequency, decay, modes) / 2


def synthesise_tine(frequency: float, decay: float = 0.3) -> Wave:
    """Return a music box note at `frequency` Hz, with a time constant of `decay` seconds.

    It has the overtones of a cantilever.
    """
    modes = ((1, 1, 1), (1.002, 0.25, 1), (2, 0.14, 0.5), (3, 0.05, 0.3), (6.27, 0.16, 0.1))
    return synthesise_modes(frequency, decay, modes, 0.0015) / 1.3


def synthesise_bell(frequency: float, decay: float = 0.45) -> Wave:
    """Return a bell tone at `frequency` Hz, with a time constant of `decay` seconds.

    Its partials include the hum tone and the minor third.
    """
    modes = ((0.5, 0.4, 1), (1, 1, 0.9), (1.19, 0.4, 0.7), (1.5, 0.25, 0.5), (2, 0.7, 0.6))
    return (
        synthesise_modes(
            frequency, decay, (*modes, (3, 0.5, 0.4), (4.07, 0.4, 0.3), (5.4, 0.25, 0.2)), 0.002
        )
        / 2
    )


def synthesise_piano(frequency: float, seconds: float) -> Wave:
    """Return a piano note at `frequency` Hz, damped after `seconds`.

    It models two detuned inharmonic strings.
    """
    t = create_time_axis(seconds + 0.3)
    decay_time = 1.7 * math.sqrt(262 / frequency)
    wave = np.zeros(len(t))
    for n in range(1, 10):
        partial = frequency * n * math.sqrt(1 + 0.0003 * n * n)
        amplitude = math.exp(-partial / 1500) / math.pow(n, 1.1)
        envelope = 0.6 * np.exp(-t * (2.5 + n) / decay_time) + 0.4 * np.exp(
            -t * (0.6 + 0.3 * n) / decay_time
        )
        phase = math.tau * partial * t + n * n
        wave += amplitude * envelope * (np.sin(phase) + 0.5 * np.sin(phase * 1.0009))
    return apply_envelope(wave / 1.5, 0.006, 0.3)


def synthesise_harmonics(frequencies: Wave, brightness: Wave | float) -> Wave:
    """Return a harmonic tone with a peak of 1 that follows the per-sample `frequencies` in Hz.

    Each harmonic has `brightness` times the amplitude of the previous one.
    """
    phase = math.tau * np.cumsum(frequencies) / SAMPLE_RATE
    wave = np.zeros(len(frequencies))
    for n in range(1, min(24, int(_MAX_PARTIAL_FREQUENCY / frequencies.max())) + 1):
        wave += np.power(brightness, n - 1) * np.sin(n * phase + 0.4 * n * n)
    return wave / float(np.abs(wave).max())


def generate_pitch_glide(
    start_frequency: float, end_frequency: float, seconds: float, time_constant: float
) -> Wave:
    """Return per-sample frequencies in Hz for a glide that lasts `seconds`.

    They approach `end_frequency` exponentially from `start_frequency`, with `time_constant` in
    seconds.
    """
    return end_frequency + (start_frequency - end_frequency) * np.exp(
        -create_time_axis(seconds) / time_constant
    )


def synthesise_horn(frequency: float, seconds: float) -> Wave:
    """Return a brass note that lasts about `seconds` and glides up to `frequency` Hz.

    Its harmonic content follows its amplitude envelope.
    """
    t = create_time_axis(seconds + 0.07)
    vibrato = 1 + 0.004 * np.sin(math.tau * 5.4 * t) * np.minimum(1, t / 0.5)
    envelope = apply_envelope(0.75 + 0.25 * np.exp(-t / 0.12), 0.03, min(0.25, seconds * 0.6))
    frequencies = (
        generate_pitch_glide(frequency * 0.97, frequency, len(t) / SAMPLE_RATE, 0.018) * vibrato
    )
    return synthesise_harmonics(frequencies, 0.25 + 0.5 * envelope) * envelope


def synthesise_drum(frequency: float, decay: float) -> Wave:
    """Return a drum hit that falls to `frequency` Hz, with a time constant of `decay` seconds.

    Overtones make it audible on small speakers.
    """
    t = create_time_axis(5.5 * decay)
    harmonics = synthesise_harmonics(
        generate_pitch_glide(frequency * 1.7, frequency, len(t) / SAMPLE_RATE, 0.02),
        0.5 * np.exp(-t / (2 * decay)),
    )
    return apply_envelope(harmonics * np.exp(-t / decay), 0.002, decay)


def generate_crackle(seconds: float, count: int, seed: int = 0) -> Wave:
    """Return `count` noise bursts at random times within `seconds`, with decreasing amplitude."""
    onsets = np.random.default_rng(seed).uniform(0, 1, count) ** 1.5
    return mix_waves(
        (
            onset * seconds,
            (1 - 0.8 * onset) * generate_noise_burst(0.0025, 1500, 4500, seed + index),
        )
        for index, onset in enumerate(onsets.tolist())
    )


def halve_sample_rate(wave: Wave) -> Wave:
    """Return `wave` low-pass filtered and decimated by 2."""
    fft_size = 1 << (len(wave) + SAMPLE_RATE // 4).bit_length()
    gain = np.clip((SAMPLE_RATE / 4 - np.fft.rfftfreq(fft_size, 1 / SAMPLE_RATE)) / 2000, 0, 1)
    return np.fft.irfft(np.fft.rfft(wave, fft_size) * gain)[: len(wave) : 2]


def apply_reverb(wave: Wave, seconds: float, wet_gain: float, seed: int = 0) -> Wave:
    """Return `wave` mixed with reverb at `wet_gain`, which decays by 60 dB in `seconds`."""
    t = create_time_axis(seconds)
    impulse_response = generate_noise(seconds, 200, 1500, seed) * np.exp(-6.9 * t / seconds)
    impulse_response += 0.4 * generate_noise(seconds, 1500, 5000, seed) * np.exp(-13 * t / seconds)
    impulse_response = apply_envelope(impulse_response, 0.03)
    sample_count = len(wave) + len(impulse_response)
    fft_size = 1 << sample_count.bit_length()
    frequency_response = np.fft.rfft(impulse_response, fft_size) / math.sqrt(
        float(np.sum(impulse_response**2))
    )
    # The impulse response spans about 1/12 of the spectrum, so its power there is 12 times higher.
    reverb = np.fft.irfft(np.fft.rfft(wave, fft_size) * frequency_response, fft_size)[
        :sample_count
    ] / math.sqrt(12)
    return mix_waves([(0, wave), (0, wet_gain * reverb)])
