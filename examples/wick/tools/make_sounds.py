"""Synthesises the music and the effects. It needs `examples/tools` in PYTHONPATH."""

from drawing import RES
from synth import (
    Sound,
    chime,
    delayed,
    envelope,
    gain,
    looped,
    low_pass,
    melody,
    mix,
    noise,
    pad,
    pluck,
    reverb,
    saw,
    tone,
    triangle,
    write,
)

BEAT = 0.36


def waltz(tune: str, chords: list[str]) -> Sound:
    """Six beats to a chord, whose notes are plucked in turn under the tune."""
    held = " ".join(f"{chord} - - - - -" for chord in chords)
    picked = " ".join(chord.split("+")[i] for chord in chords for i in (0, 1, 2, 1, 2, 1))
    voices = mix(melody(chime, tune, BEAT), gain(melody(pad, held, BEAT), 0.2), gain(melody(pluck, picked, BEAT), 0.4))
    return looped(reverb(voices, 0.5, 2), len(chords) * 6 * BEAT)


def hoot(delay: float, length: float) -> Sound:
    return delayed(
        envelope(mix(tone(400, length, end=340), gain(tone(800, length, end=680), 0.1)), 0.04, release=0.08), delay
    )


AM, F, C, G, DM, EM = "A2+E3+C4", "F2+C3+A3", "C3+G3+E4", "G2+D3+B3", "D3+A3+F4", "E2+B2+G3"
SOUNDS = {
    "night": waltz(
        "E5 . A5 C6 . B5 | A5 . . F5 . . | G5 . E5 C5 . E5 | D5 . . . . . | "
        "E5 . A5 C6 . D6 | C6 . A5 F5 . A5 | G5 . E5 B4 . G5 | A5 . . . . . | "
        "F5 . A5 D6 . . | E5 . A5 C6 . . | C6 B5 A5 F5 . A5 | B5 . . G5 . .",
        [AM, F, C, G, AM, F, EM, AM, DM, AM, F, EM],
    ),
    "deep": waltz(
        "A4 . . . E5 . | . . D5 . . . | F5 . . . C5 . | B4 . . . . . | "
        "A4 . . . E5 . | . . A5 . F5 . | C5 . . A4 . . | B4 . . . . .",
        [AM, DM, F, EM, AM, DM, F, EM],
    ),
    "dawn": waltz(
        "G5 . C6 E6 . D6 | D6 . . B5 . . | C6 . A5 E5 . A5 | A5 . . . . . | "
        "G5 . C6 E6 . G6 | F6 . E6 C6 . A5 | B5 . G5 D6 . B5 | C6 . . . . .",
        [C, G, AM, F, C, F, G, C],
    ),
    "jump": envelope(tone(300, 0.16, triangle, 640), half_life=0.06),
    "land": envelope(mix(low_pass(noise(0.1), 700), tone(120, 0.1, end=60)), half_life=0.025),
    "ember": melody(chime, "E6 A6", 0.06),
    "lantern": reverb(mix(melody(chime, "A4 E5 A5 C#6", 0.09), envelope(low_pass(noise(0.5), 300, 2500), 0.1, 0.12))),
    "stomp": envelope(mix(tone(420, 0.18, triangle, 90), low_pass(noise(0.06), 2500)), half_life=0.06),
    "spring": envelope(mix(tone(140, 0.35, end=760), gain(tone(146, 0.35, triangle, 790), 0.5)), half_life=0.14),
    "hurt": envelope(low_pass(tone(420, 0.3, saw, 130), 2200), half_life=0.12),
    "splash": mix(
        envelope(low_pass(noise(0.7), 5000, 500), 0.01, 0.14), gain(envelope(tone(220, 0.15, end=620)), 0.15)
    ),
    "hoot": reverb(mix(hoot(0, 0.14), hoot(0.2, 0.3)), 0.2, 0.6),
    "click": envelope(tone(880, 0.06, triangle), half_life=0.015),
    "gate": reverb(melody(chime, "C5 E5 G5 C6+E6", 0.13), 0.5),
}

if __name__ == "__main__":
    for name, sound in SOUNDS.items():
        write(RES / "sounds" / f"{name}.ogg", sound, 0.5)
