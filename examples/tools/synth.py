"""A small synthesiser, with which the example games make their sounds. Times are in seconds, and pitches in hertz."""

import math
import random
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

RATE = 32000

Sound = list[float]
Shape = Callable[[float], float]  # From a phase in turns to a level from -1 to 1.
Instrument = Callable[[float, float], Sound]  # From a pitch and a length.


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def triangle(phase: float) -> float:
    return 4 * abs((phase - 0.25) % 1 - 0.5) - 1


def saw(phase: float) -> float:
    return 2 * (phase % 1) - 1


def pitch(name: str) -> float:
    """Of a note such as `A4`, `F#3` or `Bb2`."""
    step = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")
    return 440 * math.pow(2, (step - 9) / 12 + int(name[-1]) - 4)


def tone(start: float, length: float, shape: Shape = sine, end: float | None = None) -> Sound:
    """With `end`, it glides to that pitch."""
    count, phase, sound = int(length * RATE), 0.0, []
    step, glide = start / RATE, math.pow((end or start) / start, 1 / count)
    for _ in range(count):
        sound.append(shape(phase))
        phase += step
        step *= glide
    return sound


def noise(length: float, seed: int = 0) -> Sound:
    dice = random.Random(seed)
    return [dice.uniform(-1, 1) for _ in range(int(length * RATE))]


def low_pass(sound: Sound, start: float, end: float | None = None) -> Sound:
    """Two poles. With `end`, the cut-off glides to that."""
    first = second = 0.0
    cutoff, glide, result = start, math.pow((end or start) / start, 1 / len(sound)), []
    for level in sound:
        share = 1 - math.exp(-math.tau * cutoff / RATE)
        first += share * (level - first)
        second += share * (first - second)
        result.append(second)
        cutoff *= glide
    return result


def high_pass(sound: Sound, cutoff: float) -> Sound:
    return [level - low for level, low in zip(sound, low_pass(sound, cutoff), strict=True)]


def envelope(sound: Sound, attack: float = 0.004, half_life: float = math.inf, release: float = 0.02) -> Sound:
    """Rises over `attack`, halves every `half_life`, and falls to nothing over its last `release`."""
    count = len(sound)
    return [
        level * min(1, i / (attack * RATE), (count - i) / (release * RATE)) * math.pow(0.5, i / (half_life * RATE))
        for i, level in enumerate(sound)
    ]


def gain(sound: Sound, factor: float) -> Sound:
    return [level * factor for level in sound]


def delayed(sound: Sound, seconds: float) -> Sound:
    return [0.0] * int(seconds * RATE) + sound


def add(into: Sound, sound: Sound, start: int = 0) -> None:
    """Adds from the sample `start`, growing `into` if need be."""
    into.extend([0.0] * (start + len(sound) - len(into)))
    for i, level in enumerate(sound, start):
        into[i] += level


def mix(*sounds: Sound) -> Sound:
    result: Sound = []
    for sound in sounds:
        add(result, sound)
    return result


def partials(base: float, length: float, table: Iterable[tuple[float, float, float]]) -> Sound:
    """A struck thing, from each partial's ratio to the base, its gain and its half-life."""
    return mix(*(gain(envelope(tone(base * ratio, length), 0.002, life), level) for ratio, level, life in table))


def chime(base: float, length: float) -> Sound:
    """A music box, which rings on for a second."""
    return partials(base, length + 1, [(1, 1, 0.22), (2, 0.25, 0.12), (5.4, 0.1, 0.03)])


def pluck(base: float, length: float) -> Sound:
    return envelope(low_pass(tone(base, length + 0.3, saw), base * 7, base), 0.004, 0.25, 0.1)


def pad(base: float, length: float) -> Sound:
    voices = mix(*(tone(base * detune, length + 0.6, triangle) for detune in (0.997, 1.003)))
    return gain(envelope(voices, 0.5, release=0.8), 0.5)


def melody(instrument: Instrument, score: str, beat: float) -> Sound:
    """Plays one word a beat: a note, a chord such as `C3+G3`, `-` to hold the last, or `.` to rest. `|` is ignored."""
    words, result = score.replace("|", " ").split(), [0.0]
    played: dict[tuple[str, int], Sound] = {}
    for index, word in enumerate(words):
        if word in "-.":
            continue
        beats = 1
        while words[index + beats : index + beats + 1] == ["-"]:
            beats += 1
        for name in word.split("+"):
            if (name, beats) not in played:
                played[name, beats] = instrument(pitch(name), beats * beat)
            add(result, played[name, beats], int(index * beat * RATE))
    return result


def reverb(sound: Sound, wet: float = 0.3, tail: float = 1.2) -> Sound:
    """Echoes that die away over `tail`."""
    dry = sound + [0.0] * int(tail * RATE)
    result = list(dry)
    for seconds in (0.0437, 0.0571, 0.0713, 0.0899, 0.1277):
        lag, feedback, echo = int(seconds * RATE), math.pow(0.01, seconds / tail), [0.0] * len(dry)
        for i in range(lag, len(dry)):
            echo[i] = feedback * (dry[i - lag] + echo[i - lag])
            result[i] += echo[i] * wet * 0.4
    return result


def looped(sound: Sound, length: float) -> Sound:
    """Folds what rings on past `length` back onto the start, so that a loop has no seam."""
    result = [0.0] * int(length * RATE)
    for i, level in enumerate(sound):
        result[i % len(result)] += level
    return result


def write(path: Path, sound: Sound, peak: float = 0.8) -> None:
    """Writes Ogg Vorbis, scaled to `peak`. It needs `sndfile-convert`, which `./dev exec` has."""
    scale = peak / max(map(abs, sound))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        # Sun's format, with floats: the converter would raise integers to full scale.
        plain = Path(folder) / "sound.au"
        header = struct.pack(">4s5I", b".snd", 24, 4 * len(sound), 6, RATE, 1)
        plain.write_bytes(header + struct.pack(f">{len(sound)}f", *(level * scale for level in sound)))
        subprocess.run(["sndfile-convert", "-vorbis", plain, path], check=True)
