"""Batches, trailers, diff and check."""

import shutil
from pathlib import Path

from inputs import Json, pan, usual_art, write
from measure import Table, run, run_once
from outputs import MEDIUM, TO_YUV, piped


def small_pan(speed: float) -> Json:
    return pan(usual_art()[1], 3, (speed / 60, 0), layer={"scale": 2 / 3}, size=[1280, 720])


def batches() -> None:
    table = Table("Batches and trailers", "job", "measured", "target")
    template = small_pan(0) | {"variables": {"speed": 0}, "camera": {"velocity": ["{speed}", 0]}}
    write("template.json", template)
    speeds = [150 + 3 * row for row in range(100)]
    for count in (10, 50, 100):
        Path(f"{count}.csv").write_text("speed\n" + "".join(f"{speed}\n" for speed in speeds[:count]), encoding="utf-8")

    def batch(count: int) -> str:
        return f"parallax batch template.json --data {count}.csv -o 'out-{count}/{{speed}}.mp4' --quiet"

    ours = run_once(batch(50)).seconds
    peer = sum(run_once(piped(write("s.json", small_pan(speed)), f"{TO_YUV} {MEDIUM} peer.mp4", "1280x720")).seconds
               for speed in speeds[:50])
    table.row("50 three-second 720p videos", f"{ours:.1f} s, {peer / ours:.1f}× looping the peer", "5×", met=peer >= 5 * ours)
    again = run(batch(50)).seconds
    table.row("the same again, nothing changed", f"{again:.2f} s", "under 1 s", met=again < 1)
    few, many = (run_once(batch(count)).megabytes for count in (10, 100))
    table.row("memory for 10 and 100 jobs", f"{few:.0f} and {many:.0f} MB", "flat", met=many < 1.15 * few)

    write("tiny.json", {"size": [16, 16], "fps": 10, "duration": 1})
    for count in (100, 1000):
        Path(f"ids-{count}.csv").write_text("id\n" + "".join(f"{row}\n" for row in range(count)), encoding="utf-8")
    hundred, thousand = (run(f"parallax batch tiny.json --data ids-{count}.csv -o 'ids/{{id}}_%04d.png' --quiet",
                             before="rm -rf ids").seconds for count in (100, 1000))
    table.row("100 and 1,000 sequences in one folder", f"{hundred:.2f} and {thousand:.2f} s", "linear", met=thousand < 13 * hundred)
    command = "parallax batch template.json -o 'shapes/{for}.mp4' --for youtube,shorts,square --force --quiet"
    plain, posters = (run(command + words).seconds for words in ("", " --poster 1"))
    table.row("three platforms, with posters and without", f"{posters / plain:.2f}× the time", "at most 1.15×", met=posters <= 1.15 * plain)

    shots = [write(f"shot-{i}.json", pan(usual_art()[1], 4, (speed, 0))) for i, speed in enumerate((3, 8, 5))]
    transitions = ["cut", "fade", "wipe"]
    write("trailer.json", {"shots": [{"scene": shot, "transition": kind} for shot, kind in zip(shots, transitions)],
                           "layers": [{"text": {"content": "Title", "size": 120}, "align": [0.5, 0.5]}]})
    whole = run("parallax render trailer.json -o x.mp4 --quiet").seconds
    alone = sum(run(f"parallax render {shot} -o x.mp4 --quiet").seconds for shot in shots)
    table.row("a trailer against its three shots alone", f"{whole / alone:.2f}× the time", "at most 1.15×", met=whole <= 1.15 * alone)

    titles = [{"text": {"content": f"{{speed}} {i}", "size": 60}, "position": [0, 70 * i]} for i in range(10)]
    write("titles.json", {"duration": 30, "variables": {"speed": ""}, "layers": titles})
    proofing = run("parallax batch titles.json --data 100.csv -o 'titles/{speed}.mp4' --dry-run --quiet").seconds
    table.row("checking that 100 rows' ten titles fit, over 30 s", f"{10 * proofing:.1f} ms a row", "under 10 ms", met=proofing < 1)
    rows = run("parallax check titles.json --data 10.csv --for youtube,steam --quiet").seconds
    table.row("`check` of 10 such rows in two shapes", f"{rows:.2f} s", "under 2 s", met=rows < 2)


def diff() -> None:
    name, files = usual_art()
    table = Table(f"diff and check, on {name}", "job", "measured", "target")
    run_once(f"parallax render {write('b.json', pan(files, 2, (5.4, 0)))} -o b/ --quiet")
    run_once(f"parallax render {write('a.json', pan(files, 2))} -o a/ --quiet && cp -r a copy")
    for other, status, target in (("b", 1, 2), ("copy", 0, 10)):
        ours = run(f"parallax diff a {other} --quiet", status).seconds
        peers = {"ffmpeg `psnr`": f"ffmpeg -v error -i a/%05d.png -i {other}/%05d.png -lavfi psnr -f null -"}
        if shutil.which("odiff"):
            # It exits with 22 when the pictures differ.
            peers["odiff"] = f"ls a | xargs -P $(nproc) -I @ sh -c 'odiff --threshold 0 a/@ {other}/@ 2>&1 || [ $? = 22 ]'"
        for peer, command in peers.items():
            ratio = run(command).seconds / ours
            table.row(f"120 {'differing' if status else 'identical'} PNGs, against {peer}",
                      f"{1000 * ours / 120:.1f} ms a pair, {ratio:.1f}×", f"{target}×", met=ratio >= target)
    rendering = run(f"parallax render {write('s.json', pan(files, 60))} -o s.hashes --quiet").seconds
    comparing = run("parallax diff s.hashes s.json --quiet")
    table.row("a 60 s scene against its `.hashes`", f"{comparing.seconds / rendering:.2f}× the time to render them, {comparing.megabytes:.0f} MB",
              "about 1×", met=comparing.seconds < 1.15 * rendering)
    checking = run("parallax check s.json --quiet").seconds
    table.row("`check` of a 60 s scene", f"{checking:.2f} s", "under 2 s", met=checking < 2)
