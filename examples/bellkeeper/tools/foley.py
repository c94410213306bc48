"""The music and the sound effects."""

import random

from facets import RES
from synth import (
    Sound,
    chime,
    delayed,
    envelope,
    gain,
    high_pass,
    looped,
    low_pass,
    melody,
    mix,
    noise,
    pad,
    partials,
    pitch,
    pluck,
    reverb,
    saw,
    tone,
    triangle,
    write,
)


def toll(base: float, length: float) -> Sound:
    """A church bell: hum, prime, minor third, fifth, nominal and above."""
    table = [
        (0.5, 0.6, 0.2),
        (1, 0.8, 0.14),
        (1.004, 0.4, 0.14),
        (1.19, 0.6, 0.1),
        (1.5, 0.25, 0.08),
        (2, 0.9, 0.08),
        (2.99, 0.4, 0.05),
        (4.1, 0.25, 0.03),
    ]
    return partials(base, length, [(ratio, level, share * length) for ratio, level, share in table])


def thud(base: float, length: float, grit: float) -> Sound:
    body = envelope(tone(base, length, end=base / 2.5), half_life=length / 5)
    return mix(body, gain(envelope(low_pass(noise(length), 2500, 200), half_life=length / 6), grit))


def song(tune: str, harp: str, chords: str, beat: float) -> Sound:
    parts = (
        gain(melody(chime, tune, beat), 0.6),
        gain(melody(pluck, harp, beat), 0.5),
        gain(melody(pad, chords, 6 * beat), 0.22),
    )
    return looped(reverb(mix(*parts), 0.4), 6 * beat * len(chords.split()))


def music() -> dict[str, Sound]:
    dm, f, c, gm = "D3 A3 D4 F4 D4 A3 ", "F3 C4 F4 A4 F4 C4 ", "C3 G3 C4 E4 C4 G3 ", "G2 D3 G3 Bb3 G3 D3 "
    d, g, a = "D3 A3 D4 F#4 D4 A3 ", "G2 D3 G3 B3 G3 D3 ", "A2 E3 A3 C#4 A3 E3 "
    climb = """A4 - - D5 - E5 | F5 - - E5 - C5 | E5 - - G4 - - | A4 - - - . . | Bb4 - - D5 - G5 | F5 - E5 D5 - - |
               E5 - C5 G4 - E5 | D5 - - - . . | . . . . . . | A5 - G5 F5 - C5 | G5 - - E5 - - | F5 - E5 D5 - - |
               D5 - - Bb4 - D5 | C5 - - A4 - - | G4 - C5 E5 - - | D5 - - - . ."""
    home = """A4 - - D5 - E5 | F#5 - - A5 - F#5 | G5 - - B4 - D5 | E5 - - - . . | F#5 - A5 D6 - A5 | B5 - A5 G5 - - |
              E5 - A5 C#5 - E5 | D5 - - - . ."""
    return {
        "climb": song(
            climb, (dm + f + c + dm + gm + f + c + dm) * 2, "D3+A3 F3+C4 C3+G3 D3+F3 G2+D3 F3+A3 C3+G3 D3+A3 " * 2, 0.33
        ),
        "home": song(home, d + d + g + a + d + g + a + d, "D3+A3 D3+F#3 G2+D3 A2+E3 D3+A3 G2+B3 A2+E3 D3+A3", 0.27),
    }


def effects() -> dict[str, Sound]:
    dice = random.Random(1)
    pebbles = [delayed(thud(dice.uniform(120, 420), 0.16, 2), dice.uniform(0, 0.7)) for _ in range(14)]
    drops = [
        delayed(
            envelope(tone(start := dice.uniform(500, 1500), 0.05, end=start * 1.6), half_life=0.012), dice.uniform(0, 3)
        )
        for _ in range(90)
    ]
    voices = [
        delayed(
            envelope(
                low_pass(tone(start := dice.uniform(130, 300), 0.2, saw, start * dice.uniform(0.8, 1.2)), 900, 400),
                0.05,
                release=0.1,
            ),
            dice.uniform(0, 4),
        )
        for _ in range(70)
    ]
    return {
        "step": thud(150, 0.09, 2.5),
        "jump": envelope(tone(220, 0.16, triangle, 440), 0.01, 0.05),
        "swing": envelope(high_pass(low_pass(noise(0.28), 500, 3000), 300), 0.14, release=0.13),
        "hit": mix(thud(260, 0.25, 2), gain(partials(820, 0.3, [(1, 1, 0.04), (2.7, 0.5, 0.02)]), 0.4)),
        "hurt": mix(thud(160, 0.25, 1), envelope(tone(420, 0.3, triangle, 190), half_life=0.1)),
        "growl": envelope(
            low_pass(mix(tone(48, 0.9, saw, 75), tone(51, 0.9, saw, 70), noise(0.9)), 250, 600), 0.2, release=0.4
        ),
        "slam": reverb(thud(110, 0.6, 2.5), tail=0.6),
        "crumble": mix(gain(thud(90, 0.7, 3), 2), *pebbles),
        "gate": mix(
            envelope(low_pass(mix(noise(2), tone(31, 2, saw)), 320), 0.3, release=0.3), delayed(thud(90, 0.5, 2), 1.85)
        ),
        "solved": reverb(melody(chime, "D5 F5 A5 D6", 0.11)),
        "click": partials(880, 0.12, [(1, 1, 0.02), (2, 0.3, 0.01)]),
        "gong": partials(130, 3, [(1, 1, 0.6), (1.52, 0.7, 0.5), (2.1, 0.6, 0.4), (2.83, 0.5, 0.3), (4.3, 0.3, 0.2)]),
        "bell": toll(pitch("D4"), 6),
        "fountain": looped(mix(gain(high_pass(low_pass(noise(3), 3000), 700), 0.8), *drops), 3),
        "chatter": looped(mix(*voices), 4),
    }


def main() -> None:
    for name, sound in (music() | effects()).items():
        write(RES / f"sounds/{name}.ogg", sound)
