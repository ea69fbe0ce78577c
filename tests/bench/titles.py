"""What text adds to the start of a render, and to each frame."""

import os

from inputs import Json, write
from measure import Table, run

WORDS = "The quick brown foxes jump over the lazy dogs while five wizards box away"  # 60 letters
FRAMES = 120


def milliseconds(layer: Json, options: str, program: str = "parallax") -> float:
    scene = write("s.json", {"duration": FRAMES / 60, "layers": [layer]})
    return 1000 * run(f"{program} render {scene} -o x.hashes --threads 1 --quiet {options}").seconds


def titles() -> None:
    table = Table("Text, at 1080p on one thread", "case", "measured", "target")
    no_text: Json = {"color": "navy"}
    start = milliseconds(no_text, "--frames 0")
    # $PARALLAX_BEFORE names the program of an earlier release. A millisecond is within the noise.
    if earlier := os.environ.get("PARALLAX_BEFORE"):
        before = milliseconds(no_text, "--frames 0", earlier)
        table.row("starting without text", f"{start:.0f} ms", f"at most {before:.0f} ms", met=start <= before + 1)
    else:
        table.row("starting without text", f"{start:.0f} ms", "")

    with open("long.srt", "w", encoding="utf-8") as file:
        for i in range(3000):
            file.write(f"{i + 1}\n{i // 60}:{i % 60},000 --> {i // 60}:{i % 60},900\n{WORDS} {i}\n\n")
    starts: dict[str, Json] = {"a CJK font": {"text": {"content": "遥かなる地平", "font": "Noto Sans CJK JP", "width": 900}},
                               "3,000 subtitles": {"subtitles": "long.srt"}}
    for name, layer in starts.items():
        later = milliseconds(layer, "--frames 0") - start
        table.row(f"starting with {name}", f"{later:.0f} ms later", "at most 100 ms later", met=later <= 100)

    # The reveal takes all the frames.
    reveal = {"stagger": 0.027, "duration": 0.4, "offset": [0, 30]}
    empty = milliseconds(no_text, "")
    styles: dict[str, Json] = {"": {}, ", with a soft shadow": {"shadow": {"blur": 12}}}
    for name, style in styles.items():
        title = {"text": {"content": WORDS, "size": 50, "reveal": reveal} | style, "align": [0.5, 0.5]}
        cost = (milliseconds(title, "") - empty) / FRAMES
        table.row(f"revealing 60 letters{name}", f"{cost:.2f} ms a frame", "under 1 ms", met=cost < 1)
