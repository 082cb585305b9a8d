"""The sounds. Each is a sum of ringing partials and filtered noise, from a fixed seed."""

import io
import math
import struct
import wave
from random import Random

RATE = 32000
Samples = list[float]


def ring(partials: list[tuple[float, float]], decay: float) -> Samples:
    """Sines of (hertz, size). The higher ones die sooner, as a struck body's do."""
    lowest = partials[0][0]
    return [min(t * 2000, 1) * sum(size * math.sin(math.tau * hertz * t) * math.exp(-t / decay * (hertz / lowest) ** .5)
                                   for hertz, size in partials if hertz < RATE / 2)
            for t in (index / RATE for index in range(int(6 * decay * RATE)))]


def noise(random: Random, seconds: float, start: float, end: float) -> Samples:
    """Noise through a band filter whose centre glides between two frequencies."""
    count = int(seconds * RATE)
    low = band = 0.0
    samples = []
    for index in range(count):
        step = 2 * math.sin(math.pi * start * (end / start) ** (index / count) / RATE)
        low += step * band
        band += step * (random.uniform(-1, 1) - low - 0.7 * band)
        samples.append(band)
    peak = max(abs(sample) for sample in samples)
    return [sample / peak for sample in samples]


def burst(random: Random, decay: float, start: float, end: float) -> Samples:
    return [sample * math.exp(-index / RATE / decay)
            for index, sample in enumerate(noise(random, 6 * decay, start, end))]


def swell(samples: Samples, peak: float) -> Samples:
    """Fades in until that fraction of the length, and then out."""
    fractions = (index / len(samples) for index in range(len(samples)))
    return [sample * min(t / peak, (1 - t) / (1 - peak)) ** 2 for t, sample in zip(fractions, samples)]


def mix(*layers: tuple[float, float, Samples]) -> Samples:
    """Layers of (start in seconds, volume, samples)."""
    total = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in layers)
    for start, volume, samples in layers:
        for index, sample in enumerate(samples, int(start * RATE)):
            total[index] += volume * sample
    return total


def tinkle(random: Random) -> Samples:
    hertz = random.uniform(2400, 5600)
    return ring([(hertz, 1), (hertz * random.uniform(1.4, 1.7), 0.6), (hertz * random.uniform(2.2, 2.7), 0.35)],
                random.uniform(0.015, 0.04))


def pebble(random: Random) -> Samples:
    hertz = random.uniform(500, 1500)
    return mix((0, 1, burst(random, 0.012, 2 * hertz, hertz)), (0, 0.5, ring([(hertz / 4, 1), (hertz, 0.4)], 0.018)))


def knock(random: Random) -> Samples:
    hertz = random.uniform(220, 520)
    return mix((0, 1, ring([(hertz, 1), (hertz * 2.76, 0.6), (hertz * 5.4, 0.3)], 0.022)),
               (0, 0.5, burst(random, 0.004, 2500, 1500)))


def scatter(random: Random, pieces: list[Samples], seconds: float) -> Samples:
    """The pieces come thick at first, and then fewer and quieter."""
    fractions = [random.random() ** 2 for _ in pieces]
    return mix(*((t * seconds, (1 - 0.85 * t) * random.uniform(0.3, 1), piece) for t, piece in zip(fractions, pieces)))


def thump(hertz: float, decay: float) -> Samples:
    return ring([(hertz, 1), (hertz * 1.6, 0.5), (hertz * 2.3, 0.3)], decay)


def glass_break(random: Random) -> Samples:
    return mix((0, 1, burst(random, 0.07, 5000, 3000)), (0, 0.4, thump(150, 0.03)),
               (0, 0.25, scatter(random, [tinkle(random) for _ in range(70)], 0.7)))


def glass_crack(random: Random) -> Samples:
    snaps = [burst(random, 0.003, random.uniform(2000, 5000), 2500) for _ in range(22)]
    return mix((0, 1, scatter(random, snaps, 0.22)), (0, 0.5, thump(180, 0.02)), (0, 0.3, tinkle(random)))


def stone_break(random: Random) -> Samples:
    return mix((0, 1, thump(62, 0.1)), (0, 1, burst(random, 0.15, 700, 120)), (0, 0.8, burst(random, 0.02, 3000, 900)),
               (0, 0.35, scatter(random, [pebble(random) for _ in range(45)], 0.7)))


def wood_break(random: Random) -> Samples:
    snaps = [burst(random, 0.006, random.uniform(1200, 3500), 1000) for _ in range(26)]
    return mix((0, 1, thump(85, 0.07)), (0, 0.9, scatter(random, snaps, 0.16)),
               (0, 0.35, scatter(random, [knock(random) for _ in range(16)], 0.35)))


def rattle(random: Random) -> Samples:
    """Half a second of knocks that grow."""
    return mix(*((index * 0.042 + random.uniform(0, 0.012), 0.15 + index / 14, knock(random)) for index in range(12)))


def coin(random: Random) -> Samples:
    return mix((0, 0.7, ring([(1175, 1), (2350, 0.3), (3525, 0.2)], 0.03)), (0, 0.2, tinkle(random)),
               (0.045, 1, ring([(1760, 1), (3520, 0.3), (5280, 0.15)], 0.06)))


def whoosh(random: Random) -> Samples:
    return swell(noise(random, 0.7, 300, 2200), 0.7)


def frost(random: Random) -> Samples:
    crystals = mix(*((random.uniform(0, 0.85), random.uniform(0.1, 0.5), tinkle(random)) for _ in range(60)))
    return swell(mix((0, 0.6, noise(random, 1, 1500, 5000)), (0, 0.6, crystals)), 0.6)


def wav(samples: Samples) -> bytes:
    """16-bit mono, with its peak 3 dB under full scale."""
    gain = 0.7 * 32767 / max(abs(sample) for sample in samples)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * gain) for sample in samples)))
    return file.getvalue()


SOURCES = {
    "glass-break.wav": glass_break, "glass-crack.wav": glass_crack, "stone-break.wav": stone_break,
    "wood-break.wav": wood_break, "rattle.wav": rattle, "coin.wav": coin, "whoosh.wav": whoosh, "frost.wav": frost,
    **{f"{source.__name__}-{take}.wav": source for source in (tinkle, pebble, knock) for take in (1, 2, 3)},
}


def sound(name: str) -> bytes:
    return wav(SOURCES[name](Random(name)))
